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
		add(signs[0]*start, signs[1]*1e-6, 1, 0)                   // a long x with a y that can outweigh it
		for _, u := range []float64{0.5, 0.35, 0.2, start, 1e-3} { // the tail of Y may vary with x
			add(signs[0]*u, signs[1]*start, 0, 1)
		}
	}
	return r
}

// Tail implements Law.
func (r rays) Tail(a, b, rivals float64) marginal.Tail {
	tail, centre, scale := marginal.Light, r.shape.Centre(a, b), r.shape.Scale(a, b)
	var reach float64      // the most that a settled ray gains for its cost
	var rough [][2]float64 // that of each other ray, and its index
	for _, one := range r.all {
		var z [4]float64
		for k := range z {
			z[k] = 1 + max(a*one.x[k]+b*one.y[k]-centre, 0)/scale
		}
		cost := one.cost + rivals*one.lowness
		if t, settled := growth(z, cost*r.spacing); settled {
			tail, reach = marginal.Heavier(tail, t.Times(scale)), max(reach, z[3]/cost)
		} else {
			rough = append(rough, [2]float64{z[3] / cost, t.Index})
		}
	}
	doubtful := math.Inf(1)
	for _, ray := range rough { // on most, one term is only just overtaking the other
		if !(ray[0] <= reach) {
			doubtful = min(doubtful, ray[1])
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
		slow          = 2.5        // z grows 2-fold for a normal law, and 3.5-fold for an exponential one
		under, over   = 0.95, 1.1  // the ratios between which two increments count as equal
		steady, exact = 0.03, 2e-3 // the relative change below which an index has settled, and has two decimals
	)
	acceleration := (z[3] - z[2]) / math.Abs(z[2]-z[1])
	switch {
	case z[3] < slow*z[0] || acceleration < under:
		return marginal.Light, true
	case acceleration < over:
		return marginal.Tail{Index: math.Inf(1), Rate: fall / (z[3] - z[2])}, true
	}
	// Increments, unlike the quantiles themselves, do not depend on the centre.
	index, before := fall/math.Log(acceleration), fall/math.Log((z[2]-z[1])/(z[1]-z[0]))
	change := math.Abs(index/before - 1)
	if near := math.Round(100*index) / 100; change < steady && math.Abs(near/index-1) < exact {
		index = near
	}
	return marginal.Tail{Index: index, Borderline: !(change < exact)}, change < steady
}
