package marginal

import (
	"math"

	"esrepro/experiments/num/vector"
)

// Cauchy has the density 1/(π(1 + x²)).
type Cauchy struct{}

var (
	cauchy      = plain("cauchy", "density 1/(π(1 + x²))", Cauchy{})
	cauchyTable = symmetricTable(Cauchy{})
)

func (Cauchy) String() string { return "Cauchy" }

// Density implements Marginal.
func (Cauchy) Density(x float64) float64 { return 1 / (math.Pi * (1 + x*x)) }

// CDF implements Marginal.
func (Cauchy) CDF(x float64) (below, above float64) {
	return mirror(x, math.Atan2(1, math.Abs(x))/math.Pi)
}

// Quantile implements Marginal.
func (Cauchy) Quantile(t float64) float64 {
	p := math.Abs(t)
	sin, _ := vector.SinCos(float64(math.Pi * p))
	cos, _ := vector.SinCos(float64(math.Pi * (0.5 - p)))
	return math.Copysign(min(cos/sin, largest), t)
}

// Quantiles implements Marginal.
func (Cauchy) Quantiles(dst, t []float64) { cauchyTable().Quantiles(dst, t) }

// Shape implements Marginal.
func (Cauchy) Shape() Shape {
	return Student{1}.Shape()
}
