package search

import (
	"errors"
	"math"

	"esrepro/experiments/num/root"
)

// rootTolerance is the relative accuracy at which a root is good enough: a step more would only add digits
// that few exact values have.
const rootTolerance = 1e-10

// Root finds where the function changes sign. Among integers, that is the first at which it is 0 or has
// the sign of the upper end.
func Root(p Problem) Result {
	t := &trail{Problem: p}
	ends, ok := t.at(p.From, p.To)
	if !ok {
		return Result{Status: Stopped}
	}
	lo, hi := ends[0], ends[1]
	switch {
	case lo.isZero() && hi.isZero():
		return Result{Status: Flat}
	case lo.Y != 0 && hi.Y != 0 && (lo.Y < 0) == (hi.Y < 0):
		return Result{Status: NoSignChange}
	}
	rising := lo.Y < hi.Y
	outside := func(x float64) func(Point) bool {
		return func(p Point) bool { return !p.isZero() && (p.Y > 0) == (rising == (p.X > x)) }
	}
	if p.Integer {
		return t.integerRoot(lo, hi, outside)
	}
	// A value within its error of 0 is as good as any, and ends the search.
	found, err := root.Brent(p.From, p.To, p.tolerance(rootTolerance), t.function(func(p Point) float64 {
		if p.isZero() {
			return 0
		}
		return p.Y
	}))
	if errors.Is(err, root.ErrNotANumber) {
		return Result{Status: Stopped}
	}
	best := t.point(found.X)
	// At a root the values shrink with the bracket, at least as its cube root does.
	shrunk := math.Cbrt(found.Error() / (p.To - p.From))
	status := Found
	if !best.isZero() && math.Abs(best.Y) > 10*shrunk*max(math.Abs(lo.Y), math.Abs(hi.Y)) {
		status = Jump
	}
	// The sign shows where the function has moved by three times its error, along the nearest secant.
	distance, nearest := p.tolerance(rootTolerance), math.Inf(1)
	for _, q := range t.points {
		if gap := math.Abs(q.X - best.X); gap < nearest && !q.isZero() && gap > 0 {
			nearest, distance = gap, max(p.tolerance(rootTolerance), 3*best.Error*gap/math.Abs(q.Y))
		}
	}
	return t.enclose(best.X, distance, outside(best.X), status)
}

func (p Point) isZero() bool { return math.Abs(p.Y) <= p.Error }

// integerRoot bisects.
func (t *trail) integerRoot(lo, hi Point, outside func(x float64) func(Point) bool) Result {
	if lo.Y == 0 {
		hi = lo
	}
	for {
		x := math.Round(between(lo.X, hi.X, 0.5))
		if x <= lo.X || x >= hi.X {
			break
		}
		middle, ok := t.at(x)
		if !ok {
			return Result{Status: Stopped}
		}
		if middle[0].Y != 0 && (middle[0].Y < 0) == (lo.Y < 0) {
			lo = middle[0]
		} else {
			hi = middle[0]
		}
	}
	if doubt := func(p Point) bool { return p.isZero() && p.Error > 0 }; !doubt(lo) && !doubt(hi) {
		return Result{X: hi.X}
	}
	return t.enclose(hi.X, 1, outside(hi.X), Found)
}
