package random

import (
	"math"

	"esrepro/experiments/num/vector"
)

// ChiSquare returns a χ² draw with a whole number k ≥ 0 of degrees of freedom. From k = 2 that is
// twice a gamma draw by the method of Marsaglia and Tsang, at a cost that does not grow with k.
func (s *Stream) ChiSquare(k float64) float64 {
	switch k {
	case 0:
		return 0
	case 1:
		z := s.Normal()
		return z * z
	}
	d := k/2 - 1.0/3
	c := 1 / math.Sqrt(9*d)
	for {
		z := s.Normal()
		root := 1 + float64(c*z)
		if root <= 0 {
			continue
		}
		u, v, square := s.Uniform(), float64(root*root*root), float64(z*z)
		if u < 1-float64(0.0331*square*square) || vector.LogOf(u) < square/2+float64(d*(1-v+vector.LogOf(v))) {
			return 2 * d * v
		}
	}
}
