package collocation

import (
	"math"
	"slices"

	"esrepro/experiments/es/exact/internal/gauss"
	"esrepro/experiments/es/exact/internal/transition"
	"esrepro/experiments/model"
)

// A level is one of a series of discretisations. Every part of it is finer than in the one before.
type level int

const levels level = 6

// gain is the factor by which the tolerance falls from one level to the next.
const gain = 30

// tolerance is the error of interpolation allowed on one span. That of an average is far smaller, since
// Gauss's rule has twice the degree of the interpolant.
func (l level) tolerance() float64 { return 1e-5 * math.Pow(gain, -float64(l)) }

// stretch is the width of the innermost spans, in units. Its ratio is no power of the ladders' 2 or 3.
func (l level) stretch() float64 { return 2.2 * math.Pow(0.89, float64(l)) }

// degree is that of the mesh, whose basis must fit a vector.Block. An odd one blurs the density on wide panels.
func (l level) degree() int { return min(8+2*int(l), gauss.Order-1) }

// demand returns what any table of the level needs.
func (l level) demand() transition.Demand {
	const dropped = 2e-6 // of the tolerance; what is dropped does not cancel
	return transition.Demand{
		Tolerance: l.tolerance(), Negligible: dropped * l.tolerance(), Power: 1, Stretch: l.stretch(),
		Beyond: func(float64) float64 { return 1 },
	}
}

// farthest bounds the cutoffs, since their number costs work and their distance precision.
func (l level) farthest() float64 { return 1e6 * math.Pow(100, float64(l)) }

// cutoffs returns the rungs at which to cut off a tail, for an average that converges as
// cutoff^−exponent once the cutoff is past some units. They reach at most some factor farther.
func (l level) cutoffs(past, exponent, farthest float64) []int {
	const (
		apart = 2
		// The error at the last cutoff is about the tolerance to this power; extrapolation gains the rest.
		unextrapolated = 0.65
		// An earlier cutoff than the last two must be this many times past, or its error is no power law yet.
		wellPast = 10
	)
	exponent = min(exponent, 2*transition.LightestIndex)
	far := min(math.Pow(l.tolerance(), -unextrapolated/exponent), farthest)
	last := transition.RungAbove(past) + max(transition.RungAbove(far), 2+int(l))
	cutoffs := []int{last - 3*apart, last - 2*apart, last - apart, last}
	return slices.DeleteFunc(cutoffs, func(k int) bool { return k < last-apart && transition.Rung(k) < wellPast*past })
}

// extrapolate returns the limit of values that are a polynomial in cutoff^−exponent.
func extrapolate(cutoffs []int, exponent float64, value func(i int) float64) (limit float64) {
	for i, k := range cutoffs {
		weight := 1.0
		for _, other := range cutoffs {
			if other != k {
				weight /= 1 - math.Pow(transition.Rung(other)/transition.Rung(k), exponent)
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
	floor  float64 // a relative error of which the last level has other evidence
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

// errEst estimates the relative error, on the safe side. The last change is about the error of the level
// before, but two levels can agree by chance. So an earlier change counts too, or else those of other series.
func (s *series) errEst() float64 {
	const rounding, safety = 1e-11, 3
	if len(s.values) == 2 {
		return max(safety*s.change(1), s.floor) + rounding
	}
	return max(safety*s.change(1), s.change(2)/gain, s.floor) + rounding
}

// quantity returns the last value with its error, unless that is too large to be of use.
func (s *series) quantity() model.Quantity {
	if !(s.errEst() < useless) {
		return model.Missing("", outOfReach)
	}
	return model.Quantity{Value: s.value(), Error: s.errEst() * s.size()}
}

const (
	target     = 3e-8 // the relative error at which refinement stops
	useless    = 0.02 // and that from which a value is withheld
	outOfReach = "no exact value: the quadrature does not converge within its limit of work"
)

// settled reports whether there is no need to refine the series further.
func settled(all ...*series) bool {
	return !slices.ContainsFunc(all, func(s *series) bool { return len(s.values) < 2 || s.errEst() > target })
}

// sharedFloor returns a floor for the errors of one level: a multiple of the probability that it lost, and the
// largest change in some series, which do not all agree by chance at once.
func sharedFloor(defect float64, all ...*series) float64 {
	const lever = 10 // lost mass lies some units out
	floor := lever * defect
	for _, s := range all {
		if change := s.change(1); change > floor && len(s.values) == 2 {
			floor = change
		}
	}
	return floor
}

// refine calls solve on successive levels until it reports that it is done, or the work allowed
// would not cover another. A level that runs out of work must add nothing.
// A series whose first two levels leave it rough is allowed more.
func (p *problem) refine(allowed int, watched *series, solve func(level) (done bool)) {
	const (
		essential = 2 // without so many levels there is no estimate of the error, so they get more
		overdraft = 2 // times the work allowed, for each
		rough     = 1e-4
		growth    = 2 // of the work, from one level to the next
	)
	start := p.Work
	for n := range levels {
		if p.Budget = start + allowed; n < essential {
			p.Budget = start + overdraft*int(n+1)*allowed
		}
		before := p.Work
		if p.ctx.Err() != nil || solve(p.firstLevel+n) || p.Exhausted() {
			return
		}
		if n+1 == essential && watched.errEst() > rough {
			allowed *= overdraft
		}
		if n+1 >= essential && p.Work+growth*(p.Work-before) > start+allowed {
			return
		}
	}
}
