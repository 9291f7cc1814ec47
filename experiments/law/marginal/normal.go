package marginal

import (
	"math"

	"esrepro/experiments/num/vector"
)

// Normal is the standard normal law.
type Normal struct{}

var (
	normal      = plain("normal", "standard normal", Normal{})
	normalTable = symmetricTable(Normal{})
)

const logRootTwoPi = 0.918938533204672741780329736406

func (Normal) String() string { return "normal" }

// Density implements Marginal.
func (Normal) Density(x float64) float64 { return math.Exp(-x*x/2) / (math.Sqrt2 * math.SqrtPi) }

// Densities is Density for a batch. The slices may be the same.
func (Normal) Densities(dst, x []float64) {
	const leastExponent = -746 // where exp reaches 0
	dst = dst[:len(x)]
	for i, xi := range x {
		dst[i] = max(-xi*xi/2-logRootTwoPi, leastExponent)
	}
	vector.Exp(dst, dst)
}

// CDF implements Marginal.
func (Normal) CDF(x float64) (below, above float64) {
	const rounder = 0x1.8p52 // adding it leaves the nearest whole number in the low bits
	size := math.Abs(x)
	if !(size < tailReach) {
		return mirror(x, normalTail(size))
	}
	shifted := size*tailSteps + rounder
	c, h := &tailSeries[uint16(math.Float64bits(shifted))], size-(shifted-rounder)/tailSteps
	hh := h * h // Estrin's scheme
	return mirror(x, c[0]+(c[1]*h+hh*(c[2]+c[3]*h)+hh*hh*(c[4]+c[5]*h+hh*(c[6]+c[7]*h))))
}

func normalTail(x float64) float64 { return math.Erfc(x/math.Sqrt2) / 2 }

// The solver asks for so many values of the CDF that Taylor series about the multiples of 1/tailSteps serve it.
// Up to tailReach, what they omit is less than the rounding of x costs Erfc.
const tailSteps, tailReach = 64, 8

// The k-th derivative of the tail is (−1)ᵏ Heₖ₋₁(x) φ(x), with Hermite's polynomials.
var tailSeries = func() (series [tailSteps*tailReach + 1][8]float64) {
	for i := range series {
		x := float64(i) / tailSteps
		series[i][0] = normalTail(x)
		factor, hermite, before := Normal{}.Density(x), 1.0, 0.0
		for k := 1; k < len(series[i]); k++ {
			factor /= -float64(k)
			series[i][k] = factor * hermite
			hermite, before = x*hermite-float64(k-1)*before, hermite
		}
	}
	return series
}()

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
func (Normal) Shape() Shape { return standard(Normal{}, Light, 1) }
