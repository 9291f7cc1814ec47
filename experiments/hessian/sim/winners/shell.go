package winners

import (
	"math"
)

// A tilted law is the normal law q(x) = φ(x) exp(−sJ(x))/L, where φ is the density of a candidate and
// L the constant that normalises it. With rᵢ = 1/(1 + 2Δᵢs), coordinate i has mean pᵢrᵢ and variance rᵢ.
type tilted struct {
	s       float64
	logNorm float64 // ln L
	mean    float64 // of J
	spread  float64 // the variance of sJ
}

func (p *problem) tilt(s float64) tilted {
	t := tilted{s: s}
	for i, delta := range p.Eigenvalues {
		r, offset := 1/(1+2*delta*s), p.parentAt(i)*p.parentAt(i)
		t.logNorm -= math.Log1p(2*delta*s)/2 + offset*delta*s*r
		t.mean += delta * r * (1 + offset*r)
		t.spread += 2 * (s * delta * r) * (s * delta * r) * (1 + 2*offset*r)
	}
	return t
}

func (p *problem) parentAt(i int) float64 {
	if p.parent == nil {
		return 0
	}
	return p.parent[i]
}

// logRatio returns ln(φ/q) where J has a given value. It rises with the value.
func (t tilted) logRatio(value float64) float64 { return float64(t.s*value) + t.logNorm }

// logShare approximates ln P(J ≤ t.mean), as Chernoff's bound over the loss that a normal J would give it.
func (t tilted) logShare() float64 {
	return t.logRatio(t.mean) - math.Log(2+math.Sqrt(2*math.Pi*t.spread))
}

// tiltFor returns the tilted law below whose mean about so many of the λ candidates lie.
func (p *problem) tiltFor(candidates float64) tilted {
	// Bisection in ln s. The range holds every valid cell, and a tilt that is 1% off costs no time.
	lo, hi := -130.0, 580.0
	for hi-lo > 0.01 {
		if mid := (lo + hi) / 2; p.tilt(math.Exp(mid)).logShare() > math.Log(candidates/p.lambda) {
			lo = mid
		} else {
			hi = mid
		}
	}
	return p.tilt(math.Exp(lo))
}

// A shell is the candidates with inner < J ≤ outer. They are found among those whose uniform lies from
// start to start + φ/q at outer.
type shell struct {
	tilted
	inner, outer float64
	start, end   float64
}

// shells divides the low values of J. The division affects the speed, never the law.
// The first shell nearly always holds the best μ, and each later one reaches three times as many candidates.
func (p *problem) shells() (all []shell) {
	const (
		growth   = 3
		mostUsed = 0.4 // a tilt that covers more of the candidates saves no draws
		// Fewer than μ of so many expected candidates, plus 100μ, has a chance below e⁻¹⁰⁰.
		certain = 500
	)
	mu := float64(p.mu)
	var last shell
	typical, reached := mu+0.3, 1.3*mu+2*math.Sqrt(mu)
	for ; last.end < 1 && typical < min(mostUsed*p.lambda, certain+100*mu); typical, reached = 1.3*reached, growth*reached {
		next := shell{tilted: p.tiltFor(typical), inner: last.outer, start: last.end, end: 1}
		next.outer = (math.Log1p(-next.start) - next.logNorm) / next.s // where the uniforms run out
		if outer := p.tiltFor(reached).mean; outer < next.outer {
			next.outer, next.end = outer, next.start+math.Exp(next.logRatio(outer))
		}
		if next.outer <= next.inner {
			break
		}
		all, last = append(all, next), next
	}
	return all
}
