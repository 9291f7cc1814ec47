package step

import (
	"math"
	"slices"

	"esrepro/experiments/law/internal/wide"
	"esrepro/experiments/law/marginal"
)

// describe finds the shape and the tails of a written law, given the mean and the variance of Y at each node.
func (w *written) describe(given map[float64][2]float64) {
	const cells = 12 // on each side of a grid of equal probabilities
	var x, y []float64
	jumps := false
	for i := range cells {
		u := (float64(i) + 0.5) / cells
		s := w.section(w.first.Locate(func(x float64) float64 { return w.first.Density(x) * w.first.Total }, u, 1-u))
		x = append(x, s.x)
		for j := 0; j < cells && s.line != nil; j++ {
			v := (float64(j) + 0.5) / cells
			y = append(y, s.cdf.Locate(s.line.Formula.Along, v, 1-v))
		}
		jumps = jumps || slices.ContainsFunc(s.Kinks(), func(kink float64) bool { return s.line.Jumps(kink) })
	}
	w.shape = Shape{
		X: bulkOf(x), Y: bulkOf(y), Cost: 150, SectionCost: 60e3,
		Positive: marginal.Decided(w.plane.Positive()), Continuous: marginal.Decided(!w.plane.MayJump(), jumps),
	}
	w.sample()
	depth := 40.0 // to tails of 2e-19
	if !w.plane.Deep {
		depth = 24
	}
	w.rays = newRays(w, w.shape, depth)
	for axis, s := range []*marginal.Shape{&w.shape.X, &w.shape.Y} {
		a, b := float64(1-axis), float64(axis)
		s.Left, s.Right, s.Kinks = w.Tail(-a, -b, 0), w.Tail(a, b, 0), w.plane.Kinks(axis)
		s.Min, s.Max = w.plane.Support(axis)
		s.Positive = max(w.shape.Positive, marginal.Unknown)
		moments := func(x float64) (first, second float64) {
			m := [][2]float64{{x, 0}, given[x]}[axis]
			first = (m[0] - s.Centre) / s.Scale
			return first, first*first + m[1]/s.Scale/s.Scale
		}
		// A moment of order k has the share exp(−depth)^(1 − k/index) beyond the survey.
		moment := func(k int) float64 {
			const lost = 13 // e⁻¹³ is 2e-6
			if depth*(1-float64(k)/min(s.Left.Index, s.Right.Index)) < lost {
				return math.NaN()
			}
			return w.first.Mean(func(x float64) float64 {
				first, second := moments(x)
				return [2]float64{first, second}[k-1]
			})
		}
		s.SetMoments(moment(1), moment(2))
	}
}

// Tail is what the rays find, unless the formula has a heavier one that sets in only beyond them.
func (w *written) Tail(a, b, rivals float64) marginal.Tail {
	const far, farther, steep = 115.0, 230.0, 1e12 // ln 1e50 and ln 1e100, and a fall that no power has there
	tail := w.rays.Tail(a, b, rivals)
	for _, d := range [][2]float64{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
		fall := func(logR float64) float64 {
			return -w.density.Envelope(wide.Exp(logR).Mul(wide.Of(d[0])), wide.Exp(logR).Mul(wide.Of(d[1])))
		}
		if a*d[0]+b*d[1] <= 0 {
			continue
		}
		if !(fall(farther) < steep) {
			if fall(farther) < wide.Saturated/2 && fall(farther)/fall(far) < 0.5*math.Exp(farther-far) {
				tail.Rate = 0 // heavier than any exponential
			}
			continue
		}
		// A strip along the ray has at least this index, and a cone about it one less.
		strip := (fall(farther)-fall(far))/(farther-far) - 1
		thinned := 1 + rivals*max(-d[0], 0)
		switch {
		case strip*thinned >= 0.99*tail.Index:
		case (strip-1)*thinned > manyMoments:
			tail = marginal.Tail{Index: (strip - 1) * thinned, Borderline: true}
		default:
			return marginal.Undecided
		}
	}
	return tail
}
