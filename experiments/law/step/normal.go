package step

import (
	"fmt"
	"math"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// Normal is N(0, C).
type Normal struct{ C11, C12, C22 float64 }

// Standard is N(0, I).
var Standard = Normal{C11: 1, C22: 1}

func (n Normal) String() string {
	if n == Standard {
		return "normal"
	}
	return "normal" + n.matrix()
}

// matrix describes C, after the name of a law.
func (n Normal) matrix() string {
	return fmt.Sprintf(", C = [%.6g, %.6g; %.6g, %.6g]", n.C11, n.C12, n.C12, n.C22)
}

// Regression returns the standard deviation of X, the slope of E[Y | X = x], and the standard
// deviation of Y given X.
func (n Normal) Regression() (spread, slope, residual float64) {
	slope = n.C12 / n.C11
	return math.Sqrt(n.C11), slope, math.Sqrt(n.C22 - float64(slope*n.C12))
}

// Transform implements Law.
func (n Normal) Transform(u, v, x, y []float64) {
	marginal.Normal{}.Quantiles(x, u)
	marginal.Normal{}.Quantiles(y, v)
	n.correlate(x[:len(u)], y)
}

// Sample implements Law.
func (n Normal) Sample(s *random.Stream, x, y []float64) {
	s.Normals(x)
	s.Normals(y)
	n.correlate(x, y)
}

// correlate gives standard normal steps the covariance C.
func (n Normal) correlate(x, y []float64) {
	if n == Standard {
		return
	}
	spread, slope, residual := n.Regression()
	y = y[:len(x)]
	for i := range x {
		x[i] *= spread
		y[i] = float64(slope*x[i]) + float64(residual*y[i])
	}
}

// Density implements Law.
func (n Normal) Density(x, y float64) float64 {
	spread, slope, residual := n.Regression()
	a, b := x/spread, (y-slope*x)/residual
	return math.Exp(-(a*a+b*b)/2) / (2 * math.Pi * spread * residual)
}

// First implements Law.
func (n Normal) First(x float64) (density, below, above float64) {
	spread := math.Sqrt(n.C11)
	below, above = marginal.Normal{}.CDF(x / spread)
	return marginal.Normal{}.Density(x/spread) / spread, below, above
}

// Conditional implements Law.
func (n Normal) Conditional(x, y float64) float64 {
	_, slope, residual := n.Regression()
	below, _ := marginal.Normal{}.CDF((y - slope*x) / residual)
	return below
}

// Bounds implements Law.
func (n Normal) Bounds(u0, u1 float64, v, lo, hi []float64) { atEnds(n, u0, u1, v, lo, hi) }

// Given implements Law.
func (n Normal) Given(x float64) Section {
	spread, slope, residual := n.Regression()
	return normalSection{slope * x, residual, marginal.Normal{}.Density(x/spread) / (spread * residual)}
}

// A normalSection has the mean and the deviation of Y given x, and h₁(x) over that deviation.
type normalSection struct{ mean, deviation, factor float64 }

func (s normalSection) Densities(dst, y []float64) {
	dst = dst[:len(y)]
	curvature := -0.5 / (s.deviation * s.deviation)
	for i := range y {
		gap := y[i] - s.mean
		dst[i] = curvature * gap * gap
	}
	vector.Exp(dst, dst)
	vector.Scale(dst, s.factor/(math.Sqrt2*math.SqrtPi), dst)
}

func (s normalSection) Below(y float64) float64 {
	const roundsToOne = 8.3
	z := (y - s.mean) / s.deviation
	if z > roundsToOne {
		return 1
	}
	below, _ := marginal.Normal{}.CDF(z)
	return below
}

func (normalSection) Kinks() []float64 { return nil }

// Shape implements Law.
func (n Normal) Shape() Shape { return n.elliptical(marginal.Normal{}.Shape(), 40) }

// elliptical returns the shape of a spherical law with that margin, given the scale matrix C.
func (n Normal) elliptical(margin marginal.Shape, cost int) Shape {
	x, y := math.Sqrt(n.C11), math.Sqrt(n.C22)
	return Shape{
		X: margin.Affine(0, x), Y: margin.Affine(0, y), Correlation: n.C12 / x / y, Elliptical: true,
		Linear: true, Slope: n.C12 / n.C11, Positive: marginal.Yes, Continuous: marginal.Yes, Cost: cost,
	}
}

// Tail implements Law.
func (Normal) Tail(_, _, _ float64) marginal.Tail { return marginal.Light }

// AsNormal returns a law as N(0, C), if it has that form.
func AsNormal(law Law) (Normal, bool) {
	n, ok := law.(Normal)
	return n, ok
}
