package root

import "math"

// Newton finds the zero of an increasing function between lo and hi, starting at x, and bisects
// when a step would leave the bracket. It returns the last point at which it called f, with
// ErrNoConvergence unless f said that it was done or the steps fell below rounding.
func Newton(lo, hi, x float64, f func(x float64) (value, slope float64, done bool)) (float64, error) {
	for i := 0; ; i++ {
		value, slope, done := f(x)
		if value < 0 {
			lo = x
		} else {
			hi = x
		}
		next := x - value/slope
		// The second half of the iterations only bisects, in case the slopes mislead.
		if inside := lo < next && next < hi; !inside || i > maxIterations/2 {
			next = (lo + hi) / 2
		}
		switch {
		case done || next == x && !math.IsNaN(value):
			return x, nil
		case i == maxIterations:
			return x, ErrNoConvergence
		}
		x = next
	}
}
