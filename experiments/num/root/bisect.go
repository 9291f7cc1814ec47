package root

// Bisect returns the point between lo and hi where before turns false, to 2⁻⁶⁰ of their distance.
func Bisect(lo, hi float64, before func(x float64) bool) float64 {
	for range 60 {
		if mid := (lo + hi) / 2; before(mid) {
			lo = mid
		} else {
			hi = mid
		}
	}
	return (lo + hi) / 2
}
