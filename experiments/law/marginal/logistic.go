package marginal

import (
	"math"

	"esrepro/experiments/num/vector"
)

// Logistic has the CDF 1/(1 + exp(−x)).
type Logistic struct{}

var (
	logistic      = plain("logistic", "CDF 1/(1 + exp(−x))", Logistic{})
	logisticTable = symmetricTable(Logistic{})
)

func (Logistic) String() string { return "logistic" }

// Density implements Marginal.
func (Logistic) Density(x float64) float64 {
	e := math.Exp(-math.Abs(x))
	return e / ((1 + e) * (1 + e))
}

// CDF implements Marginal.
func (Logistic) CDF(x float64) (below, above float64) { return mirror(x, 1/(1+math.Exp(math.Abs(x)))) }

// Quantile implements Marginal.
func (Logistic) Quantile(t float64) float64 {
	p := math.Abs(t)
	return math.Copysign(vector.Log1pOf((1-2*p)/p), t)
}

// Quantiles implements Marginal.
func (Logistic) Quantiles(dst, t []float64) { logisticTable().Quantiles(dst, t) }

// Shape implements Marginal.
func (Logistic) Shape() Shape {
	return standard(Logistic{}, exponentialTail, math.Pi*math.Pi/3)
}
