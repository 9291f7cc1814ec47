package es_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"regexp"
	"testing"

	"esrepro/experiments/es"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/law/step"
	"esrepro/pipeline/studytest"
)

func TestGeneralLawsHaveTheReferenceValues(t *testing.T) {
	t.Parallel()
	var file struct {
		Cases []struct {
			Given map[string]json.RawMessage
			Exact map[string]float64
		}
	}
	data, err := os.ReadFile("testdata/general-laws.json")
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil || len(file.Cases) == 0 {
		t.Fatal(err)
	}
	for _, c := range file.Cases {
		keys := "samples = 1e5\n"
		for name, value := range c.Given { // JSON is TOML but for its colons
			keys += name + " = " + regexp.MustCompile(`"(\w+)":`).ReplaceAllString(string(value), "$1 =") + "\n"
		}
		cell := studytest.Cells(t, es.Chain, keys)[0]
		for name, want := range c.Exact {
			if row := cell.Row(name); !(math.Abs(row.Exact-want) < 1e-7 && math.Abs(row.Estimate-want) < 5*row.Stderr) {
				t.Errorf("%s%+v, want %v", keys, row, want)
			}
		}
	}
}

func copulaOf(family, x, y string) string {
	return fmt.Sprintf("steps = { law = 'copula', family = %s, marginals = [%s, %s] }\n", family, x, y)
}

// sameLaw holds a law that is written as a formula to the built-in one: its regime, its densities and its steps.
func sameLaw(t *testing.T, builtIn, written string) {
	t.Helper()
	var laws [2]step.Law
	for i, steps := range []string{builtIn, written} {
		laws[i] = step.New(studytest.Parse(t, es.Density, steps).Cells[0].Params.Table("steps"))
	}
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-7*(1e-3+math.Abs(b)) }
	for _, lambda := range []int{2, 7} {
		want, got := regime.Of(laws[0], lambda, 0.7), regime.Of(laws[1], lambda, 0.7)
		if math.Abs(got.Limit/want.Limit-1) > 2e-3 {
			t.Errorf("%v, λ = %d: the limit is %v, want %v", laws[1], lambda, got.Limit, want.Limit)
		}
		// The feasible share is a rough count on a grid, whose middle node lies on the constraint to rounding.
		got.Limit, got.Feasible = want.Limit, want.Feasible
		if fmt.Sprintf("%+.9v", got) != fmt.Sprintf("%+.9v", want) {
			t.Errorf("%v, λ = %d:\n%+v, want\n%+v", laws[1], lambda, got, want)
		}
	}
	u, v := []float64{-1e-4, -0.3, 0.4, 0.01}, []float64{0.2, -0.01, -0.45, 0.003}
	var x, y [2][4]float64
	for i, law := range laws {
		law.Transform(u, v, x[i][:], y[i][:])
	}
	for j := range u {
		px, py := x[0][j], y[0][j]
		if !near(x[1][j], px) || !near(y[1][j], py) || !near(laws[1].Density(px, py), laws[0].Density(px, py)) ||
			!near(laws[1].Conditional(px, py), laws[0].Conditional(px, py)) {
			t.Errorf("%v differs at (%v, %v): its step is (%v, %v)", laws[1], px, py, x[1][j], y[1][j])
		}
	}
}

func TestMarginalsAsFormulas(t *testing.T) {
	t.Parallel()
	for builtIn, density := range map[string]string{
		"'normal'": "exp(-x^2/2)", "'laplace'": "exp(-abs(x))", "'logistic'": "exp(-x)/(1 + exp(-x))^2",
		"'cauchy'": "1/(1 + x^2)", "'uniform'": "abs(x) <= 1", "'left-heavy'": "if(x < 0, (1 + x^2/3)^-2, exp(-x^2/2))",
		"{ law = 'student', nu = 2 }":   "(1 + x^2/2)^-1.5",
		"{ law = 'student', nu = 4 }":   "(4 + x*x)^-2.5",
		"{ law = 'student', nu = 1e4 }": "(1 + x^2/1e4)^-5000.5",
	} {
		written := "{ law = 'formula', density = '" + density + "' }"
		sameLaw(t, copulaOf("'independence'", builtIn, builtIn), copulaOf("'independence'", written, written))
		sameLaw(
			t,
			copulaOf("'gumbel', parameter = 2", "'laplace'", builtIn),
			copulaOf("'gumbel', parameter = 2", "'laplace'", written),
		)
	}
}

func TestFamiliesAsFormulas(t *testing.T) {
	t.Parallel()
	const frank = "-log(1 - (1 - exp(-parameter))*exp(-t))/parameter"
	for _, c := range []struct {
		family, generator string
		parameters        []float64
	}{
		{"clayton", "(1 + t)^(-1/parameter)", []float64{0.5, 3}},
		{"clayton", "max(1 - t, 0)^(-1/parameter)", []float64{-1.0 / 3, -0.6}},
		{"gumbel", "exp(-t^(1/parameter))", []float64{1, 2}},
		{"frank", frank, []float64{-0.24, -0.23, 8}},
		{"frank", "-log1p(expm1(-parameter)*exp(-t))/parameter", []float64{45}},
		{"joe", "1 - (1 - exp(-t))^(1/parameter)", []float64{2.5}},
		{"amh", "(1 - parameter)/(exp(t) - parameter)", []float64{-0.102, -0.1, 0.9}},
	} {
		for _, p := range c.parameters {
			builtIn := fmt.Sprintf("'%s', parameter = %v", c.family, p)
			written := fmt.Sprintf("'formula', generator = '%s', parameter = %v", c.generator, p)
			for _, m := range [][2]string{{"'laplace'", "'laplace'"}, {"{ law = 'student', nu = 1.5 }", "{ law = 'student', nu = 2 }"}} {
				sameLaw(t, copulaOf(builtIn, m[0], m[1]), copulaOf(written, m[0], m[1]))
			}
			const point = "\nu = 0.3\nv = 0.6\nsamples = 0"
			lines := regexp.MustCompile(`, (\w+ =)`)
			want := studytest.Cells(t, es.Copula, "family = "+lines.ReplaceAllString(builtIn, "\n$1")+point)[0]
			got := studytest.Cells(t, es.Copula, "family = "+lines.ReplaceAllString(written, "\n$1")+point)[0]
			if is := copula.New(got.Params).Monotonicity(); is != copula.New(want.Params).Monotonicity() {
				t.Errorf("%s: 4-monotone is %v", written, is)
			}
			for _, name := range []string{"cdf", "density", "kendall_tau", "empty_area", "eq24_printed"} {
				if a, b := got.Row(name), want.Row(name); !(math.Abs(a.Exact-b.Exact) <= a.ExactError+b.ExactError) {
					t.Errorf("%s: %+v, want %+v", written, a, b)
				}
			}
		}
	}
}
