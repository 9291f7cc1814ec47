package view

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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

// terms returns those of Newton's form at x.
func (p interpolant) terms(x float64) (terms []float64) {
	product := 1.0
	for k, c := range p.coefficients {
		terms, product = append(terms, c*product), product*(x-p.nodes[k])
	}
	return terms
}

func (p interpolant) at(x float64) float64 { return floats.Sum(p.terms(x)) }

// errEst estimates the error of the interpolant between the points i and i+1. It is infinite if they have too few
// neighbours to tell.
//
// Two estimates each bound the error even at a kink, and the smaller counts. One is the greatest last term of any
// stencil over the step, which is small wherever the curve is smooth all around. The other is the last two terms of
// the interpolant's own stencil, which are small on the straight stretch beside a kink.
func errEst(x, y []float64, i int) float64 {
	const (
		kinkFactor = 24  // by which each may fall short of the error, for some place of a kink
		kinkDecay  = 0.2 // the last term over those that bend the interpolant; on a smooth curve it is far less
	)
	middle := (x[i] + x[i+1]) / 2
	own := interpolate(x, y, i).terms(middle)
	if len(own) <= degree {
		return math.Inf(1)
	}
	var greatest float64
	for lo := max(i+1-degree, 0); lo <= i && lo+degree < len(x); lo++ {
		nodes := x[lo : lo+degree+1]
		term, farthest := divided(nodes, y[lo:lo+degree+1]), 0.0
		for _, node := range nodes {
			term, farthest = term*(middle-node), max(farthest, math.Abs(middle-node))
		}
		if model.Exists(term) {
			greatest = max(greatest, math.Abs(term)/farthest)
		}
	}
	if bend := kinkDecay * (math.Abs(own[2]) + math.Abs(own[3])); greatest < bend {
		greatest *= greatest / bend
	}
	return kinkFactor * min(greatest, math.Abs(own[degree-1])+math.Abs(own[degree]))
}
