package vector

import "math"

// Retract moves each step (x, y) whose g = x cos + y sin passes its limit back along (cos, sin), by so
// many times the excess: 1 projects it on the line g = limit, and 2 reflects it there. It updates g.
func Retract(x, y, g, limit []float64, times, cos, sin float64) {
	n := whole(len(limit))
	if n > 0 {
		wideRetract(x, y, g, limit[:n], times, cos, sin)
	}
	for i := n; i < len(limit); i++ {
		kept := lesser(g[i], limit[i])
		excess := g[i] - kept
		x[i], y[i] = x[i]-float64(times*cos*excess), y[i]-float64(times*sin*excess)
		g[i] = kept - float64((times-1)*excess)
	}
}

// Shorten multiplies x, y and g by limit/g wherever g passes a limit ≥ 0. It sets factor to that, or else to 1.
func Shorten(x, y, g, factor, limit []float64) {
	n := whole(len(limit))
	if n > 0 {
		wideShorten(x, y, g, factor, limit[:n])
	}
	for i := n; i < len(limit); i++ {
		factor[i] = 1
		if g[i] > limit[i] {
			factor[i], g[i] = limit[i]/g[i], limit[i]
		}
		x[i], y[i] = x[i]*factor[i], y[i]*factor[i]
	}
}

// lesser returns the smaller of x and a limit ≥ 0. Their bits compare as integers, which takes no branch.
func lesser(x, limit float64) float64 {
	return math.Float64frombits(uint64(min(int64(math.Float64bits(x)), int64(math.Float64bits(limit)))))
}
