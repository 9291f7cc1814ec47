package collocation

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"runtime"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
)

func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "6")
}

func TestReferences(t *testing.T) {
	for _, c := range references(t) {
		law := lawOf(t, c.Steps)
		t.Run(fmt.Sprint(law, c.Lambda, c.Theta), func(t *testing.T) {
			t.Parallel()
			result, r := solve(t, law, c.Lambda, c.Theta), regime.Of(law, c.Lambda, c.Theta)
			for name, m := range map[string]regime.Moment{"rate": r.Rate, "mean_delta": r.MeanDelta, "draws_per_child": r.Draws} {
				if m.Stderr != c.Stderr[name] {
					t.Errorf("%s has a standard error: %v", name, m.Stderr)
				}
				q := result.Quantity(name)
				want, finite := c.Exact[name]
				if !finite {
					if model.Exists(q.Value) || q.Note == "" {
						t.Errorf("got %+v for an infinite value", q)
					}
					continue
				}
				within(t, q, want, c.Error)
				if q.Error > 1e-7*max(1, want) {
					t.Errorf("%s is known only to %g", name, q.Error)
				}
			}
		})
	}
}

func TestKnownValues(t *testing.T) {
	t.Parallel()
	const independent = "{ law = 'copula', family = 'independence', marginals = %s }"
	type value struct {
		name       string
		want, give float64
	}
	for _, c := range []struct {
		steps  string
		lambda int
		theta  float64
		regime regime.Kind
		values []value
	}{
		{"'normal'", 5, math.Pi / 4, regime.Geometric, []value{{"mixing", 0.622143, 1e-6}, {"mean_m2", -0.6868380512741, 1e-10}}},
		{"'normal'", 20, 0.3, regime.Geometric, []value{{"mixing", 0.07302, 1e-5}}}, // an eigenvalue, far beyond the edge
		{"'normal'", 5, 0.3, regime.Geometric, []value{{"mean_square", 2 - 0.667883, 1e-6}, {"delta_rate", 0, 0}}},
		{"{ law = 'normal', covariance = [[1, -0.8], [-0.8, 1]] }", 5, 1.2, regime.NotErgodic, []value{
			{"delta_rate", 0.445733, 1e-6}, {"rate", 1.162964, 1e-6}, {"mean_m2", -0.8 * 1.162964, 1e-6}, {"draws_per_child", 1, 0},
		}},
		{fmt.Sprintf(independent, "['cauchy', 'normal']"), 5, math.Pi / 4, regime.NotCovered, []value{
			{"rate", 0.6293, 6e-4}, {"mean_delta", 0.7700, 9e-4}, // from a long simulation
		}},
		// The best of two Laplace draws has mean ¾.
		{fmt.Sprintf(independent, "['laplace', 'normal']"), 2, 1, regime.Geometric, []value{{"drift_limit", 0.75 * math.Cos(1), 0}}},
	} {
		result := solve(t, lawOf(t, c.steps), c.lambda, c.theta)
		if got := result.Quantity("regime").Note; got != string(c.regime) {
			t.Errorf("%s is %s", c.steps, got)
		}
		for _, v := range c.values {
			within(t, result.Quantity(v.name), v.want, v.give)
		}
	}
}

// Whitening turns any covariance into another angle, which the solver does not know.
func TestCovarianceIsAnAngle(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		x := math.Exp(rapid.Float64Range(-20, 20).Draw(r, "ln sd(x)"))
		y := x * math.Exp(rapid.Float64Range(-1, 1).Draw(r, "ln sd(y)/sd(x)"))
		law := step.Normal{C11: x * x, C12: x * y * rapid.Float64Range(-0.2, 0.9).Draw(r, "correlation"), C22: y * y}
		lambda, theta := rapid.IntRange(2, 1000).Draw(r, "lambda"), rapid.Float64Range(0.2, 1).Draw(r, "theta")
		sin, cos := math.Sincos(theta)
		spread := math.Sqrt(law.C11*cos*cos + 2*law.C12*cos*sin + law.C22*sin*sin)
		got, white := solve(t, law, lambda, theta), solve(t, step.Standard, lambda, math.Acos((law.C11*cos+law.C12*sin)/(x*spread)))
		for name, scale := range map[string]float64{"rate": x, "mean_delta": spread, "draws_per_child": 1, "mixing": 1} {
			want := white.Quantity(name)
			within(r, got.Quantity(name), scale*want.Value, scale*want.Error)
		}
	})
}

