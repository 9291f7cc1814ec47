package step_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"esrepro/experiments/law/marginal"
)

func first(formula string) string { return joined("'independence'", density(formula), "'normal'") }

func generator(formula string) string {
	return fmt.Sprintf("{ law = 'copula', family = 'formula', generator = '%s' }", formula)
}

func TestWhatIsNoLawIsRefusedWithTheCause(t *testing.T) {
	for steps, want := range map[string]string{
		first("x*exp(-x^2)"): "marginals.1.density: the formula is negative at x = -1",
		first("exp(-x^2) - 1e-3*exp(-((x - 2.9)/1e-6)^2)"):  "is negative at x = 2.9",
		first("sqrt(1 - x^2)"):                              "has no real value",
		first("1/(1 + abs(x))"):                             "not integrable",
		first("exp(-x)"):                                    "not integrable",
		first("exp(-x^2) + 1e-80"):                          "not integrable",
		first("exp(-x^2)/abs(x - 1)"):                       "is unbounded at x = 1",
		first("0*x"):                                        "is 0 everywhere",
		first("1 - tanh(x)^2"):                              "loses its digits",
		first("(sin(x)/x)^2"):                               "oscillates",
		first("exp(-x^2) + 1e20*exp(-((x - 1.2)/1e-20)^2)"): "too narrow for floating point at x = 1.2",
		first("exp(-(x - 1e7)^2)"):                          "would lose their digits",
		first("exp(-abs(x)^p)"):                             `unknown name "p"`,
		first("exp(-y^2)"):                                  `unknown name "y"`,
		first("exp(-(x/scale)^2)', scale = '2"):             "another name",
		first("exp(-normal_quantile(x))"):                   "constants only",

		generator("2*exp(-t)"):                   "ψ(0) must be 1",
		generator("0.5 + 0.5*exp(-t)"):           "falls by 0.5",
		generator("exp(-t)/(1 + (t > 1))"):       "without a jump",
		generator("(1 - t)^2"):                   "must not rise",
		generator("exp(-t^2)"):                   "must be convex",
		generator("max(1 - t, 0)"):               "corner at t = 1,",
		generator("max(exp(-t), exp(-t/2)/2)"):   "corner at t = 1.38629",
		"{ law = 'copula', family = 'formula' }": "steps.generator: the formula family needs one",

		density("exp(-x^2/2)"):                                      "not integrable",
		density("x*exp(-x^2 - y^2)"):                                "is negative at x = -1, y = -1",
		density("exp(-x^2 - y^2)/hypot(x, y)"):                      "is unbounded",
		density("exp(-x^2 - y^2) - (hypot(x - 1, y - 1.3) < 1e-2)"): "is negative",
	} {
		if _, err := parse("steps = " + steps); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", steps, err, want)
		}
	}
}

func TestNarrowAndFarFeaturesKeepTheirMass(t *testing.T) {
	const bulk = 2 * math.Pi // of exp(−x²/2 − y²/2)
	for steps, want := range map[string]float64{
		first("normal_pdf(x) + normal_pdf((x - 1.2345)/1e-6)*1e6/4"):                   1.2345 / 5,
		first("normal_pdf(x) + normal_pdf((x - 1.2345)/1e-5)"):                         1.2345e-5 / (1 + 1e-5),
		first("normal_pdf(x) + 1e-6*normal_pdf(x - 1e5)"):                              0.1 / (1 + 1e-6),
		first("normal_pdf(x) + 100*(abs(x - 7) < 1e-4)"):                               7 * 0.02 / 1.02,
		first("exp(100*x - x^2)"):                                                      50,
		density("exp(-x^2/2 - y^2/2) + exp(-(x - 100)^2 - (y + 50)^2)"):                100 * math.Pi / (bulk + math.Pi),
		density("exp(-x^2/2 - y^2/2) + 1e4*exp(-((x - 1.234)^2 + (y + 0.77)^2)/1e-8)"): 1.234 * math.Pi * 1e-4 / (bulk + math.Pi*1e-4),
	} {
		if got := lawOf(t, steps).Shape().X.Mean; !(math.Abs(got-want) < 1e-9*(1e-3+want)) {
			t.Errorf("%s: E X = %v, want %v", steps, got, want)
		}
	}
}

func TestFormulasKnowTheirTailsAndKinks(t *testing.T) {
	inf := math.Inf(1)
	for _, c := range []struct {
		formula              string
		right                marginal.Tail
		kinks                []float64
		positive, continuous marginal.Truth
	}{
		{"x/sinh(x)", marginal.Tail{Index: inf, Rate: 1}, nil, marginal.Yes, marginal.Yes},
		{"exp(-x/2 - exp(-x))", marginal.Tail{Index: inf, Rate: 0.5}, nil, marginal.Yes, marginal.Yes},
		{"exp(-sqrt(abs(x - 0.3)))", marginal.Tail{Index: inf}, []float64{0.3}, marginal.Yes, marginal.Yes},
		{"if(x > 0, exp(-log(x)^2/2)/x, 0)", marginal.Tail{Index: inf}, []float64{0}, marginal.No, marginal.Yes},
		{"x^2*exp(-x^2)", marginal.Light, nil, marginal.No, marginal.Yes},
		{"exp(-x^2)*(1 + (x > 0.7))", marginal.Light, []float64{0.7}, marginal.Yes, marginal.No},
		{"exp(-x^2) + 1e-40/(1 + x^2)", marginal.Tail{Index: 1}, nil, marginal.Yes, marginal.Yes},
		{"1/((2 + x^2)*log(2 + x^2)^2)", marginal.Tail{Index: 1, Borderline: true}, nil, marginal.Yes, marginal.Yes},
	} {
		s := lawOf(t, first(c.formula)).Shape().X
		if s.Right != c.right || fmt.Sprint(s.Kinks) != fmt.Sprint(c.kinks) || s.Positive != c.positive ||
			s.Continuous != c.continuous {
			t.Errorf("%s: %+v", c.formula, s)
		}
	}
}

func TestATailTooFaintToMeasureIsUndecided(t *testing.T) {
	law := lawOf(t, density("exp(-x^2 - y^2) + 1e-40*exp(-x^2)/(1 + y^2)"))
	if tail := law.Tail(0.6, 0.8, 0); !math.IsNaN(tail.Index) {
		t.Errorf("%+v", tail)
	}
}
