package root

import "math"

// golden is the smaller part of a golden section.
const golden = 2 - math.Phi

// Minimize finds a local minimum of f between lo and hi, to an absolute tolerance, by parabolas
// safeguarded with golden sections (Brent 1973, chapter 5). It never calls f at an end; if the
// least value may be there, the Result's Lo or Hi is that end. The interval takes f as exact: an
// error ε in f blurs the minimum by about √(2ε/f″). With ErrNotANumber, X is the point at fault.
func Minimize(lo, hi, tolerance float64, f func(x float64) float64) (Result, error) {
	x := lo + float64(golden*(hi-lo))
	best := sample{x, f(x)}
	if math.IsNaN(best.y) {
		return best.within(lo, hi), ErrNotANumber
	}
	second, third := best, best
	var step, stepBefore float64
	for range maxIterations {
		least := 2*epsilon*math.Abs(best.x) + tolerance/2
		farther := hi - best.x
		if best.x-lo > farther {
			farther = lo - best.x
		}
		if math.Abs(farther) <= 2*least {
			return best.within(lo, hi), nil
		}
		trial := toVertex(best, second, third)
		switch x = best.x + trial; {
		case !(lo < x && x < hi && math.Abs(trial) < math.Abs(stepBefore)/2 && math.Abs(stepBefore) > least):
			step, stepBefore = float64(golden*farther), farther
		case min(x-lo, hi-x) < 2*least:
			step, stepBefore = math.Copysign(least, farther), step
		default:
			step, stepBefore = trial, step
		}
		x = best.x + math.Copysign(max(math.Abs(step), least), step)
		next := sample{x, f(x)}
		if math.IsNaN(next.y) {
			return next.within(lo, hi), ErrNotANumber
		}
		if next.y <= best.y {
			best, next = next, best
		}
		if next.x < best.x {
			lo = next.x
		} else {
			hi = next.x
		}
		switch {
		case next.y <= second.y || second == best:
			second, third = next, second
		case next.y <= third.y || third == best || third == second:
			third = next
		}
	}
	return best.within(lo, hi), ErrNoConvergence
}

// toVertex returns the step from a to the vertex of the parabola through the samples.
func toVertex(a, b, c sample) float64 {
	r, q := float64((a.x-b.x)*(a.y-c.y)), float64((a.x-c.x)*(a.y-b.y))
	return (float64((a.x-c.x)*q) - float64((a.x-b.x)*r)) / (2 * (r - q))
}
