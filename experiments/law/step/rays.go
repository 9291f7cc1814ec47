package step

import (
	"math"

	"esrepro/experiments/law/marginal"
)

// rays finds tails numerically. The uniforms behind a step are independent, so the steps about the tails
// exp(−s·d) of u and exp(−t·d) of v have a probability of about exp(−(s + t)d). How aX + bY grows with the
// depth d, along the cheapest such ray, is its tail.
type rays struct {
	shape   Shape
	spacing float64 // in depth
	all     []ray
}

// A ray holds the steps at four evenly spaced depths.
type ray struct {
	cost, lowness float64 // s + t, and s if u is low
	x, y          [4]float64
}

const (
	deepRays = 64 // from tails of 0.05 to 1e-29
	// manyMoments is an index above which every average of a chain has a standard error, with room to spare.
	manyMoments = 6
)

func newRays(law Core, shape Shape, depth float64) rays {
	const start = 0.05
	r := rays{shape: shape, spacing: depth / 4}
	add := func(u, v, s, t float64) {
		one := ray{cost: s + t}
		if u < 0 {
			one.lowness = s
		}
		for k := range one.x {
			d := float64(k+1) * r.spacing
			one.x[k], one.y[k] = at(law, u*math.Exp(-s*d), v*math.Exp(-t*d))
		}
		r.all = append(r.all, one)
	}
	for _, signs := range [][2]float64{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		for _, slopes := range [][2]float64{{1, 0}, {1, 0.25}, {1, 0.5}, {1, 1}, {0.5, 1}, {0.25, 1}} {
			add(signs[0]*start, signs[1]*start, slopes[0], slopes[1])
		}
		add(signs[0]*start, signs[1]*1e-6, 1, 0) // a long x with a y that can outweigh it
		for _, u := range []float64{0.5, 0.35, 0.2, start, 1e-3} { // the tail of Y may vary with x
			add(signs[0]*u, signs[1]*start, 0, 1)
		}
	}
	return r
}

// Tail implements Law.
func (r rays) Tail(a, b, rivals float64) marginal.Tail {
	tail, doubtful := marginal.Light, math.Inf(1)
	centre, scale := r.shape.Centre(a, b), r.shape.Scale(a, b)
	for _, one := range r.all {
		var z [4]float64
		for k := range z {
			z[k] = 1 + max(a*one.x[k]+b*one.y[k]-centre, 0)/scale
		}
		t, settled := growth(z, (one.cost+rivals*one.lowness)*r.spacing)
		if settled {
			tail = marginal.Heavier(tail, t.Times(scale))
		} else {
			doubtful = min(doubtful, t.Index)
		}
	}
	switch {
	case doubtful >= tail.Index:
		return tail
	case doubtful > manyMoments && !tail.Polynomial(): // heavier than exponential, but by how much is unclear
		return marginal.Tail{Index: math.Inf(1), Rate: math.NaN()}
	case doubtful > manyMoments:
		return marginal.Tail{Index: doubtful, Borderline: true}
	}
	return marginal.Undecided
}

// growth returns the tail of a quantity with the quantiles z, in scales, at probabilities that fall by exp(−fall)
// each. Unless it has settled to a power or to at most an exponential, the index is that of the last two.
func growth(z [4]float64, fall float64) (tail marginal.Tail, settled bool) {
	const (
		slow  = 2.5  // z grows 2-fold for a normal law, and 3.5-fold for an exponential one
		even  = 0.03 // the relative difference within which two increments are equal
		exact = 1e-3 // and within which an index is taken to two decimals
	)
	acceleration := (z[3] - z[2]) / math.Abs(z[1]-z[0])
	switch {
	case z[3] < slow*z[0] || z[3] <= z[2] || acceleration < 1-even:
		return marginal.Light, true
	case acceleration < 1+even:
		return marginal.Tail{Index: math.Inf(1), Rate: fall / (z[3] - z[2])}, true
	}
	index, before := fall/math.Log(z[3]/z[2]), fall/math.Log(z[2]/z[1])
	change := math.Abs(index/before - 1)
	if near := math.Round(100*index) / 100; change < exact && math.Abs(near/index-1) < exact {
		index = near
	}
	return marginal.Tail{Index: index, Borderline: change >= exact}, change < even
}
