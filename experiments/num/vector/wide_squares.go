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

func wideWindow(dst, x []float64, a, b, lo, hi, outside float64) {
	av, bv, least, most, otherwise := all(a), all(b), all(lo), all(hi), all(outside)
	for i, w := 0, av.Len(); i+w <= len(x); i += w {
		v := load(x, i)
		otherwise.IfElse(v.Greater(most), av.Mul(v).Add(bv).IfElse(v.Greater(least), otherwise)).Store(dst[i : i+w])
	}
	leave()
}
