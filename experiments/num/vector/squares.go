package vector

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
