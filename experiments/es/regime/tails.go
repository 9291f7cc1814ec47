package regime

import (
	"math"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/law/step"
)

// Hypotheses are those of Proposition 2, with Corrected in the place that its proof gives to (16).
type Hypotheses struct {
	Density  marginal.Truth // h is continuous and strictly positive
	Mean     marginal.Truth // (14): E|g(M)| < ∞
	Drift    marginal.Truth // (15): the limit is positive and finite
	Growth   marginal.Truth // (16): E exp(g(M)) < ∞
	Retreats marginal.Truth // E exp(−αg(M*)) < ∞ for some α > 0
}

// Tails holds the conditions of Proposition 2 that are known to hold, and the tail indices of the
// selected step without the constraint. An index is +Inf where every moment exists, and NaN where
// the law cannot tell. Up includes the steps that a repair sends away from the constraint.
type Tails struct {
	Hypotheses Hypotheses

	Positive   bool // the density is strictly positive
	Integrable bool // (14): E|g(M)| < ∞
	Printed    bool // (16): E exp(g(M)) < ∞
	Corrected  bool // E exp(−αg(M*)) < ∞ for some α > 0

	Up, Down float64 // of −g(M*), which raises δ, and of g(M*)
	X, Y     float64 // of |M*₁| and |M*₂|
	Repaired float64 // of the length of a move that a repair made
	// Borderline says that the tail behind Up may be lighter than its index by a slowly varying
	// factor, so that the moment of just that order is in doubt.
	Borderline bool
}

// selectedTail returns the tail of aX + bY for the move of a strategy without the constraint.
func selectedTail(law step.Law, s strategy.Strategy, a, b float64) marginal.Tail {
	if !s.Elitist {
		return law.Tail(a, b, float64(s.Lambda-s.Mu()))
	}
	// Elitism never takes a low x, as if its rivals were countless. An index that they raised is infinite.
	const countless, raised = 1e9, 1e7
	if tail := law.Tail(a, b, countless); !(tail.Index > raised && tail.Polynomial()) {
		return tail
	}
	return marginal.Light
}

func tailsOf(law step.Law, shape step.Shape, s strategy.Strategy, theta float64) Tails {
	sin, cos := math.Sincos(theta)
	index := func(a, b float64) float64 { return selectedTail(law, s, a, b).Index }
	up, infeasible := selectedTail(law, s, -cos, -sin), law.Tail(cos, sin, 0)
	h := Hypotheses{
		Density:  min(shape.Positive, shape.Continuous),
		Mean:     marginal.Exceeds(min(infeasible.Index, law.Tail(-cos, -sin, 0).Index), 1),
		Growth:   marginal.Exceeds(infeasible.Rate, 1),
		Retreats: marginal.Exceeds(up.Rate, 0),
	}
	return Tails{
		Hypotheses: h, Positive: shape.Positive == marginal.Yes, Integrable: h.Mean == marginal.Yes,
		Printed: h.Growth == marginal.Yes, Corrected: h.Retreats == marginal.Yes,
		Up: up.Index, Down: index(cos, sin), X: min(index(1, 0), index(-1, 0)), Y: min(index(0, 1), index(0, -1)),
		Repaired: math.Inf(1), Borderline: up.Borderline,
	}
}
