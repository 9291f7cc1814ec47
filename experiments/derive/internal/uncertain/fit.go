package uncertain

import (
	"math"
	"slices"
)

// Mean returns the mean of some numbers.
func Mean(xs []Number) Number {
	return Linear(slices.Repeat([]float64{1 / float64(len(xs))}, len(xs)), xs)
}

// Sum returns the sum of some numbers.
func Sum(xs []Number) Number { return Linear(slices.Repeat([]float64{1}, len(xs)), xs) }

// Slope returns the slope of the least-squares line through some points, Σ(x − x̄)(y − ȳ)/Σ(x − x̄)². Its
// error is that of the points, however far they lie from a line.
func Slope(xs, ys []Number) Number {
	// Both sums are stationary in x̄ and ȳ, so to first order the errors of those do not count.
	x0, y0 := Number{Value: Mean(xs).Value}, Number{Value: Mean(ys).Value}
	products, squares := make([]Number, len(xs)), make([]Number, len(xs))
	for i := range xs {
		dx := xs[i].Minus(x0)
		products[i], squares[i] = Apply("*", dx, ys[i].Minus(y0)), Apply("*", dx, dx)
	}
	return Apply("/", Sum(products), Sum(squares))
}

// Place returns the x of the greatest y, or with sign −1 of the least. Its error reaches to every contender.
func Place(sign float64, xs []float64, ys []Number) Number {
	places := Contenders(sign, ys)
	x := Number{Value: xs[places[0]], Simulated: Sum(ys).Simulated}
	for _, i := range places {
		x.remainder = max(x.remainder, math.Abs(xs[i]-x.Value))
	}
	return x
}

// Crossing returns the first x at which y changes sign, by linear interpolation between points in the order of x.
// Its error includes that of the interpolation. It reports whether there is such an x.
func Crossing(xs []float64, ys []Number) (Number, bool) {
	first, _ := ys[0].Sign()
	after := slices.IndexFunc(ys, func(y Number) bool { return y.Value*float64(first) <= 0 })
	if after < 0 || len(ys) < 2 {
		return Number{}, false
	}
	if ys[after].Value == 0 && ys[after].Error() == 0 {
		return Number{Value: xs[after], Simulated: ys[after].Simulated}, true
	}
	after = max(after, 1)
	before := after - 1
	a, b, width := ys[before], ys[after], xs[after]-xs[before]
	share := Apply("/", a, a.Minus(b))
	x := Linear([]float64{width, 1}, []Number{share, {Value: xs[before]}})
	for i, y := range ys[:before] {
		if _, certain := y.Sign(); !certain { // it may have crossed here already
			return x.Widened(x.Value - xs[max(i-1, 0)]), true
		}
	}
	return x.Widened(interpolationError(xs, ys, before, x.Value)), true
}

// interpolationError estimates how far the root x of the chord after point i lies from the curve's. A parabola
// through the next point on either side moves it by f[a, b, c](x − a)(x − b)/f[a, b]. The error is twice the
// greater move, and the whole gap where a side has no next point.
func interpolationError(xs []float64, ys []Number, i int, x float64) float64 {
	gap := max(x-xs[i], xs[i+1]-x)
	if i == 0 || i+2 >= len(xs) {
		return gap
	}
	chord := func(i int) float64 { return (ys[i+1].Value - ys[i].Value) / (xs[i+1] - xs[i]) }
	bend := func(i int) float64 { return math.Abs(chord(i+1)-chord(i)) / (xs[i+2] - xs[i]) }
	return min(gap, 2*max(bend(i-1), bend(i))*(x-xs[i])*(xs[i+1]-x)/math.Abs(chord(i)))
}
