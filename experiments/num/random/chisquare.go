package random

import (
	"math"

	"esrepro/experiments/num/vector"
)

// ChiSquares fills dst with χ² draws that have a whole number k ≥ 0 of degrees of freedom. From k = 2 those are
// twice gamma draws by the method of Marsaglia and Tsang, at a cost that does not grow with k.
func (s *Stream) ChiSquares(dst []float64, k float64) {
	switch k {
	case 0:
		clear(dst)
		return
	case 1:
		s.Normals(dst)
		vector.Mul(dst, dst, dst)
		return
	}
	const tries = 64 // at a time
	var z, v, logV, logU [tries]float64
	d := k/2 - 1.0/3
	c := 1 / math.Sqrt(9*d)
	for kept := 0; kept < len(dst); {
		n := min(Padded(len(dst)-kept), tries)
		s.Normals(z[:n])
		s.Bits(s.scratch[:n])
		vector.LogUniforms(logU[:n], s.scratch[:n])
		for i := range n {
			root := 1 + float64(c*z[i])
			v[i] = root * root * root
		}
		vector.Log(logV[:n], v[:n]) // NaN below 0, which fails the test
		for i := 0; i < n && kept < len(dst); i++ {
			if dst[kept] = 2 * d * v[i]; logU[i] < float64(z[i]*z[i])/2+float64(d*(1-v[i]+logV[i])) {
				kept++
			}
		}
	}
}
