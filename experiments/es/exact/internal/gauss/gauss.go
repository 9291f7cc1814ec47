// Package gauss works with a function through its values at the Gauss–Legendre nodes of an interval.
// Apart from Span, everything refers to the interval [0, 1].
package gauss

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"

	"esrepro/experiments/num/vector"
)

// Order is the number of nodes.
const Order = vector.BlockLen

// Samples are the values of a function at the nodes.
type Samples = vector.Block

// The nodes ascend, and the weights sum to 1.
var (
	Nodes   Samples
	Weights Samples
)

// Row k of each matrix is what sample k adds to a result.
var (
	toAbove      [Order]Samples
	fromLegendre [Order]Samples // row n: what ∫P_n adds to each weight of UpTo
	barycentric  Samples
)

// symmetric holds the weights that Summarise gives to the even and the odd part of f about ½, at each of
// the left nodes.
var symmetric [Order / 2]struct{ mean, offset, square, top, next, evenEnd, oddEnd float64 }

func init() {
	quad.Legendre{}.FixedLocations(Nodes[:], Weights[:], 0, 1)
	for k, t := range Nodes {
		Nodes[k] = 1 - t // gonum's nodes descend
	}
	copy(barycentric[:], Barycentric(Nodes[:]))
	for k, t := range Nodes {
		for n := range Order {
			p, _ := Legendre(n, t)
			fromLegendre[n][k] = float64(2*n+1) * Weights[k] * p
		}
	}
	for k := range symmetric {
		w, offset := &symmetric[k], Nodes[k]-0.5
		w.mean, w.offset, w.square = Weights[k], Weights[k]*offset, Weights[k]*offset*offset
		w.top, w.next = fromLegendre[Order-1][k], fromLegendre[Order-2][k]
		for n := 0; n < Order; n += 2 {
			w.evenEnd, w.oddEnd = w.evenEnd+fromLegendre[n][k], w.oddEnd+fromLegendre[n+1][k]
		}
	}
	for j, t := range Nodes {
		for k, w := range UpTo(t) {
			toAbove[k][j] = Weights[k] - w
		}
	}
}

// Legendre returns P_n and P_{n−1}, shifted to [0, 1].
func Legendre(n int, t float64) (p, previous float64) {
	p = 1
	for k := 1.0; k <= float64(n); k++ {
		p, previous = ((2*k-1)*(2*t-1)*p-(k-1)*previous)/k, p
	}
	return p, previous
}

// Barycentric returns 1/∏(t_j − t_k) for each of some nodes.
func Barycentric(nodes []float64) []float64 {
	scale := make([]float64, len(nodes))
	for j, t := range nodes {
		scale[j] = 1
		for k, other := range nodes {
			if k != j {
				scale[j] /= t - other
			}
		}
	}
	return scale
}

// A Summary describes the polynomial through the samples of a function f that is not negative.
type Summary struct {
	Moments     [3]float64 // ∫f, ∫t·f and ∫t²·f
	Left, Right float64    // the values at 0 and 1
	Error       float64    // an estimate of the mean error of interpolation, leaving out rounding
}

// Summarise returns the Summary of f. The error comes from the two highest Legendre coefficients,
// since symmetry can make either vanish.
func Summarise(f *Samples) Summary {
	const rounding = 1e-14
	var mean, offset, square, top, next, evenEnd, oddEnd float64
	for k := range symmetric {
		w, even, odd := &symmetric[k], f[k]+f[Order-1-k], f[k]-f[Order-1-k]
		mean, square, next, evenEnd = mean+w.mean*even, square+w.square*even, next+w.next*even, evenEnd+w.evenEnd*even
		offset, top, oddEnd = offset+w.offset*odd, top+w.top*odd, oddEnd+w.oddEnd*odd
	}
	return Summary{
		Moments: [3]float64{mean, mean/2 + offset, mean/4 + offset + square},
		Left:    evenEnd - oddEnd, Right: evenEnd + oddEnd,
		Error: Positive((math.Abs(top)+math.Abs(next)/4)/Order - rounding*mean),
	}
}

// Positive is max(v, 0) without the care for NaN, which makes the built-in slow.
func Positive(v float64) float64 { return (v + math.Abs(v)) / 2 }

// Above returns the integral of f from each node to 1.
func Above(f *Samples) (above Samples) {
	vector.AddRows(&above, f[:], toAbove[:])
	return above
}

// UpTo returns the weights of the integral from 0 to t.
func UpTo(t float64) (w Samples) {
	// With x = 2t − 1, the integral of P_n is (x·P_n − P_{n−1})/(2n + 2).
	integrals := Samples{t}
	x := 2*t - 1
	p, previous := x, 1.0
	for n := 1; n < Order; n++ {
		difference := x*p - previous
		integrals[n] = difference * reciprocals[n] / 2
		p, previous = x*p+difference*(1-reciprocals[n]), p
	}
	vector.AddRows(&w, integrals[:], fromLegendre[:])
	return w
}

// reciprocals holds 1/(n + 1).
var reciprocals = func() (r Samples) {
	for n := range r {
		r[n] = 1 / float64(n+1)
	}
	return r
}()

// Interpolate sets dst to the polynomial through f at each t.
func Interpolate(dst, f, t *Samples) {
	var c Samples
	vector.Mul(c[:], f[:], barycentric[:])
	vector.Lagrange(dst, t, &Nodes, &c)
}

// Dot returns Σ a[k]·b[k].
func Dot(a, b *Samples) float64 {
	return ((a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3]) + (a[4]*b[4] + a[5]*b[5] + a[6]*b[6] + a[7]*b[7])) +
		((a[8]*b[8] + a[9]*b[9] + a[10]*b[10] + a[11]*b[11]) + (a[12]*b[12] + a[13]*b[13] + a[14]*b[14] + a[15]*b[15]))
}

// Sum returns Σ a[k].
func Sum(a *Samples) float64 {
	return ((a[0] + a[1] + a[2] + a[3]) + (a[4] + a[5] + a[6] + a[7])) +
		((a[8] + a[9] + a[10] + a[11]) + (a[12] + a[13] + a[14] + a[15]))
}
