package regime

import (
	"fmt"
	"math"
	"testing"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
)

func parents(mu, lambda int, handling strategy.Handling) strategy.Strategy {
	weights := make([]float64, mu)
	for i := range weights {
		weights[i] = 1 / float64(mu)
	}
	return strategy.Strategy{Lambda: lambda, Handling: handling, Weights: weights}
}

func elitist(lambda int, handling strategy.Handling) strategy.Strategy {
	return strategy.Strategy{Lambda: lambda, Handling: handling, Weights: []float64{1}, Elitist: true}
}

func ExampleFor() {
	r := For(step.Student{Nu: 3}, strategy.Paper(5), math.Pi/4)
	fmt.Println(r.Kind, r.Rate.Stderr, r.MeanDelta.Stderr)
	// Output: ergodic true false
}

func TestEachStrategyHasItsOwnTails(t *testing.T) {
	heavyX := joined(independence, student(1.5), normal)
	for _, c := range []struct {
		steps string
		es    strategy.Strategy
		theta float64
		known string
	}{
		{heavyX, parents(1, 5, strategy.Resample), 1, "sss"},
		{heavyX, parents(1, 5, strategy.Truncate), 1, "sss"},
		{heavyX, parents(4, 5, strategy.Resample), 1, "svs"},  // two low steps suffice
		{heavyX, parents(1, 5, strategy.Project), 1, "vss"},   // a long step slides along the constraint
		{heavyX, parents(1, 5, strategy.Reflect), 1, "v-s"},   // its mirror image is selected, and far from it
		{heavyX, parents(1, 5, strategy.Reflect), 0.5, "sss"}, // that image has a low x
		{joined(independence, cauchy, normal), parents(1, 5, strategy.Project), 1, "-ss"},
		{joined(independence, leftHeavy, normal), elitist(1, strategy.Resample), 1, "sss"}, // no low x is taken
		{joined(independence, normal, leftHeavy), elitist(3, strategy.Reflect), 1, "svs"},
	} {
		if got := known(For(lawOf(t, c.steps), c.es, c.theta)); got != c.known {
			t.Errorf("%s, %v, θ = %v: %s, want %s", c.steps, c.es, c.theta, got, c.known)
		}
	}
}

func TestTheLimitOfEachStrategy(t *testing.T) {
	const theta = 0.7
	for want, s := range map[float64]strategy.Strategy{
		1.0654:                   parents(3, 10, strategy.Project),      // Beyer's c₃/₃,₁₀
		1.0966:                   parents(330, 1000, strategy.Resample), // near φ(Φ⁻¹(0.33))/0.33
		1 / math.Sqrt(2*math.Pi): elitist(1, strategy.Resample),
	} {
		if got := For(step.Standard, s, theta).Limit / math.Cos(theta); !(math.Abs(got/want-1) < 0.003) {
			t.Errorf("%v: %v, want %v", s, got, want)
		}
	}
	// The best of 10 outruns a mean of −1, but the best 5 do not.
	law := lawOf(t, "{ law = 'normal', mean = [-1, 0] }")
	if one, five := For(
		law,
		strategy.Paper(10),
		theta,
	), For(
		law,
		parents(5, 10, strategy.Resample),
		theta,
	); !one.Stationary ||
		!five.Escapes {
		t.Errorf("the limits are %v and %v", one.Limit, five.Limit)
	}
}

// Of the feasible steps at the constraint, a share θ/π is better.
func TestElitismWaitsForAStepInTheWedge(t *testing.T) {
	for _, theta := range []float64{1, 0.01, 1e-6} {
		if wait := BoundaryOf(
			step.Standard,
			elitist(1, strategy.Resample),
			theta,
		).Wait; math.Abs(
			wait*theta/math.Pi-1,
		) > 0.3 {
			t.Errorf("θ = %v: %v generations", theta, wait)
		}
	}
}
