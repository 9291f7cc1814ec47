package collocation

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/es/exact/internal/transition"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/num/root"
)

// The values are from an independent, literal simulation of 2e7 generations.
func TestStrategiesMatchASimulation(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string][4]float64{ // rate, its standard error, mean_delta, and its
		"handling = 'project'; lambda = 5; theta = 0.2": {
			0.1583823, 3.9e-05, 0.02472146, 2.1e-05,
		},
		"handling = 'project'; lambda = 5; theta = 0.8": {
			0.7415533, 0.0001, 0.2375054, 0.00016,
		},
		"handling = 'reflect'; lambda = 5; theta = 0.2": {
			0.1011448, 4.3e-05, 0.276448, 5.1e-05,
		},
		"handling = 'reflect'; lambda = 5; theta = 0.8": {
			0.7140835, 0.00011, 0.6182046, 0.0002,
		},
		"handling = 'truncate'; lambda = 5; theta = 0.2": {
			0.04261352, 2.6e-05, 0.02726399, 2.2e-05,
		},
		"handling = 'truncate'; lambda = 5; theta = 0.8": {
			0.5010492, 0.00014, 0.3147323, 0.00017,
		},
		"handling = 'project'; steps = { law = 'student', nu = 7 }; lambda = 10; theta = 0.8": {
			1.198376, 0.00014, 0.2144501, 0.00017,
		},
		"mu = 3; lambda = 10; theta = 0.2": {
			0.0760265, 2.4e-05, 0.3342864, 4.9e-05,
		},
		"mu = 3; lambda = 10; theta = 0.8": {
			0.6369268, 7.2e-05, 0.715834, 0.00011,
		},
		"mu = 3; handling = 'project'; lambda = 10; theta = 0.2": {
			0.1357137, 2.3e-05, 0.02287652, 1.2e-05,
		},
		"elitist = true; lambda = 1; theta = 0.8": {
			0.2186438, 9.8e-05, 0.7239213, 0.00052,
		},
		"elitist = true; handling = 'reflect'; lambda = 5; theta = 0.2": {
			0.0885813, 3.3e-05, 0.1194693, 4.4e-05,
		},
	} {
		result := exact(t, keys, "rate", "mean_delta")
		for i, q := range result.Quantities {
			if within(t, q, want[2*i], 4*want[2*i+1]); !(q.Error < 1e-7) {
				t.Errorf("%s: %+v", keys, q)
			}
		}
	}
}

func TestProjectionPutsAnAtomOnTheConstraint(t *testing.T) {
	t.Parallel()
	p := newProblem(t.Context(), ChainOf(cell(t, "lambda = 5; theta = 0.8; handling = 'project'")))
	s := p.solveStationary(p.newFree(), 0)
	e := s.solutions[1].widest()
	// The atom is the rate of landing on the constraint, where the child's x is δ·cos θ + t·sin θ, with t normal.
	atom := e.mean(func(i int) float64 { return projected(e.states[i], 0.8, 5) })
	if got := 1 - s.tail(s.solutions[1])(0); !(math.Abs(got-atom) < 1e-5) {
		t.Errorf("π has an atom of %v, want %v", got, atom)
	}
}

// projected returns the probability that the best of λ projected standard normal steps lies on the constraint.
func projected(delta, theta float64, lambda int) (probability float64) {
	sin, cos := math.Sincos(theta)
	normal, beyond := distuv.UnitNormal, distuv.UnitNormal.CDF(-delta)
	return quad.Fixed(func(t float64) float64 {
		x := delta*cos + t*sin
		feasible := quad.Fixed(func(a float64) float64 {
			return normal.Prob(a) * normal.CDF((x-a*cos)/sin)
		}, -9, delta, 60, nil, 0)
		return float64(lambda) * beyond * normal.Prob(t) * math.Pow(feasible+beyond*normal.CDF(t), float64(lambda-1))
	}, -8, 8, 60, nil, 0)
}

