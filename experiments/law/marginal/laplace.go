package marginal

import (
	"math"

	"esrepro/experiments/num/vector"
)

// Laplace has the density exp(−|x|)/2.
type Laplace struct{}

var (
	laplace      = plain("laplace", "density exp(−|x|)/2", Laplace{})
	laplaceTable = symmetricTable(Laplace{})
)

func (Laplace) String() string { return "Laplace" }

// Density implements Marginal.
func (Laplace) Density(x float64) float64 { return math.Exp(-math.Abs(x)) / 2 }

// CDF implements Marginal.
func (Laplace) CDF(x float64) (below, above float64) { return mirror(x, math.Exp(-math.Abs(x))/2) }

// Quantile implements Marginal.
func (Laplace) Quantile(t float64) float64 { return math.Copysign(vector.LogOf(2*math.Abs(t)), t) }

// Quantiles implements Marginal.
func (Laplace) Quantiles(dst, t []float64) { laplaceTable().Quantiles(dst, t) }

// Shape implements Marginal.
func (Laplace) Shape() Shape {
	s := standard(Laplace{}, exponentialTail, 2)
	s.Kinks = []float64{0}
	return s
}
