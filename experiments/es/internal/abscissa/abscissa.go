// Package abscissa chooses the points of curves, so that simulated and exact values meet in one row.
package abscissa

import "math"

// Distances returns 4, 5, 6 and 7 times each power of two, from about lo up to hi, where lo > 0. They are
// edges of the bins of estimate.Octaves.
func Distances(lo, hi float64) (points []float64) {
	_, exponent := math.Frexp(lo)
	for i := 0; ; i++ {
		d := math.Ldexp(float64(4+i%4), exponent-3+i/4)
		if !(d <= min(hi, math.MaxFloat64)) {
			return points
		}
		points = append(points, d)
	}
}

// Generations returns 0, 1, …, 16, then eight times in each octave, and the last.
func Generations(last int) (points []float64) {
	for t, stride := 0, 1; t < last; t += stride {
		points = append(points, float64(t))
		if t == 16*stride {
			stride *= 2
		}
	}
	return append(points, float64(last))
}

// Even returns 64 to 128 multiples of a power of two, from 0 up to end.
func Even(end float64) (points []float64) {
	_, exponent := math.Frexp(end)
	for i := range 128 {
		if d := math.Ldexp(float64(i), exponent-7); d <= end {
			points = append(points, d)
		}
	}
	return points
}
