package root

// Newton finds the zero of an increasing function between lo and hi, starting at x, and bisects
// when a step would leave the bracket. It returns the last point at which it called f.
func Newton(lo, hi, x float64, f func(x float64) (value, slope float64, done bool)) float64 {
	for i := 0; ; i++ {
		value, slope, done := f(x)
		if value < 0 {
			lo = x
		} else {
			hi = x
		}
		next := x - value/slope
		if inside := lo < next && next < hi; !inside || i > 100 {
			next = (lo + hi) / 2
		}
		if done || next == x || i == 200 {
			return x
		}
		x = next
	}
}
