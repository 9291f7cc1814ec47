package quadrature

import "math"

// Reveal adds breaks until Integrate finds all the mass that a CDF of f puts between each two, so that it
// cannot step over a spike. It adds none where Integrate does so already.
func Reveal(f, cdf func(float64) float64, breaks []float64, tolerance float64) []float64 {
	const slack, most = 20, 200 // times the tolerance; and of the breaks that it adds, for a noisy CDF
	all := []float64{breaks[0]}
	var cut func(to float64)
	cut = func(to float64) {
		from := all[len(all)-1]
		found := Integrate(f, []float64{from, to}, tolerance)
		missed := math.Abs(cdf(to)-cdf(from)-found.Total()) > slack*tolerance+found.Error
		if middle := (from + to) / 2; missed && len(all) < len(breaks)+most && from < middle && middle < to {
			cut(middle)
			cut(to)
			return
		}
		all = append(all, to)
	}
	for _, to := range breaks[1:] {
		cut(to)
	}
	return all
}
