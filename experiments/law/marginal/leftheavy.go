package marginal

import (
	"math"
	"sync"

	"esrepro/experiments/law/internal/inverse"
)

// LeftHeavy has the density K(1 + x²/3)⁻² for x < 0 and K exp(−x²/2) otherwise: the left half of
// Student's t(3) and the right half of the normal law, weighted to meet at 0.
type LeftHeavy struct{}

var leftHeavy = plain("left-heavy", "Student's t(3) on the left and normal on the right", LeftHeavy{})

const (
	rootThree = 1.732050807568877293527446341506
	leftArea  = math.Pi * rootThree / 4
	rightArea = math.SqrtPi / math.Sqrt2
	peak      = 1 / (leftArea + rightArea) // K
	leftMass  = peak * leftArea
	rightMass = peak * rightArea
)

var (
	heavyHalf = Student{3}

	// splicedTable has the two halves with equal weights, so that the kink falls between its pieces.
	splicedTable = sync.OnceValue(func() *inverse.Curve {
		return inverse.Spliced(heavyHalf.table(), normalTable(), splicedQuantile)
	})
)

func splicedQuantile(t float64) float64 {
	if t < 0 {
		return heavyHalf.Quantile(t)
	}
	return Normal{}.Quantile(t)
}

// evenOut turns a signed tail of LeftHeavy into that of the equally weighted halves.
func evenOut(t float64) float64 {
	if t > rightMass {
		t--
	}
	return t * [2]float64{0.5 / rightMass, 0.5 / leftMass}[math.Float64bits(t)>>63]
}

func (LeftHeavy) String() string { return "left-heavy" }

// Density implements Marginal.
func (LeftHeavy) Density(x float64) float64 {
	if x < 0 {
		return peak / ((1 + x*x/3) * (1 + x*x/3))
	}
	return peak * math.Exp(-x*x/2)
}

// CDF implements Marginal.
func (LeftHeavy) CDF(x float64) (below, above float64) {
	if x < 0 {
		below, _ = heavyHalf.CDF(x)
		return 2 * leftMass * below, 1 - 2*leftMass*below
	}
	_, above = Normal{}.CDF(x)
	return 1 - 2*rightMass*above, 2 * rightMass * above
}

// Quantile implements Marginal.
func (LeftHeavy) Quantile(t float64) float64 { return splicedQuantile(evenOut(t)) }

// Quantiles implements Marginal.
func (LeftHeavy) Quantiles(dst, t []float64) {
	dst = dst[:len(t)]
	for i, tail := range t {
		dst[i] = evenOut(tail)
	}
	splicedTable().Quantiles(dst, dst)
}

// Shape implements Marginal.
func (LeftHeavy) Shape() Shape {
	const mean = -peak / 2
	s := standard(LeftHeavy{}, Light, 3*leftMass+rightMass-mean*mean)
	s.Left, s.Mean, s.Kinks = Tail{Index: heavyHalf.Nu}, mean, []float64{0}
	return s
}