func TestDriftLimitIsAMeanOfOrderStatistics(t *testing.T) {
	t.Parallel()
	// The means of the best of 3, and of the best two of 4 and of 5, have closed forms.
	root, angle := math.SqrtPi, math.Asin(1.0/3)/math.Pi
	best4, second4 := 3/(2*root)*(1+2*angle), 3/(2*root)*(1-6*angle)
	best5, second5 := 5/(4*root)*(1+6*angle), 5/(2*root)*(1-6*angle)
	for keys, want := range map[string]float64{
		"lambda = 3":                           3 / (2 * root),
		"lambda = 4; mu = 2":                   (best4 + second4) / 2,
		"lambda = 5; mu = 2; weights = [1, 3]": (best5 + 3*second5) / 4,
		"lambda = 1; elitist = true":           1 / (math.Sqrt2 * root),
	} {
		within(t, exact(t, keys+"; theta = 'pi/3'", "drift_limit").Quantity("drift_limit"), want/2, 0)
	}
	// By symmetry the best 299 of 300 sum to the best one.
	most := exact(t, "lambda = 300; mu = 299", "drift_limit").Quantity("drift_limit")
	one := exact(t, "lambda = 300", "drift_limit").Quantity("drift_limit")
	within(t, most, one.Value/299, one.Error/299)
}

func TestUnequalWeightsGiveAReason(t *testing.T) {
	t.Parallel()
	result := exact(t, "lambda = 10; mu = 5; weights = 'log'")
	if q := result.Quantity("rate"); model.Exists(q.Value) || !strings.Contains(q.Note, "unequal weights") {
		t.Errorf("got %+v", q)
	}
}

// The error of a solve must cover the distance to a much finer one, also where h is not smooth.
func TestErrorsCoverFinerLevels(t *testing.T) {
	const independent = "; steps = { law = 'copula', family = 'independence', marginals = %s }"
	for _, keys := range []string{
		"lambda = 3; theta = 0.9; steps = { law = 'copula', family = 'clayton', parameter = -0.5 }",
		"lambda = 3; theta = 0.9" + fmt.Sprintf(independent, "['logistic', 'laplace']"),
		"lambda = 3; theta = 0.9" + fmt.Sprintf(independent, "['left-heavy', 'normal']"),
		"lambda = 6; theta = 0.4; handling = 'reflect'" + fmt.Sprintf(independent, "['uniform', 'normal']"),
		"lambda = 2; theta = 0.5; handling = 'truncate'; elitist = true",
		"lambda = 4; theta = 0.6; mu = 2",
		"lambda = 7; theta = 0.6",                              // an eigenvalue just beyond the edge
		"lambda = 285; theta = 0.50234; handling = 'project'",  // both levels dip below 0 in the last bins
		"lambda = 2; theta = 0.0023323; handling = 'truncate'", // both ripple alike beside an edge
	} {
		t.Run(keys, func(t *testing.T) {
			t.Parallel()
			finer := newProblem(t.Context(), ChainOf(cell(t, keys)))
			finer.firstLevel = 2
			got, want := exact(t, keys), finer.solve(nil)
			for _, q := range got.Quantities {
				if w := want.Quantity(q.Name); model.Exists(q.Value) {
					within(t, q, w.Value, 0)
				}
			}
			for _, c := range got.Curves {
				for i, x := range c.X {
					// The finer solve has split its panels less often, so its curves are not always the better.
					w := want.Curve(c.Name)
					if j := slices.Index(w.X, x); j >= 0 && math.Abs(w.Y[j]-c.Y[i]) > max(c.Error[i], w.Error[j]) {
						t.Errorf("%s at %v is %v ± %v, want %v", c.Name, x, c.Y[i], c.Error[i], w.Y[j])
					}
				}
			}
		})
	}
}

