//go:build goexperiment.simd && go1.27

package vector

import "simd"

func wideAddSquares(sums []float64, weight float64, x []float64, mean, scale float64) {
	weights, means, scales := simd.BroadcastFloat64s(weight), all(mean), all(scale)
	for i, w := 0, weights.Len(); i+w <= len(x); i += w {
		v := means.Add(scales.Mul(load(x, i)))
		v.Store(x[i : i+w])
		load(sums, i).Add(weights.Mul(v.Mul(v))).Store(sums[i : i+w])
	}
	leave()
}
