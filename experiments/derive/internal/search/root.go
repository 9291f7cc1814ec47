package search

import (
	"math"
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
	best, other, ok := t.brentRoot(lo, hi)
	if !ok {
		return Result{Status: Stopped}
	}
	// At a root the values shrink with the bracket, at least as its cube root does.
	shrunk := math.Cbrt(math.Abs(other.X-best.X) / (p.To - p.From))
	status := Found
	if !best.isZero() && math.Abs(best.Y) > 10*shrunk*max(math.Abs(lo.Y), math.Abs(hi.Y)) {
		status = Jump
	}
	distance := p.tolerance(rootTolerance, best.X)
	if slope := math.Abs((other.Y - best.Y) / (other.X - best.X)); slope > 0 {
		distance = max(distance, 3*best.Error/slope)
	}
	err, ok := t.enclose(best.X, distance, outside(best.X))
	if !ok {
		return Result{Status: Stopped}
	}
	return Result{best.X, err, status}
}

func (p Point) isZero() bool { return math.Abs(p.Y) <= p.Error }

// brentRoot narrows a bracket by inverse quadratic interpolation, and bisects where that is slow (Brent 1973,
// chapter 4). It returns the end that is nearer to 0, and the other.
func (t *trail) brentRoot(a, b Point) (best, other Point, ok bool) {
	best, other = b, a
	last := a
	step := b.X - a.X
	earlier := step
	for range maxSteps {
		if math.Abs(other.Y) < math.Abs(best.Y) {
			last, best, other = best, other, best
		}
		tolerance, half := t.tolerance(rootTolerance, best.X), (other.X-best.X)/2
		if best.isZero() || math.Abs(half) <= tolerance {
			break
		}
		guess := interpolate(last, best, other) - best.X
		if share := guess / half; share >= 0 && share < 1.5 && math.Abs(guess) < math.Abs(earlier)/2 {
			earlier, step = step, guess
		} else {
			earlier, step = half, half
		}
		next, ok := t.at(best.X + math.Copysign(max(math.Abs(step), tolerance), half))
		if !ok {
			return best, other, false
		}
		if last, best = best, next[0]; (best.Y < 0) == (other.Y < 0) {
			other, step = last, best.X-last.X
			earlier = step
		}
	}
	return best, other, true
}

// interpolate returns the x at y = 0 of the parabola x(y) through three points, or of the line through two.
func interpolate(a, b, c Point) float64 {
	slope := (a.X - b.X) / (a.Y - b.Y)
	x := b.X - float64(slope*b.Y)
	if a.Y != c.Y && b.Y != c.Y {
		x += float64(((c.X-a.X)/(c.Y-a.Y) - slope) / (c.Y - b.Y) * a.Y * b.Y)
	}
	return x
}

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
	err, ok := t.enclose(hi.X, 1, outside(hi.X))
	if !ok {
		return Result{Status: Stopped}
	}
	return Result{X: hi.X, Error: err}
}