// With little drift and ν just above 2, most of E δ comes from far beyond any cutoff.
func TestBarelyFiniteMean(t *testing.T) {
	t.Parallel()
	if q := solve(t, step.Student{Nu: 2.25}, 3, 1.27).Quantity("mean_delta"); !(q.Error < 1e-5) {
		t.Errorf("got %+v", q)
	}
}

func TestDensity(t *testing.T) {
	t.Parallel()
	result := solve(t, step.Standard, 5, math.Pi/4)
	density, tail := result.Curve("stationary"), result.Curve("tail")
	width := 2 * density.X[0]
	if mass := width*floats.Sum(density.Y) + at(tail, burnin.BinCount*width); !(math.Abs(mass-1) < 1e-6) {
		t.Errorf("π has mass %v", mass)
	}
	drift := result.Curve("drift")
	if far, limit := drift.Y[len(drift.Y)-1], result.Quantity("drift_limit").Value; drift.Y[0] <= 0 || math.Abs(far+limit) > 1e-5 {
		t.Errorf("the drift runs from %v to %v, with the limit %v", drift.Y[0], far, limit)
	}
}

func TestPolynomialTail(t *testing.T) {
	t.Parallel()
	law := lawOf(t, "{ law = 'copula', family = 'independence', marginals = ['normal', 'left-heavy'] }")
	p := newProblem(t.Context(), Chain{law, strategy.Paper(5), math.Pi / 4})
	s := p.solveStationary(p.newFree(), 0)
	if got := s.tail(s.solutions[1])(10.125); math.Abs(got-0.00772) > 1e-5 {
		t.Errorf("π(δ > 10.125) = %v", got)
	}
	tail := s.tailCurve("tail")
	if got := at(tail, 2048) * 2048 * 2048; !(math.Abs(got-0.547) < 0.005) {
		t.Errorf("d²·π(δ > d) = %v far out", got)
	}
}

func TestEveryValueIsSoundOrHasAReason(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		steps  string
		lambda int
		theta  float64
	}{
		{"'normal'", 1e6, 0.5},
		{"'normal'", 2, 1e-300},
		{"'normal'", 2, math.Pi/2 - 1e-9},
		{"{ law = 'normal', covariance = [[1e-12, 0], [0, 1e12]] }", 5, 0.7},
		{"{ law = 'normal', covariance = [[1, -1], [-1, 2]] }", 5, math.Pi / 4},
		{"{ law = 'student', nu = 0.1 }", 2, 1},
		{"{ law = 'copula', family = 'frank', parameter = -120, marginals = ['normal', 'cauchy'] }", 2, 1},
	} {
		for _, q := range solve(t, lawOf(t, c.steps), c.lambda, c.theta).Quantities {
			if sound := model.Exists(q.Value) && q.Error >= 0 && model.Exists(q.Error); sound == (q.Note != "") {
				t.Errorf("%+v: %+v", c, q)
			}
		}
	}
}

func TestSigmaScalesOnlyTheRate(t *testing.T) {
	t.Parallel()
	result := exact(t, "lambda = 5; theta = 'pi/4'; sigma = 10")
	within(t, result.Quantity("rate"), 6.868380512741, 1e-9)
	within(t, result.Quantity("mean_delta"), 0.7176874096111, 1e-10)
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := solve(t, step.Standard, 2, 1.4)
	runtime.GOMAXPROCS(7)
	if seven := solve(t, step.Standard, 2, 1.4); fmt.Sprint(one) != fmt.Sprint(seven) {
		t.Error("the results differ")
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Solve(ctx, Chain{step.Student{Nu: 3}, strategy.Paper(5), 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkSweep solves twenty angles, for three quantities and for the whole cell.
func BenchmarkSweep(b *testing.B) {
	for _, steps := range []string{
		"'normal'", "{ law = 'copula', family = 'clayton', parameter = 2 }", "{ law = 'student', nu = 3 }",
	} {
		law := lawOf(b, steps)
		for _, wanted := range [][]string{{"rate", "mean_delta", "draws_per_child"}, nil} {
			b.Run(fmt.Sprint(law, len(wanted)), func(b *testing.B) {
				for b.Loop() {
					for i := range 20 {
						_, _ = Solve(b.Context(), Chain{law, strategy.Paper(7), 0.1 + 1.3*float64(i)/19}, wanted...)
					}
				}
			})
		}
	}
}