// The gap of E[1/G] from its limit falls by the mixing factor in the end, if that is an eigenvalue.
func TestMixingIsTheRateOfRelaxation(t *testing.T) {
	t.Parallel()
	result, err := Relaxation(t.Context(), cell(t, "lambda = 20; theta = 0.5; start = 0; generations = 8"))
	if err != nil {
		t.Fatal(err)
	}
	gap, mixing := result.Curve("gap"), result.Quantity("mixing")
	if fall := at(gap, 8) / at(gap, 7); !(math.Abs(fall/mixing.Value-1) < 0.01 && mixing.Error < 1e-4) {
		t.Errorf("the gap falls by %v, but got %+v", fall, mixing)
	}
}

// Slow adaptation holds σ still where E|M*|² = 2.
func TestTheCriticalAngleOfSlowAdaptation(t *testing.T) {
	t.Parallel()
	angle, err := root.Brent(0.1, 0.9, 1e-8, func(theta float64) float64 {
		return exact(t, fmt.Sprint("lambda = 7; theta = ", theta), "mean_square").Quantity("mean_square").Value - 2
	})
	if err != nil || math.Abs(angle.X-0.645994) > 5e-7 {
		t.Errorf("got %+v, %v", angle, err)
	}
}

func TestAValueDoesNotDependOnWhatElseIsAsked(t *testing.T) {
	t.Parallel()
	const keys = "lambda = 7; theta = 0.3"
	for _, q := range exact(t, keys).Quantities {
		alone := exact(t, keys, q.Name)
		if len(alone.Curves) > 0 || fmt.Sprint(alone.Quantities) != fmt.Sprint([]model.Quantity{q}) {
			t.Errorf("got %+v alone, and %+v with the rest", alone, q)
		}
	}
}

func TestAFarModeCounts(t *testing.T) {
	t.Parallel()
	const far = "{ law = 'mixture', weights = [0.99, 0.01], " +
		"components = ['normal', { law = 'normal', mean = [0, -600] }] }"
	within(t, exact(t, "lambda = 5; theta = 0.5; steps = "+far).Quantity("mean_m2"), -6, 0)
}

func ExampleSolve() {
	projecting := strategy.Paper(7)
	projecting.Handling = strategy.Project
	result, _ := Solve(context.Background(), Chain{Law: step.Standard, Strategy: projecting, Theta: 0.3}, "rate")
	fmt.Printf("%.3f\n", result.Quantity("rate").Value)
	// Output: 0.314
}

// At a small θ, feasibility ends within a sliver of x beside the kink of Laplace's density. With y = 1 + N(0, 1),
// P(g ≤ 0) = E F(−y tan θ), where F(x) = ½ + ½(x − x|x|/2 + x³/6) to fourth order.
func TestASliverBesideAKinkCounts(t *testing.T) {
	t.Parallel()
	const steps = "{ law = 'copula', family = 'independence', marginals = ['laplace', { law = 'normal', location = 1 }] }"
	for _, theta := range []float64{1e-3, 1e-5} {
		p := newProblem(t.Context(), Chain{lawOf(t, steps), strategy.Paper(3), theta})
		p.Budget = stationaryWork
		demand := level(1).demand()
		demand.Cutoffs = []int{3}
		table := transition.NewTable(p.Chain, demand)
		tan := math.Tan(theta)
		signedSquare := 2*math.Erf(1/math.Sqrt2) + 2*math.Exp(-0.5)/math.Sqrt(2*math.Pi) // E y|y|
		want := 0.5 - 0.5*(tan-tan*tan*signedSquare/2+4*tan*tan*tan/6)
		if got := 1 / table.Move(0).Draws; !(math.Abs(got-want) < 1e-9) {
			t.Errorf("at θ = %v, P(g ≤ 0) is %v, want %v", theta, got, want)
		}
		table.Release()
	}
}

// At a small θ a move that is resolved in x may be far off in y, and mean_square is mostly y².
func TestMeanSquareIsNoSurerThanMeanM2(t *testing.T) {
	t.Parallel()
	result := exact(t, "lambda = 12; theta = 0.001; handling = 'truncate'", "mean_m2", "mean_square")
	if square, second := result.Quantity("mean_square"), result.Quantity("mean_m2"); !(square.Error >= second.Error) {
		t.Errorf("got %+v beside %+v", square, second)
	}
}
