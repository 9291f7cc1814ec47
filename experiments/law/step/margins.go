package step

import (
	"math"

	"esrepro/experiments/law/marginal"
)

// Margins returns the laws of X/scale[0] and Y/scale[1].
func Margins(law Law) (margins [2]marginal.Marginal, scale [2]float64) {
	switch l := law.(type) {
	case Joined:
		return [2]marginal.Marginal{l.X, l.Y}, [2]float64{1, 1}
	case Student:
		return [2]marginal.Marginal{marginal.Student(l), marginal.Student(l)}, [2]float64{1, 1}
	default:
		n := law.(Normal)
		return [2]marginal.Marginal{marginal.Normal{}, marginal.Normal{}}, [2]float64{math.Sqrt(n.C11), math.Sqrt(n.C22)}
	}
}

// Spread returns the width of the bulk of each coordinate, which unlike a standard deviation always
// exists: the power of two nearest to three quarters of its interquartile range.
func Spread(law Law) (x, y float64) {
	margins, scale := Margins(law)
	width := func(i int) float64 {
		quartiles := scale[i] * (margins[i].Quantile(0.25) - margins[i].Quantile(-0.25))
		_, exponent := math.Frexp(0.75 * quartiles / math.Sqrt2)
		return math.Ldexp(1, exponent)
	}
	return width(0), width(1)
}
