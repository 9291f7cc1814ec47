package copula

import (
	"fmt"
	"math"

	"esrepro/experiments/law/internal/symbolic"
	"esrepro/experiments/law/internal/wide"
	"esrepro/experiments/law/marginal"
)

// measure reads the ends of a written generator from the logarithms of its derivatives.
func (g *written) measure() ends {
	const deep = -1e6 // a ln t at which only the leading power counts
	exponent := func(k int, from, to float64) float64 {
		return (g.slopes[k].Log(to) - g.slopes[k].Log(from)) / (to - from)
	}
	e := ends{near: marginal.Rounded(1 / (1 + exponent(1, deep, 2*deep))), bend: -exponent(2, deep, 2*deep)}
	if math.IsNaN(e.bend) || math.IsInf(e.bend, 0) { // ψ″(0) = 0, by terms that cancel
		e.bend = 0 // which errs on the side of heavier tails
	}
	reach := generatorLimits.Reach
	if math.IsInf(g.slopes[1].Log(reach), -1) {
		e.far, e.logZero = g.zero()
		return e
	}
	if power := exponent(1, reach/2, reach); math.Abs(power/exponent(1, reach/4, reach/2)-1) < 1e-4 && power > -1e12 {
		e.far = marginal.Rounded(-1 / (1 + power))
		return e
	}
	const steep = 1e12
	fall := func(s float64) float64 { return -g.slopes[1].Log(s) }
	s := 1.0
	for fall(s) < steep && s < reach {
		s *= 1.25
	}
	e.stretch = math.Round(1e6*0.1*s/math.Log(fall(s)/fall(0.9*s))) / 1e6
	return e
}

// zero returns Clayton's parameter with the same approach to the zero of ψ, and ln t there.
func (g *written) zero() (far, at float64) {
	_, lo := g.cdf.Ends()
	for math.IsInf(g.slopes[1].Log(lo), -1) {
		lo--
	}
	at = generatorLimits.Reach
	for range 100 {
		if middle := (lo + at) / 2; math.IsInf(g.slopes[1].Log(middle), -1) {
			at = middle
		} else {
			lo = middle
		}
	}
	const near, nearer = 1e-7, 1e-8
	order := 1 + (g.slopes[1].Log(at-near)-g.slopes[1].Log(at-nearer))/math.Log(near/nearer)
	return -1e5 / math.Round(1e5*order), at
}

// checkConvex checks that ψ is convex and has no corner, which would put mass on a curve. It notes jumps of ψ″.
func (g *written) checkConvex() error {
	if s, found := g.negative(2); found {
		return fmt.Errorf("not a generator: ψ must be convex, but is not at t = %.6g", math.Exp(s))
	}
	corner := func(s float64) error {
		return fmt.Errorf("ψ has a corner at t = %.6g, so the copula has no density", math.Exp(s))
	}
	if g.limits.far <= -1 {
		return corner(g.limits.logZero)
	}
	for _, s := range g.innerKinks() {
		jumps := func(k int) bool { return math.Abs(g.slopes[k].Log(s+1e-12)-g.slopes[k].Log(s-1e-12)) > 1e-7 }
		if jumps(1) {
			return corner(s)
		}
		g.limits.kinked = g.limits.kinked || jumps(2)
	}
	return nil
}

// innerKinks returns the values of ln t, before the zero of ψ, at which the formula changes.
func (g *written) innerKinks() (kinks []float64) {
	for _, s := range g.line.Kinks() {
		if !(g.limits.far < 0 && s > g.limits.logZero-1e-9) {
			kinks = append(kinks, s)
		}
	}
	return kinks
}

// negative looks for a point where slopes[k] is negative by more than its rounding, for which the bounds
// on a tiny interval stand. The formula is smooth on each panel, so no dip hides between the points.
func (g *written) negative(k int) (s float64, found bool) {
	const points, tiny = 32, 1e-12
	for _, ends := range g.line.Panels {
		for i := range points {
			s = ends[0] + (ends[1]-ends[0])*(float64(i)+0.5)/points
			if g.slopes[k].Value(s, 0).Sign() >= 0 {
				continue
			}
			margin := tiny * (1 + math.Abs(s))
			e := g.slopes[k].Enclose(symbolic.Box{{s - margin, s + margin}})
			if e.Hi.Less(e.Lo.Mul(wide.Of(0.5))) && e.Hi.Sign() < 0 && !g.rounding(k, s) {
				return s, true
			}
		}
	}
	return 0, false
}

// rounding reports whether slopes[k] at s is no more than the rounding error of its neighbours in order.
func (g *written) rounding(k int, s float64) bool {
	lower := g.slopes[k-1].Value(s, 0).Abs().Add(g.slopes[1].Value(s, 0).Abs())
	return s < 0 && g.slopes[k].Value(s, 0).Abs().Less(lower.Mul(wide.Of(1e-12)))
}

func (g *written) fourMonotone() marginal.Truth {
	_, third := g.negative(3)
	_, fourth := g.negative(4)
	switch {
	case third || fourth || g.limits.kinked || g.limits.far < -1.0/3:
		return marginal.No
	case g.innerKinks() != nil:
		return marginal.Unknown
	}
	return marginal.Yes
}
