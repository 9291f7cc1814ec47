package root

import (
	"errors"
	"math"
)

// The ways in which a search fails.
var (
	ErrNoSignChange  = errors.New("the function has the same sign at both ends")
	ErrNotANumber    = errors.New("the function has no value at a point of the search")
	ErrNoConvergence = errors.New("the search did not converge")
)

// A Result is the best point that a search found, with an interval that holds the true one.
type Result struct {
	X, Value float64
	Lo, Hi   float64
}

// Error returns the distance from X to the farther end of the interval.
func (r Result) Error() float64 { return max(r.X-r.Lo, r.Hi-r.X) }

const (
	epsilon = 0x1p-52
	// maxIterations is several times what bisection needs to exhaust a float's 53 bits.
	maxIterations = 200
)

// Brent finds a zero of f between lo and hi, to an absolute tolerance, by interpolation safeguarded
// with bisection (Brent 1973, chapter 4). The zero may be a jump or a pole: Value tells. With
// ErrNotANumber, X is the point at fault.
func Brent(lo, hi, tolerance float64, f func(x float64) float64) (Result, error) {
	// The zero lies between best and opposite, and previous is the best of the last iteration.
	previous, best := sample{lo, f(lo)}, sample{hi, f(hi)}
	if math.IsNaN(previous.y) {
		return previous.within(lo, hi), ErrNotANumber
	}
	if sameSign(previous.y, best.y) {
		return best.within(lo, hi), ErrNoSignChange
	}
	opposite, step, stepBefore := previous, hi-lo, hi-lo
	for range maxIterations {
		if math.IsNaN(best.y) {
			return best.within(lo, hi), ErrNotANumber
		}
		if sameSign(best.y, opposite.y) {
			opposite, step, stepBefore = previous, best.x-previous.x, best.x-previous.x
		}
		if math.Abs(opposite.y) < math.Abs(best.y) {
			previous, best, opposite = best, opposite, best
		}
		least, half := 2*epsilon*math.Abs(best.x)+tolerance/2, (opposite.x-best.x)/2
		if best.y == 0 {
			return best.within(best.x, best.x), nil
		}
		if math.Abs(half) <= least {
			return best.within(best.x, opposite.x), nil
		}
		// A step must stay well inside the bracket, and be under half of the one before the last.
		trial := inverseInterpolation(previous, best, opposite)
		if share := trial / half; share >= 0 && share < 1.5 && math.Abs(trial) < math.Abs(stepBefore)/2 &&
			math.Abs(stepBefore) >= least && math.Abs(best.y) < math.Abs(previous.y) {
			step, stepBefore = trial, step
		} else {
			step, stepBefore = half, half
		}
		x := best.x + math.Copysign(max(math.Abs(step), least), half)
		previous, best = best, sample{x, f(x)}
	}
	return best.within(previous.x, opposite.x), ErrNoConvergence
}

// A sample is a point of a function's graph.
type sample struct{ x, y float64 }

func (s sample) within(a, b float64) Result { return Result{s.x, s.y, min(a, b), max(a, b)} }

func sameSign(a, b float64) bool { return a > 0 && b > 0 || a < 0 && b < 0 }

// inverseInterpolation returns the step from b to the value at y = 0 of the polynomial x(y) through
// the samples, which is the secant if a is c.
func inverseInterpolation(a, b, c sample) float64 {
	if a == c {
		return (a.x - b.x) * (b.y / (b.y - a.y))
	}
	return float64((a.x-b.x)*(b.y/(b.y-a.y))*(c.y/(c.y-a.y))) + float64((c.x-b.x)*(b.y/(b.y-c.y))*(a.y/(a.y-c.y)))
}
