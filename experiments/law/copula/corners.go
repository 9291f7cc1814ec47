package copula

import "math"

// A Corner is one of the unit square: where each of u and v is low, or else high.
type Corner struct{ LowU, LowV bool }

// ends holds the exponents of a generator at 0 and at its far end, which fix how its copula falls
// into each corner. A field that could not be decided is NaN.
type ends struct {
	// far is Clayton's parameter with the same far end: ψ(t) ≈ t^(−1/far) if positive, and
	// (1 − t)^(−1/far) if negative. Where it is 0, −ln ψ(t) ≈ t^(1/stretch).
	far, stretch float64
	// At 0, 1 − ψ(t) ≈ t^(1/near) and ψ″(t) ≈ t^−bend.
	near, bend float64

	logZero float64 // ln t at the zero of ψ, if far is negative
	kinked  bool    // ψ″ jumps before that
}

// regular are the ends of a generator that is smooth at 0 and falls exponentially.
var regular = ends{stretch: 1, near: 1}

// steep returns the regular ends, but with 1 − ψ(t) ≈ t^(1/p).
func steep(p float64) ends { return ends{stretch: 1, near: p, bend: 2 - 1/p} }

// decay implements Copula.Decay, from c = ψ″(ψ⁻¹(u) + ψ⁻¹(v))/(ψ′(ψ⁻¹(u)) ψ′(ψ⁻¹(v))).
func (e ends) decay(corner Corner, a, b float64) float64 {
	most, least := max(a, b), min(a, b)
	if corner.LowV && !corner.LowU {
		a, b = b, a
	}
	switch {
	case !corner.LowU && !corner.LowV:
		return e.near * (a + b - e.bend*least)
	case corner.LowU != corner.LowV && e.near*b < -e.far*a: // below the floor
		return math.Inf(1)
	case corner.LowU != corner.LowV:
		return (1+e.far)*a + e.near*b
	case e.far < 0:
		return math.Inf(1)
	case e.far == 0:
		return most * math.Pow(1+math.Pow(least/most, e.stretch), 1/e.stretch)
	default:
		return most + e.far*(most-least)
	}
}
