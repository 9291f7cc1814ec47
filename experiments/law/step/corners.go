package step

import (
	"math"

	"esrepro/experiments/law/copula"
	"esrepro/experiments/law/marginal"
)

// Tail implements Law. A large aX + bY comes from a corner of the copula, along the ray that is the
// likeliest for its size.
func (j Joined) Tail(a, b, rivals float64) marginal.Tail {
	x, y, tail := j.X.Shape(), j.Y.Shape(), marginal.Light
	for _, corner := range []copula.Corner{{}, {LowU: true}, {LowV: true}, {LowU: true, LowV: true}} {
		// To beat its rivals, a step at a low u needs them all lower still.
		decay := func(s, t float64) float64 {
			if corner.LowU {
				return j.Copula.Decay(corner, s, t) + rivals*s
			}
			return j.Copula.Decay(corner, s, t)
		}
		first, second := termOf(a, x, corner.LowU), termOf(b, y, corner.LowV)
		byX := first.leading(second, decay)
		byY := second.leading(first, func(t, s float64) float64 { return decay(s, t) })
		byY.Borderline = byY.Borderline || byY.Polynomial() && rivals > 0 && j.Copula.SlowlyVarying()
		tail = marginal.Heavier(marginal.Heavier(tail, exponential(first, second, decay)), marginal.Heavier(byX, byY))
	}
	return tail
}

// A term is aX or bY in one corner. It helps if it grows there, and else falls as the tail says.
type term struct {
	marginal.Tail
	helps bool
}

func termOf(factor float64, s marginal.Shape, low bool) term {
	switch {
	case factor == 0:
		return term{marginal.Light, true}
	case low:
		return term{s.Left.Times(math.Abs(factor)), factor < 0}
	default:
		return term{s.Right.Times(math.Abs(factor)), factor > 0}
	}
}

// leading returns the tail that a term heavier than exponential gives the sum where the other does not
// outweigh it. Their tail probabilities fall as exp(−s) and exp(−t) at the cost decay(s, t).
func (m term) leading(other term, decay func(s, t float64) float64) marginal.Tail {
	if !m.helps || m.Rate > 0 {
		return marginal.Light
	}
	widest := math.Inf(1) // the t/s at which the two terms are of one order
	if !other.helps && other.Index != math.Inf(1) {
		widest = other.Index / m.Index
	}
	if math.IsNaN(m.Index + widest) {
		return marginal.Undecided
	}
	cost := func(t float64) float64 { return decay(1, t) }
	least := minimum(func(w float64) float64 { return cost(min(w/(1-w), widest)) })
	if math.IsInf(least, 1) {
		return marginal.Light
	}
	// If the likeliest ray is the one on which the terms tie, their constants decide.
	const inside = 1 - 1e-6
	tie := !math.IsInf(widest, 1) && widest > 0 && cost(widest*inside) > cost(widest) && cost(widest) <= least/inside
	index := marginal.Rounded(m.Index * least)
	return marginal.Tail{Index: index, Rate: m.Rate, Borderline: index < math.Inf(1) && (m.Borderline || tie)}
}

// exponential returns the tail of the sum along the rays on which no term is heavier than exponential.
func exponential(first, second term, decay func(s, t float64) float64) marginal.Tail {
	grows := func(m term) bool { return m.helps && m.Rate > 0 && m.Rate < math.Inf(1) }
	if math.IsNaN(first.Rate+second.Rate) && (first.helps || second.helps) {
		return marginal.Tail{Index: math.Inf(1), Rate: math.NaN()}
	}
	if !grows(first) && !grows(second) {
		return marginal.Light
	}
	size := func(m term, s float64) float64 {
		switch {
		case s == 0 || m.helps && !grows(m):
			return 0
		case m.helps:
			return s / m.Rate
		default:
			return -s / m.Rate
		}
	}
	return marginal.Tail{Index: math.Inf(1), Rate: minimum(func(w float64) float64 {
		return decay(1-w, w) / max(size(first, 1-w)+size(second, w), 0)
	})}
}

// minimum returns the least value on [0, 1] of a function with one valley, which may be infinite
// beside it. Each round scans the neighbourhood of the last round's best point.
func minimum(f func(w float64) float64) float64 {
	const points, rounds = 32, 12 // 16¹² exceeds 1e14
	lo, hi, best, least := 0.0, 1.0, 0.0, math.Inf(1)
	for range rounds {
		spacing := (hi - lo) / points
		for i := range points + 1 {
			w := min(lo+float64(i)*spacing, 1)
			if w == 1 {
				w -= 0x1p-53 // so that w/(1 − w) is finite
			}
			value := f(w)
			if math.IsNaN(value) {
				return value
			}
			if value < least {
				best, least = w, value
			}
		}
		if math.IsInf(least, 1) {
			break
		}
		lo, hi = max(best-spacing, 0), min(best+spacing, 1)
	}
	return least
}
