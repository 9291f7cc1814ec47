package inverse

import (
	"math"
	"sync/atomic"

	"esrepro/experiments/num/vector"
)

// A Curve holds a quantile function as polynomials on pieces of each tail.
type Curve struct {
	pieces vector.Pieces
	beyond func(t float64) float64
	gaps   bool // some pieces are NaN, since no polynomial serves there
	// On each side, the last value beyond the table. A grid asks for the same again and again.
	last [2]atomic.Pointer[point]
}

type point struct{ tail, quantile float64 }

const curveTerms = len(vector.Piece{})

// Symmetric returns the curve of a smooth, symmetric law. It has the same bits on every architecture.
func Symmetric(quantile func(t float64) float64) *Curve {
	tab := &Curve{beyond: quantile}
	for i := range vector.Slots - 1 {
		for k, c := range interpolate(func(z float64) float64 { return quantile(vector.InSlot(i, z)) }) {
			c = math.Ldexp(c, -63*k)
			tab.pieces[2*i][k], tab.pieces[2*i+1][k] = c, -c
		}
	}
	return tab
}

// Spliced returns the curve with the left half of one and the right half of another, which meet at 0.
func Spliced(left, right *Curve, quantile func(t float64) float64) *Curve {
	tab := &Curve{pieces: right.pieces, beyond: quantile}
	for i := 1; i < len(tab.pieces); i += 2 {
		tab.pieces[i] = left.pieces[i]
	}
	return tab
}

// NewCurve returns the curve of any law whose bulk has that scale. It tries each piece at its ends and in
// the middle, where the error is greatest. On one that fails, as at a kink, it calls the function itself.
func NewCurve(scale float64, quantile func(t float64) float64) *Curve {
	const tolerance, rounding = 1e-10, 1e-14
	tab := &Curve{beyond: quantile}
	for side, sign := range []float64{1, -1} {
		tab.pieces[2*(vector.Slots-1)+side][0] = quantile(sign / 2)
		for i := range vector.Slots - 1 {
			f := func(z float64) float64 { return quantile(sign * vector.InSlot(i, z)) }
			c := interpolate(f)
			var miss float64
			for _, z := range []float64{-1, 0, 1} {
				var value float64
				for k := curveTerms - 1; k >= 0; k-- {
					value = value*z + c[k]
				}
				miss = max(miss, math.Abs(value-f(z)))
			}
			if !(miss <= tolerance*(scale+math.Abs(c[1]))+rounding*math.Abs(c[0])) {
				c[0], tab.gaps = math.NaN(), true
			}
			for k := range c {
				tab.pieces[2*i+side][k] = math.Ldexp(c[k], -63*k)
			}
		}
	}
	return tab
}

// interpolate returns the coefficients of the polynomial that meets f at the Chebyshev nodes of [−1, 1].
func interpolate(f func(z float64) float64) (c vector.Piece) {
	nodes := [curveTerms]float64{-0.9808, -0.8315, -0.5556, -0.1951, 0.1951, 0.5556, 0.8315, 0.9808}
	for i := range nodes {
		c[i] = f(nodes[i])
	}
	for k := 1; k < curveTerms; k++ { // divided differences
		for i := curveTerms - 1; i >= k; i-- {
			c[i] = (c[i] - c[i-1]) / (nodes[i] - nodes[i-k])
		}
	}
	for k := curveTerms - 2; k >= 0; k-- { // from Newton's basis to powers
		for i := k; i < curveTerms-1; i++ {
			c[i] -= float64(nodes[k] * c[i+1])
		}
	}
	return c
}

// Quantiles sets dst to the quantiles at the signed tails t. The slices may be the same.
func (tab *Curve) Quantiles(dst, t []float64) {
	if !tab.gaps {
		tab.fill(dst, t)
		return
	}
	var values [block]float64
	for from := 0; from < len(t); from += block {
		tails := t[from:min(from+block, len(t))]
		tab.fill(values[:], tails)
		for i, tail := range tails {
			if dst[from+i] = values[i]; math.IsNaN(values[i]) {
				dst[from+i] = tab.beyond(tail)
			}
		}
	}
}

func (tab *Curve) fill(dst, t []float64) {
	for i := tab.pieces.Values(dst, t); i < len(t); i += tab.pieces.Values(dst[i:], t[i:]) {
		side := &tab.last[math.Float64bits(t[i])>>63]
		last := side.Load()
		if last == nil || last.tail != t[i] {
			last = &point{t[i], tab.beyond(t[i])}
			side.Store(last)
		}
		dst[i] = last.quantile
		i++
	}
}
