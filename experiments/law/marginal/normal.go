package marginal

import (
	"math"
	"sync"

	"esrepro/experiments/num/vector"
)

// Normal is the standard normal law.
type Normal struct{}

var (
	normal      = plain("normal", "standard normal", Normal{})
	normalTable = symmetricTable(Normal{})
	normalShape = sync.OnceValue(func() Shape { return standard(Normal{}, Light, 1) })
)

const logRootTwoPi = 0.918938533204672741780329736406

func (Normal) String() string { return "normal" }

// Density implements Marginal.
func (Normal) Density(x float64) float64 { return math.Exp(-x*x/2) / (math.Sqrt2 * math.SqrtPi) }

// Densities is Density for a batch. The slices may be the same.
func (Normal) Densities(dst, x []float64) {
	dst = dst[:len(x)]
	for i, xi := range x {
		dst[i] = -xi*xi/2 - logRootTwoPi
	}
	vector.Exp(dst, dst)
}

// CDF implements Marginal.
func (Normal) CDF(x float64) (below, above float64) {
	if size := math.Abs(x); size < seriesReach {
		return mirror(x, normalSeries.at(size))
	}
	return mirror(x, normalTail(math.Abs(x)))
}

func normalTail(x float64) float64 { return math.Erfc(x/math.Sqrt2) / 2 }

var normalSeries = newTailSeries(0, normalTail, Normal{}.Density)

func (Normal) bell() bell {
	return bell{0, func(x float64) float64 { return float64(-0.5*float64(x*x)) - logRootTwoPi }}
}

// Quantile implements Marginal.
func (n Normal) Quantile(t float64) float64 { return n.bell().quantile(t) }

// TailAt inverts Quantile, and like it shares no numerics with CDF.
func (n Normal) TailAt(x float64) float64 { return n.bell().tailAt(x) }

// Quantiles implements Marginal.
func (Normal) Quantiles(dst, t []float64) { normalTable().Quantiles(dst, t) }

// Shape implements Marginal.
func (Normal) Shape() Shape { return normalShape() }
