package symbolic

import (
	"flag"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"esrepro/experiments/formula"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// formulas has every function and operator of the language, and each rewriting.
func formulas() []string {
	all := []string{
		"x^2 - 1.8*x*y + y^2 + sin(x)",
		"-x*x/2 + x*y - (2*y)^2",
		"1 - exp(-x*y)",
		"1 - 0.999*exp(x)",
		"1 - erf(x)",
		"2 + 2*erf(x)",
		"log(1 + x^2)",
		"log(exp(x))",
		"exp(x)^1.5",
		"x^-3",
		"x^-2",
		"x^11",
		"abs(x)^y",
		"abs(x)^-1.5",
		"(x > 0.1)*y",
		"x <= y or not x >= 1",
		"x < y and floor(x) == -1",
		"floor(x) != 0",
		"if(floor(x), y, 2)", "sign(floor(x))",
	}
	for _, name := range formula.Functions() {
		f, _ := formula.Lookup(name)
		if name != "normal_quantile" {
			all = append(all, name+"("+strings.Join([]string{"x*y + x", "y", "x"}[:f.Arity], ", ")+")")
		}
	}
	return all
}

func TestValuesBoundsAndSlopesAreThoseOfTheFormula(t *testing.T) {
	for _, text := range formulas() {
		n := formula.MustParse(text)
		p, err := Compile(n, "x", "y")
		if err != nil {
			t.Fatal(err)
		}
		rapid.Check(t, func(t *rapid.T) {
			draw := func(name string) float64 { return float64(rapid.IntRange(-3000, 3000).Draw(t, name))/1000 + 1.2345e-4 }
			x, y, width := draw("x"), draw("y")+1e-4, math.Abs(draw("width"))
			at := func(y float64) float64 {
				value, err := n.Eval(map[string]float64{"x": x, "y": y})
				if err != nil || strings.Contains(text, "gamma") && x*y+x < 0 {
					return math.NaN()
				}
				return value
			}
			want := at(y)
			slack := 1e-11 * (1 + math.Abs(want))
			got := p.Value(x, y).Float()
			if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > slack ||
				math.Abs(p.plain(x, y)-want) > slack {
				t.Fatalf("%s is %v and %v, want %v", text, got, p.plain(x, y), want)
			}
			e := p.Enclose(Box{{x - width/3, x + width}, {y - width, y}})
			if !math.IsNaN(want) && !(e.Lo.Float() <= want+slack && want-slack <= e.Hi.Float()) {
				t.Fatalf("%s is %v, outside [%v, %v]", text, want, e.Lo.Float(), e.Hi.Float())
			}
			const h = 1e-8
			if d, err := p.Given(x).Derivative(); err == nil {
				got, want := d.Value(y, 0).Float(), (at(y+h)-at(y-h))/(2*h)
				if math.Abs(got-want) > 1e-5*(1+math.Abs(want)+math.Abs(at(y))) {
					t.Fatalf("%s has the slope %v, want %v", text, got, want)
				}
			}
		})
	}
}

func TestFarValuesKeepTheirLogarithm(t *testing.T) {
	for text, want := range map[string]float64{
		"exp(x)/(1 + exp(x))^2": -1e4, "1/cosh(x)": math.Ln2 - 1e4, "(1 + exp(x))^-1e-3": -10, "1 - exp(-exp(-x))": -1e4,
		"normal_cdf(-x)": -5e7 - math.Log(1e4*math.Sqrt(2*math.Pi)) - 1e-8, "log(1 + exp(x))": math.Log(1e4),
	} {
		p, _ := Compile(formula.MustParse(text), "x")
		if got := p.Log(1e4); !(math.Abs(got/want-1) < 1e-13) {
			t.Errorf("ln(%s) is %v, want %v", text, got, want)
		}
	}
}
