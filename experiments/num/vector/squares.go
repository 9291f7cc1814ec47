package vector

import "math"

// AddSquares sets x to mean + scale·x, and then adds weight·x² to sums.
func AddSquares(sums []float64, weight float64, x []float64, mean, scale float64) {
	n := whole(len(x))
	if n > 0 {
		wideAddSquares(sums, weight, x[:n], mean, scale)
	}
	sums = sums[:len(x)]
	for i := n; i < len(x); i++ {
		v := mean + float64(scale*x[i])
		x[i], sums[i] = v, sums[i]+float64(weight*(v*v))
	}
}

// Window sets dst to a·x + b where lo < x ≤ hi, and to outside elsewhere. Neither x nor lo is negative.
func Window(dst, x []float64, a, b, lo, hi, outside float64) {
	n := whole(len(x))
	if n > 0 {
		wideWindow(dst, x[:n], a, b, lo, hi, outside)
	}
	// The bits of such numbers ascend with them, and comparing bits needs no branch.
	first, width := math.Float64bits(lo)+1, math.Float64bits(hi)-math.Float64bits(lo)
	dst, otherwise := dst[:len(x)], math.Float64bits(outside)
	for i := n; i < len(x); i++ {
		y := math.Float64bits(fold(a, x[i], b))
		if math.Float64bits(x[i])-first >= width {
			y = otherwise
		}
		dst[i] = math.Float64frombits(y)
	}
}
