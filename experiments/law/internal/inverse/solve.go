package inverse

import "math"

// Solve returns the zero of an increasing function between lo and hi, by Newton's method from x. It bisects
// whenever a step leaves the bracket or fails to halve the last, so it ends for any function.
func Solve(lo, hi, x float64, f func(x float64) (value, slope float64)) float64 {
	const (
		converged = 1e-9 // of the value; the error after one more step is about its square
		most      = 200  // a bisection halves the count of numbers in the bracket, of which there are 2⁶⁴
	)
	last := math.Inf(1)
	for i := range most {
		value, slope := f(x)
		if value < 0 {
			lo = x
		} else {
			hi = x
		}
		step := value / slope
		next := x - step
		switch inside := lo <= next && next <= hi; {
		case value == 0:
			return x
		case inside && math.Abs(value) < converged:
			return next
		case !inside || !(math.Abs(step) < last/2) || i > most/2:
			next = middle(lo, hi)
		}
		if next == lo || next == hi {
			return next
		}
		x, last = next, math.Abs(next-x)
	}
	return x
}

// middle halves a bracket, by its orders of magnitude if it spans many.
func middle(lo, hi float64) float64 {
	const wide = 1e3
	switch {
	case lo > 0 && hi > wide*lo:
		return math.Sqrt(lo) * math.Sqrt(hi)
	case hi < 0 && lo < wide*hi:
		return -math.Sqrt(-lo) * math.Sqrt(-hi)
	case lo <= 0 && hi >= 0 && hi-lo > wide:
		return math.Sinh((math.Asinh(lo) + math.Asinh(hi)) / 2)
	}
	return lo + (hi-lo)/2
}

// Excess returns what Solve needs to find a quantile at the signed tail t, from the two tails and the density at
// a point: the logarithm of that tail over |t|, with the sign that makes it increase, and its slope.
func Excess(t, below, above, density float64) (value, slope float64) {
	if t < 0 {
		return math.Log(below / -t), density / below
	}
	return -math.Log(above / t), density / above
}
