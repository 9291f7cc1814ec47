package copula

import (
	"math"
	"sync"

	"esrepro/experiments/num/vector"
)

// The conditional quantiles run as passes over blocks that stay in the cache, with the logarithms
// and exponentials left to package vector. No pass branches on a coin flip.

const blockSize = 256

// The last block of a scratch is kept for a rotation.
type scratch [6][blockSize]float64

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// upper returns 1 for the signed tail of u > ½, and otherwise 0. So u = upper(t) − t.
func upper(t float64) float64 {
	return sides[math.Float64bits(t)>>63]
}

var sides = [2]float64{1, 0}

// split returns u and 1 − u of a signed tail.
func split(t float64) (below, above float64) {
	side := upper(t)
	return side - t, 1 - side + t
}

// join returns the signed tail of u, given u and 1 − u. Only the smaller need be precise.
func join(below, above float64) float64 {
	const half = 1022 << 52
	t, left := math.Float64bits(float64(above)+smallest), math.Float64bits(-smallest-float64(below))
	if t >= half {
		t = left
	}
	return math.Float64frombits(t)
}

// logs sets dst to k ln u, for the signed tails t.
func logs(dst, t []float64, k float64) {
	vector.LogTails(dst, t)
	vector.Scale(dst, k, dst[:len(t)])
}

// logOnePlus sets a to k ln(1 + a·eˣ), for 1e-100 < a < 1e100 and any x > 0. It spoils x and spare.
func logOnePlus(a, x, spare []float64, k float64) {
	const limit = 400 // beyond it the 1 is lost, and the excess can be added afterwards
	a, scale := a[:len(x)], spare[:len(x)]
	for i, xi := range x {
		scale[i] = lesser(xi, limit)
		x[i] = xi - scale[i]
	}
	vector.Exp(scale, scale)
	vector.Mul(a, a, scale)
	vector.Log1p(a, a)
	vector.Combine(a, k, a, k, x)
}

// halley returns the step to subtract for a convex, increasing function with these derivatives.
// Far from the root it is held to twice Newton's step.
func halley(f, first, second float64) float64 {
	square, bend := float64(first*first), float64(0.5*f*second)
	if bend > 0.5*square {
		bend = float64(0.5 * square)
	}
	return f * first / (square - bend)
}

// solve refines the roots d > 0. The pass takes one of Halley's steps for d[from:to], and leaves
// it in step. Three passes settle all but a few in ten thousand, which go on alone.
func solve(d, step []float64, pass func(from, to int)) {
	const passes, atMost, settled = 3, 40, 2e-5 // the error after a step is about its cube
	for range passes {
		pass(0, len(d))
	}
	step = step[:len(d)]
	for i := range d {
		for n := 0; math.Abs(step[i])*(1+d[i]) > settled*d[i] && n < atMost; n++ {
			pass(i, i+1)
		}
	}
}

// lesser is min for numbers that are not negative, without a branch or the care for NaN.
func lesser(a, b float64) float64 {
	return math.Float64frombits(min(math.Float64bits(a), math.Float64bits(b)))
}
