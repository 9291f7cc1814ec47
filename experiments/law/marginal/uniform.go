package marginal

import "math"

// Uniform is the uniform law on [−1, 1].
type Uniform struct{}

var uniform = plain("uniform", "uniform on [−1, 1]", Uniform{})

func (Uniform) String() string { return "uniform" }

// Density implements Marginal.
func (Uniform) Density(x float64) float64 {
	if math.Abs(x) > 1 {
		return 0
	}
	return 0.5
}

// CDF implements Marginal.
func (Uniform) CDF(x float64) (below, above float64) { return mirror(x, max(1-math.Abs(x), 0)/2) }

// Quantile implements Marginal.
func (Uniform) Quantile(t float64) float64 { return math.Copysign(1, t) - (t + t) }

// Quantiles implements Marginal.
func (u Uniform) Quantiles(dst, t []float64) {
	for i, tail := range t {
		dst[i] = u.Quantile(tail)
	}
}

// Shape implements Marginal.
func (Uniform) Shape() Shape {
	s := standard(Uniform{}, Light, 1.0/3)
	s.Min, s.Max, s.Kinks, s.Positive, s.Continuous = -1, 1, []float64{-1, 1}, No, No
	return s
}
