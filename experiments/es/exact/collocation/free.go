package collocation

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// free describes the selected step without the constraint.
type free struct {
	x, y, square, drift series
	// With m(α) = E exp(−α g(M*)): edge is its minimum, reached at tilt with that curvature,
	// and m(decay) = 1.
	edge                   series
	tilt, curvature, decay float64
	// core is the distance within which a chain feels the bulk of the steps more than their tails.
	core float64
}

func (p *problem) solveFree() *free {
	r := p.regime
	f := &free{
		x: series{unit: p.unitX}, y: series{unit: p.unitY}, square: series{unit: p.unitX*p.unitX + p.unitY*p.unitY},
		drift: series{unit: p.unitG}, edge: series{unit: 1}, core: 3 * p.unitG,
	}
	if min(r.Up, r.Down) <= 1 && !r.Corrected {
		return f
	}
	index := min(r.X, r.Y)
	p.refine(250e6, func(l level) bool {
		d := demand{
			tolerance: l.tolerance() / 10, negligible: l.tolerance() / 1e6, power: 1, cutoffs: []int{lightRungs - 2},
			beyond: func(float64) float64 { return 1 }, tilt: f.tilt, stretch: l.stretch() / 2,
		}
		if r.Corrected && !p.heavyX {
			d.negligible = 1e-60 // for the tilt
		}
		if r.Escapes && index > 2 {
			d.power = 2
		}
		if index > 1 && !math.IsInf(index, 1) {
			d.cutoffs = l.cutoffs(10, index-d.power)
		}
		mv := newPlane(p, d, math.Inf(1)).move(math.Inf(1))
		if p.exhausted() {
			return true
		}
		f.x.add(extrapolate(d.cutoffs, index-1, func(i int) float64 { return mv.within[i].x }))
		f.y.add(extrapolate(d.cutoffs, index-1, func(i int) float64 { return mv.within[i].y }))
		f.square.add(extrapolate(d.cutoffs, index-2, func(i int) float64 { return mv.within[i].square }))
		f.drift.add(p.cos*f.x.value() + p.sin*f.y.value())
		if r.Stationary {
			f.measure(p, mv)
		}
		return settled(&f.x, &f.drift) && !(f.edge.doubt() > 1e-4)
	})
	return f
}

// measure finds the scales of the stationary law from the law of g(M*).
func (f *free) measure(p *problem, mv move) {
	var a, w []float64
	var spread float64
	for _, c := range mv.cells {
		c.integrate(c.span, func(node, weight float64) {
			if weight > 0 {
				a, w = append(a, node), append(w, weight)
				spread += weight * math.Pow(min(math.Abs(node-f.drift.value()), 10*p.unitG), 2)
			}
		})
	}
	f.core = max(3*p.unitG, 3*spread/f.drift.value())
	if !p.regime.Corrected {
		return
	}
	terms := make([]float64, len(a))
	excess := func(alpha float64) float64 { // m(α) − 1
		for i := range a {
			terms[i] = w[i] * math.Expm1(-alpha*a[i])
		}
		p.work += 2 * len(a) * arithmetic
		return floats.Sum(terms)
	}
	least, most := 1e-18/p.unitG, 1e3/p.unitG
	f.decay = logBisect(least, most, 12, func(alpha float64) bool { return excess(alpha) < 0 })
	f.tilt = logBisect(f.decay/8, f.decay*1.01, 18, func(alpha float64) bool {
		excess(alpha)
		return floats.Dot(a, terms)+floats.Dot(a, w) > 0
	})
	f.edge.add(max(0, 1+excess(f.tilt)))
	f.curvature = 0
	for i := range a {
		f.curvature += a[i] * a[i] * (w[i] + terms[i])
	}
}

// logBisect returns, just from below, the point at which a property of positive numbers ends.
func logBisect(lo, hi float64, halvings int, holds func(float64) bool) float64 {
	for range halvings {
		if middle := math.Sqrt(lo * hi); holds(middle) {
			lo = middle
		} else {
			hi = middle
		}
	}
	return lo
}
