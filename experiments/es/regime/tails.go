package regime

import (
	"math"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/law/step"
)

// Tails holds the conditions of Proposition 2 that do not depend on θ, and the tail indices of
// the selected step without the constraint. An index is +Inf where every moment exists.
type Tails struct {
	Positive   bool // the density is strictly positive
	Integrable bool // (14): E|g(M)| < ∞
	Printed    bool // (16): E exp(g(M)) < ∞
	Corrected  bool // E exp(−αg(M)) < ∞ for some α > 0

	Up, Down float64 // of −g(M*), which raises δ, and of g(M*)
	X, Y     float64 // of |M*₁| and |M*₂|
	// Borderline says that the tail behind Up may be lighter than its index by a slowly varying
	// factor, so that the moment of just that order is in doubt.
	Borderline bool
}

func tailsOf(law step.Law, lambda float64) Tails {
	index := math.Inf(1)
	switch law := law.(type) {
	case step.Joined:
		return joinedTails(law, lambda)
	case step.Student: // a long step points anywhere, so selection thins no tail of g
		index = law.Nu
	}
	light := math.IsInf(index, 1)
	return Tails{Positive: true, Integrable: index > 1, Printed: light, Corrected: light, Up: index, Down: index, X: index, Y: index}
}

// joinedTails reasons from each marginal tail, and from the corners of the copula.
func joinedTails(law step.Joined, lambda float64) Tails {
	x, y, p := law.X.Shape(), law.Y.Shape(), law.Copula.Parameter
	_, upper := law.Copula.TailDependence()
	t := Tails{Positive: law.Copula.Strict(), Down: min(x.Right.Index, y.Right.Index)}

	// A low x is selected only if all λ are low. A low y is selected with probability
	// E[U^(λ−1) | V = v], which tends to a constant, but for Clayton falls as v^min(p, λ−1) and for
	// Gumbel as a power of ln v.
	lowX, lowY := lambda*x.Left.Index, y.Left.Index
	if law.Copula.Family == "clayton" && p > 0 {
		lowY *= 1 + min(p, lambda-1)
	}
	t.X, t.Y = min(lowX, x.Right.Index), min(lowY, y.Right.Index)
	t.Borderline = law.Copula.Family == "gumbel" && lowY < lowX

	// Clayton's with p < 0 has 1 − v ≤ u^|p|/|p|, and the same with u and v exchanged. So a low
	// coordinate forces the other up, and a heavy enough right tail then outweighs it in g.
	if !t.Positive {
		xOutweighs, yOutweighs := -p*y.Left.Index-x.Right.Index, -p*x.Left.Index-y.Right.Index
		if xOutweighs > 0 {
			lowY = math.Inf(1)
		}
		if yOutweighs > 0 {
			lowX = math.Inf(1)
		}
		t.Borderline = xOutweighs == 0 || yOutweighs == 0
	}
	t.Up = min(lowX, lowY)

	t.Integrable = min(x.Left.Index, y.Left.Index, t.Down) > 1
	t.Corrected = math.IsInf(t.Up, 1)
	// Each of cos θ and sin θ is below 1, but their sum is not: two exponential tails break (16)
	// exactly when they are large together.
	together := upper > 0 && min(x.Right.Kind, y.Right.Kind) == marginal.Exponential
	t.Printed = math.IsInf(t.Down, 1) && !together
	return t
}
