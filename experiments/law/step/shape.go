package step

import (
	"math"

	"esrepro/experiments/law/marginal"
)

// Shape describes the bulk of a law.
type Shape struct {
	// X and Y describe the margins. The Kinks of X hold every x at which h(·, y) may fail to be analytic
	// for a whole range of y, and likewise those of Y. Section.Kinks also has those along curves.
	X, Y marginal.Shape
	// Correlation joins X.Scale and Y.Scale to a scale matrix. It is 0 unless the law is Elliptical.
	Correlation float64
	// Elliptical says that the law is a linear image of a spherical one, about X.Centre and Y.Centre.
	Elliptical bool
	// Linear says that E[Y | X = x] is known to be Y.Mean + Slope·(x − X.Centre), where it exists.
	Linear bool
	Slope  float64

	Positive, Continuous marginal.Truth // of h, on the whole plane
	Cost                 int            // roughly the nanoseconds of one density or conditional CDF
	SectionCost          int            // and what First and Given add to that at a new x
}

// Centre returns a typical value of aX + bY.
func (s Shape) Centre(a, b float64) float64 { return a*s.X.Centre + b*s.Y.Centre }

// Scale returns the order of the spread of aX + bY: its standard deviation, if the law is normal.
func (s Shape) Scale(a, b float64) float64 {
	a, b, r := a*s.X.Scale, b*s.Y.Scale, s.Correlation
	return math.Hypot(a+r*b, b*math.Sqrt((1-r)*(1+r)))
}

// Spread returns the width of the bulk of each coordinate, which unlike a standard deviation always
// exists: the power of two nearest to three quarters of its interquartile range.
func Spread(law Law) (x, y float64) {
	width := func(s marginal.Shape) float64 {
		_, exponent := math.Frexp(0.75 * s.Interquartile / math.Sqrt2)
		return math.Ldexp(1, exponent)
	}
	s := law.Shape()
	return width(s.X), width(s.Y)
}

// Middle returns the centre of each coordinate in whole spreads, which is 0 for a law that is roughly centred.
func Middle(law Law) (x, y float64) {
	x, y = Spread(law)
	s := law.Shape()
	return x*math.Round(s.X.Centre/x) + 0, y*math.Round(s.Y.Centre/y) + 0
}
