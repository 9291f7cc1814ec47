package primitive

import (
	"math"
	"sort"
)

// CDF returns the shares of the total below and above x.
func (p *Primitive) CDF(x float64) (below, above float64) {
	i := sort.Search(len(p.panels), func(i int) bool { return p.panels[i].hi > x })
	if i == len(p.panels) {
		return 1, 0
	}
	one, part := &p.panels[i], 0.0
	if x > one.lo {
		part = one.upTo(x)
	}
	return min((one.before+part)/p.Total, 1), min((one.after+(one.mass-part))/p.Total, 1)
}

// Density returns the function at x, over the total, by barycentric interpolation between its values.
func (p *Primitive) Density(x float64) float64 {
	i := sort.Search(len(p.panels), func(i int) bool { return p.panels[i].hi >= x })
	if i == len(p.panels) || x < p.panels[i].lo {
		return 0
	}
	one := &p.panels[i]
	half := (one.hi - one.lo) / 2
	z, sign := (x-one.lo)/half-1, 1.0
	var sum, weights float64
	for k, value := range &one.values {
		if z == chebyshev.nodes[k] {
			return value / half / p.Total
		}
		weight := sign / (z - chebyshev.nodes[k])
		if k%order == 0 {
			weight /= 2
		}
		sum, weights, sign = sum+weight*value, weights+weight, -sign
	}
	return max(sum/weights, 0) / half / p.Total
}

// Locate returns the x with those shares below and above it, of which the smaller counts. Given the function
// that was integrated, it takes Newton's steps on the logarithm of that share, and bisects if they stray.
func (p *Primitive) Locate(f func(float64) float64, below, above float64) float64 {
	const converged, most = 1e-9, 100 // the error after a step is about its square
	want, sign := min(below, above), math.Copysign(1, above-below)
	one := &p.panels[sort.Search(len(p.panels)-1, func(i int) bool {
		if sign > 0 {
			return p.panels[i+1].before > want*p.Total
		}
		return p.panels[i].after < want*p.Total
	})]
	lo, hi := one.lo, one.hi
	x := (lo + hi) / 2
	for range most {
		have := one.before + one.upTo(x)
		if sign < 0 {
			have = one.after + (one.mass - one.upTo(x))
		}
		excess := sign * math.Log(have/p.Total/want)
		if excess < 0 {
			lo = x
		} else {
			hi = x
		}
		next := x - excess*have/f(x)
		if lo <= next && next <= hi && math.Abs(excess) < converged {
			return next
		}
		if !(lo < next && next < hi) {
			next = (lo + hi) / 2
		}
		if next == x {
			break
		}
		x = next
	}
	return x
}

// Mean returns that of a smooth function under the normalised density.
func (p *Primitive) Mean(g func(x float64) float64) (sum float64) {
	for i := range p.panels {
		one := &p.panels[i]
		for k, v := range &one.values {
			if v != 0 {
				sum += chebyshev.weights[k] * v * g(one.node(k))
			}
		}
	}
	return sum / p.Total
}

// Ends returns those of the panels with mass, of which there must be one.
func (p *Primitive) Ends() (lo, hi float64) { return p.panels[0].lo, p.panels[len(p.panels)-1].hi }
