package regime

import (
	"math"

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
// the law cannot tell.
type Tails struct {
	Hypotheses Hypotheses

	Positive   bool // the density is strictly positive
	Integrable bool // (14): E|g(M)| < ∞
	Printed    bool // (16): E exp(g(M)) < ∞
	Corrected  bool // E exp(−αg(M*)) < ∞ for some α > 0

	Up, Down float64 // of −g(M*), which raises δ, and of g(M*)
	X, Y     float64 // of |M*₁| and |M*₂|
	// Borderline says that the tail behind Up may be lighter than its index by a slowly varying
	// factor, so that the moment of just that order is in doubt.
	Borderline bool
}

func tailsOf(law step.Law, shape step.Shape, rivals, theta float64) Tails {
	sin, cos := math.Sincos(theta)
	either := func(a, b, rivals float64) float64 {
		return min(law.Tail(a, b, rivals).Index, law.Tail(-a, -b, rivals).Index)
	}
	up := law.Tail(-cos, -sin, rivals)
	h := Hypotheses{
		Density:  min(shape.Positive, shape.Continuous),
		Mean:     marginal.Exceeds(either(cos, sin, 0), 1),
		Growth:   marginal.Exceeds(law.Tail(cos, sin, 0).Rate, 1),
		Retreats: marginal.Exceeds(up.Rate, 0),
	}
	return Tails{
		Hypotheses: h, Positive: shape.Positive == marginal.Yes, Integrable: h.Mean == marginal.Yes,
		Printed: h.Growth == marginal.Yes, Corrected: h.Retreats == marginal.Yes,
		Up: up.Index, Down: law.Tail(cos, sin, rivals).Index, X: either(1, 0, rivals), Y: either(0, 1, rivals),
		Borderline: up.Borderline,
	}
}
