package quadform

import (
	"math"

	"esrepro/experiments/num/root"
)

// Quantile returns the ψ with F(ψ) = p, for p in [0, 1].
func (l *Law) Quantile(p float64) float64 {
	switch p {
	case 0:
		return 0
	case 1:
		return math.Inf(1)
	}
	return l.Level(math.Log(p) - math.Log1p(-p)).Psi
}

// Level returns the Point that has the given Logit.
func (l *Law) Level(logit float64) Point { return l.Seek(logit, 0, l.At(l.mean)) }

// Seek is Level to within a tolerance on the logit, and is quick from a Point nearby.
// A quantile below 1e-300 comes out as 1e-300.
func (l *Law) Seek(logit, tolerance float64, from Point) Point {
	origin := math.Log(from.Psi)
	// In t = ln(ψ/from.Psi), the logit is nearly linear over the whole lower tail.
	lo := max(l.floor(-softplus(-logit))-1, -300*math.Ln10) - origin
	hi := math.Log(l.ceiling(-softplus(logit)-1) / from.Psi)
	p, spare := from, contour{}
	// The bracket is sure, and p carries the logit that was reached.
	_, _ = root.Newton(min(lo, 0), max(hi, 0), 0, func(t float64) (miss, slope float64, done bool) {
		if t != 0 {
			half := math.Exp(t / 2) // eᵗ may underflow
			p = l.at(from.Psi*half*half, spare)
			spare = p.contour
		}
		miss = p.Logit() - logit
		return miss, p.slopeTowards(miss), math.Abs(miss) <= tolerance+p.Error/2
	})
	return p
}

// slopeTowards returns Halley's estimate of the mean Slope on the way to a Logit that is less by miss.
func (p Point) slopeTowards(miss float64) float64 {
	var density, derivative float64 // in proportion to ψf and ψ²f′
	for k, w := range p.contour.weights {
		density += real(w)
		derivative += real(w * p.contour.nodes[k])
	}
	slope := p.Slope()
	bend := 1 + derivative/density + slope*(2*p.CDF()-1) // the derivative of ln Slope by ln ψ
	if change := miss * bend / 2; math.Abs(change) < slope/2 {
		return slope - change
	}
	return slope
}

// softplus returns ln(1 + eˣ).
func softplus(x float64) float64 { return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x))) }
