package regime

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func lawOf(t testing.TB, steps string) step.Law {
	t.Helper()
	cells := studytest.Cells(t, &study.Study{Name: "steps", Keys: []param.Key{step.Key}}, "steps = "+steps)
	return step.New(cells[0].Params.Table("steps"))
}

// joined spells a copula law; family may go on with its parameter.
func joined(family, x, y string) string {
	return fmt.Sprintf("{ law = 'copula', family = %s, marginals = [%s, %s] }", family, x, y)
}

const (
	independence = "'independence'"
	normal       = "'normal'"
	laplace      = "'laplace'"
	cauchy       = "'cauchy'"
	leftHeavy    = "'left-heavy'"
)

func student(nu float64) string { return fmt.Sprintf("{ law = 'student', nu = %v }", nu) }

// known spells, for the rate, E δ and the draws: a standard error (s), a value alone (v), or neither (-).
func known(r Regime) (s string) {
	for _, m := range []Moment{r.Rate, r.MeanDelta, r.Draws} {
		switch {
		case m.Stderr:
			s += "s"
		case m.Finite:
			s += "v"
		default:
			s += "-"
		}
	}
	return s
}

func TestRegimes(t *testing.T) {
	for _, c := range []struct {
		steps   string
		lambda  int
		kind    Kind
		printed bool
		known   string
	}{
		{normal, 5, Geometric, true, "sss"},
		{"{ law = 'normal', covariance = [[1, -2], [-2, 5]] }", 5, NotErgodic, true, "s-v"},
		{"{ law = 'normal', covariance = [[1, -1], [-1, 2]] }", 5, NotErgodic, true, "v-v"}, // no drift at all
		{student(4.1), 5, Ergodic, false, "sss"},
		{student(4), 5, Ergodic, false, "svs"},
		{student(2), 1000, Ergodic, false, "v-v"},
		{student(1), 5, InfiniteRate, false, "---"},
		{joined(independence, normal, leftHeavy), 5, Ergodic, true, "svs"},
		{joined(independence, leftHeavy, normal), 2, Ergodic, true, "sss"}, // selection doubles the index
		{joined(independence, cauchy, normal), 5, NotCovered, false, "sss"},
		{joined(independence, cauchy, normal), 2, NotCovered, false, "v-v"},
		{joined(independence, student(0.4), normal), 2, NotCovered, false, "--v"},
		{joined(independence, normal, cauchy), 5, NotCovered, false, "---"},
		{joined("'clayton', parameter = 2", normal, cauchy), 5, NotCovered, false, "svs"}, // a low y has a low x
		{joined("'clayton', parameter = 2", normal, cauchy), 2, NotCovered, false, "v-v"},
		{joined("'clayton', parameter = -0.6", student(1.5), leftHeavy), 5, Ergodic, false, "sss"}, // a low y has a higher x
		{joined("'clayton', parameter = 2", laplace, laplace), 5, Geometric, true, "sss"},
		{joined("'gumbel', parameter = 2", laplace, laplace), 5, Geometric, false, "sss"},
		{joined("'gumbel', parameter = 2", normal, laplace), 5, Geometric, true, "sss"},
		{joined("'frank', parameter = -20", normal, "'logistic'"), 5, NotErgodic, true, "s-v"},
	} {
		r := Of(lawOf(t, c.steps), c.lambda, math.Pi/4)
		if r.Kind != c.kind || r.Printed != c.printed || known(r) != c.known {
			t.Errorf("%s, λ = %d: %s, (16) %v, %s", c.steps, c.lambda, r.Kind, r.Printed, known(r))
		}
	}
}

func TestLimit(t *testing.T) {
	for _, c := range []struct {
		steps       string
		lambda      int
		theta, want float64
	}{
		{normal, 2, 1, math.Cos(1) / math.SqrtPi},
		{"{ law = 'normal', covariance = [[1, -0.8], [-0.8, 1]] }", 5, 1.2, -0.445733},
		{joined(independence, normal, leftHeavy), 5, math.Pi / 4, 0.687069},
		{joined("'clayton', parameter = 1000", laplace, laplace), 2, 1, 0.75 * (math.Cos(1) + math.Sin(1))}, // y ≈ x
		{joined("'clayton', parameter = -0.9999", laplace, laplace), 2, 1, 0.75 * (math.Cos(1) - math.Sin(1))},
	} {
		if got := Of(lawOf(t, c.steps), c.lambda, c.theta).Limit; !(math.Abs(got/c.want-1) < 2e-3) {
			t.Errorf("%s: got %v, want %v", c.steps, got, c.want)
		}
	}
}

func TestWhateverIsWithheldHasAReason(t *testing.T) {
	marginal := rapid.OneOf(
		rapid.SampledFrom([]string{normal, laplace, "'logistic'", cauchy, leftHeavy}),
		rapid.Map(rapid.SampledFrom([]float64{0.1, 0.5, 1.01, 2, 4}), student))
	family := rapid.SampledFrom([]string{
		independence, "'clayton', parameter = -0.99", "'clayton', parameter = 500", "'gumbel', parameter = 100",
		"'frank', parameter = -120", "'joe', parameter = 50", "'amh', parameter = -1",
	})
	rapid.Check(t, func(rt *rapid.T) {
		law := lawOf(t, joined(family.Draw(rt, "family"), marginal.Draw(rt, "x"), marginal.Draw(rt, "y")))
		r := Of(law, rapid.IntRange(2, 1e6).Draw(rt, "lambda"), rapid.Float64Range(1e-12, math.Pi/2).Draw(rt, "theta"))
		for _, m := range []Moment{r.Rate, r.MeanDelta, r.Draws, r.MeanM2, r.MeanSquare, r.DeltaRate} {
			if m.Stderr != (m.Reason == "") || m.Stderr && !m.Finite || r.Stationary && r.Escapes {
				rt.Fatalf("%+v in %+v", m, r)
			}
		}
	})
}

func BenchmarkOf(b *testing.B) {
	for _, steps := range []string{normal, student(3), joined("'gumbel', parameter = 2", normal, normal)} {
		law := lawOf(b, steps)
		b.Run(law.String(), func(b *testing.B) {
			for b.Loop() {
				Of(law, 5, 1)
			}
		})
	}
}
