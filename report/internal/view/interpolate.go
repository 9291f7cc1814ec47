package view

import (
	"math"
	"slices"

	"esrepro/experiments/model"
)

// degree is that of the polynomials between exact values.
const degree = 4

// An interpolant is a polynomial in Newton's form.
type interpolant struct{ nodes, coefficients []float64 }

// interpolate returns the polynomial through the points i and i+1 and some neighbours. Each neighbour is taken from
// the side with the smaller divided difference, so that the stencil keeps clear of a kink (the essentially
// non-oscillatory rule). It does not reach across a point without a value.
func interpolate(x, y []float64, i int) interpolant {
	p := interpolant{[]float64{x[i], x[i+1]}, []float64{y[i], divided(x[i:i+2], y[i:i+2])}}
	for lo, hi := i, i+2; len(p.nodes) <= degree; {
		left, right := model.None, model.None
		if lo > 0 {
			left = divided(x[lo-1:hi], y[lo-1:hi])
		}
		if hi < len(x) {
			right = divided(x[lo:hi+1], y[lo:hi+1])
		}
		switch {
		case model.Exists(left) && !(math.Abs(right) < math.Abs(left)):
			lo--
			p = interpolant{append(p.nodes, x[lo]), append(p.coefficients, left)}
		case model.Exists(right):
			p = interpolant{append(p.nodes, x[hi]), append(p.coefficients, right)}
			hi++
		default:
			return p
		}
	}
	return p
}

// divided returns the divided difference of some points.
func divided(x, y []float64) float64 {
	d := slices.Clone(y)
	for order := 1; order < len(x); order++ {
		for i := range len(x) - order {
			d[i] = (d[i+1] - d[i]) / (x[i+order] - x[i])
		}
	}
	return d[0]
}

// at returns the value at x, and the size of its last two terms. That bounds its error generously: one term alone
// vanishes for some places of a kink. With too few points for that, the error is infinite.
func (p interpolant) at(x float64) (y, errEst float64) {
	product := 1.0
	for k, c := range p.coefficients {
		if y += c * product; k >= degree-1 {
			errEst += math.Abs(c * product)
		}
		product *= x - p.nodes[k]
	}
	if len(p.nodes) <= degree {
		return y, math.Inf(1)
	}
	return y, errEst
}
