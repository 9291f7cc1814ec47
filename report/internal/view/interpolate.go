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
// The estimate is the greatest last term of any stencil over the step, or the last two of the interpolant's own
// if those are less, as on the straight stretch beside a kink. Such a stretch next to a rough step is the sign
// of a kink.
func errEst(x, y []float64, i int) float64 {
	const (
		smoothFactor, kinkFactor = 3, 24 // by which the estimate may fall short
		contrast                 = 10    // between a step with a kink and its neighbour
	)
	own, greatest := lastTerms(x, y, i), greatestTerm(x, y, i)
	switch {
	case math.IsInf(own, 1):
		return own
	case i == 0 || i+2 == len(x): // one stencil spans an end step, and it may be forced across a kink
		greatest = max(greatest, own)
	}
	if contrast*min(lastTerms(x, y, i-1), lastTerms(x, y, i+1)) < greatest {
		return kinkFactor * min(own, greatest)
	}
	return smoothFactor * min(own, greatest)
}

// lastTerms returns the size of the last two terms of a step's interpolant in its middle, since one alone
// vanishes for some places of a kink. It is infinite if there is no such step or stencil.
func lastTerms(x, y []float64, i int) float64 {
	if i < 0 || i+1 >= len(x) {
		return math.Inf(1)
	}
	terms := interpolate(x, y, i).terms((x[i] + x[i+1]) / 2)
	if len(terms) <= degree {
		return math.Inf(1)
	}
	return math.Abs(terms[degree-1]) + math.Abs(terms[degree])
}

// greatestTerm returns the greatest last term that any stencil over a step has in its middle.
func greatestTerm(x, y []float64, i int) (greatest float64) {
	middle := (x[i] + x[i+1]) / 2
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
	return greatest
}
