package collocation

import (
	"math"
	"slices"

	"esrepro/experiments/model"
)

// A level is one of a series of discretisations. Every part of it is finer than in the one before.
type level int

const levels level = 6

func (l level) tolerance() float64 { return 3e-5 * math.Pow(30, -float64(l)) }
func (l level) stretch() float64   { return 1.45 * math.Pow(0.89, float64(l)) }
func (l level) degree() int        { return 7 + 3*int(l)/2 }

// cutoffs returns the rungs at which to cut off a tail, for an average that converges as
// cutoff^−exponent once the cutoff is past some units.
func (l level) cutoffs(past, exponent float64) []int {
	const apart = 2
	far := min(math.Pow(l.tolerance(), -0.65/exponent), math.Pow(100, 3+float64(l)))
	last := rungAbove(past) + max(rungAbove(far), 2+int(l))
	cutoffs := []int{last - 3*apart, last - 2*apart, last - apart, last}
	return slices.DeleteFunc(cutoffs, func(k int) bool { return k < last-apart && rung(k) < 10*past })
}

// extrapolate returns the limit of values that are a polynomial in cutoff^−exponent.
func extrapolate(cutoffs []int, exponent float64, value func(i int) float64) (limit float64) {
	for i, k := range cutoffs {
		weight := 1.0
		for _, other := range cutoffs {
			if other != k {
				weight /= 1 - math.Pow(rung(other)/rung(k), exponent)
			}
		}
		limit += weight * value(i)
	}
	return limit
}

// A series holds the values of one number at successive levels.
type series struct {
	values []float64
	unit   float64 // the size against which its error counts as small
}

func (s *series) add(v float64) { s.values = append(s.values, v) }

func (s *series) value() float64 {
	if len(s.values) == 0 {
		return model.None
	}
	return s.values[len(s.values)-1]
}

func (s *series) size() float64 { return max(s.unit, math.Abs(s.value())) }

// change returns the relative change at the k-th last refinement, or NaN if there was none.
func (s *series) change(k int) float64 {
	i := len(s.values) - k
	if i < 1 {
		return model.None
	}
	return math.Abs(s.values[i]-s.values[i-1]) / s.size()
}

// doubt returns a bound on the relative error. Two levels can agree by chance, so a fraction of
// the change before counts too.
func (s *series) doubt() float64 {
	const rounding = 1e-11
	if len(s.values) == 2 {
		return 10*s.change(1) + rounding
	}
	return max(3*s.change(1), s.change(2)/30) + rounding
}

// settled reports whether there is no need to refine the series further.
func settled(all ...*series) bool {
	const target = 3e-8
	return !slices.ContainsFunc(all, func(s *series) bool { return len(s.values) < 3 || s.doubt() > target })
}

// quantity returns the last value with its error, unless that is too large to be of use.
func (s *series) quantity(name string) model.Quantity {
	if !(s.doubt() < useless) {
		return model.Missing(name, outOfReach)
	}
	return model.Quantity{Name: name, Value: s.value(), Error: s.doubt() * s.size()}
}

const (
	useless    = 0.02 // the relative error from which a value is withheld
	outOfReach = "no exact value: the quadrature does not converge within its limit of work"
)

// refine calls solve on successive levels until it reports that it is done, or the work allowed
// would not cover another. A level that runs out of work must add nothing.
func (p *problem) refine(allowed int, solve func(level) (done bool)) {
	start := p.work
	for l := range levels {
		p.budget = start + allowed
		if l < 3 { // without these there is no sound estimate of the error
			p.budget += 2 * allowed
		}
		before := p.work
		if p.ctx.Err() != nil || solve(l) || p.exhausted() || l >= 2 && p.work+2*(p.work-before) > start+allowed {
			return
		}
	}
}
