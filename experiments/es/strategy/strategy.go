// Package strategy declares how an ES treats infeasible children and chooses its next parent. It holds
// no numerics, so that simulation and exact values can both read it.
package strategy

import (
	"fmt"
	"slices"

	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// Handling is what becomes of a step M that is infeasible, g(M) > δ. With n = (cos θ, sin θ):
type Handling string

// The handlings. All but the first are repairs, which take one draw for each child.
const (
	Resample Handling = "resample" // draw again
	Project  Handling = "project"  // M − (g(M) − δ)n
	Reflect  Handling = "reflect"  // M − 2(g(M) − δ)n
	Truncate Handling = "truncate" // Mδ/g(M)
)

// A Strategy ranks λ children by f, after their repair, and moves by a weighted mean of the best steps.
type Strategy struct {
	Lambda   int
	Handling Handling
	// Weights belong to the best children, the best first. They sum to 1, and the last is not 0.
	Weights []float64
	// Elitist, which has one weight, keeps the parent unless the best child has a greater f.
	Elitist bool
}

// Paper returns the paper's algorithm: the (1,λ)-ES with resampling.
func Paper(lambda int) Strategy {
	return Strategy{Lambda: lambda, Handling: Resample, Weights: []float64{1}}
}

// Of returns the strategy of a cell whose study has LambdaKey and Keys, and has called Resolve.
func Of(p param.Table) Strategy {
	keys := param.Decode[settings](p)
	weights := make([]float64, keys.Mu)
	switch given := keys.Weights.(type) {
	case param.Array:
		copy(weights, given.Rows()[0])
	case param.Text:
		for i := range weights {
			if weights[i] = 1; given == logarithmic {
				weights[i] = vector.LogOf((float64(keys.Mu) + 0.5) / float64(i+1))
			}
		}
	}
	total := vector.Sum(weights)
	for i := range weights {
		weights[i] /= total
	}
	for weights[len(weights)-1] == 0 {
		weights = weights[:len(weights)-1]
	}
	return Strategy{keys.Lambda, keys.Handling, weights, keys.Elitist}
}

// Mu returns the number of children that the move depends on.
func (s Strategy) Mu() int { return len(s.Weights) }

// EqualWeights reports whether the move is the plain mean of the best μ steps.
func (s Strategy) EqualWeights() bool { return slices.Min(s.Weights) == slices.Max(s.Weights) }

// EffectiveMu returns 1/Σw², by which the mean divides the variance of a coordinate that selection ignores.
func (s Strategy) EffectiveMu() float64 { return 1 / vector.Dot(s.Weights, s.Weights) }

// IsPaper reports whether this is the algorithm that the paper's statements are about.
func (s Strategy) IsPaper() bool { return s.Handling == Resample && s.Mu() == 1 && !s.Elitist }

// String names the strategy in the field's notation: "(3/3,10)-ES, project".
func (s Strategy) String() string {
	parents := "1,"
	switch {
	case s.Elitist:
		parents = "1+"
	case !s.EqualWeights():
		parents = fmt.Sprintf("%d/%[1]dw,", s.Mu())
	case s.Mu() > 1:
		parents = fmt.Sprintf("%d/%[1]d,", s.Mu())
	}
	return fmt.Sprintf("(%s%d)-ES, %s", parents, s.Lambda, s.Handling)
}
