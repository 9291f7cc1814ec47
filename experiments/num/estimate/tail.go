package estimate

import (
	"math"

	"esrepro/experiments/model"
)

// Range returns the lowest edge and the highest edge of the bins, or 1 and 0 without draws.
func (m Magnitudes) Range() (lo, hi float64) {
	if len(m.bins) == 0 {
		return 1, 0
	}
	last := m.bins[len(m.bins)-1]
	return m.bins[0].low, last.low + last.width
}

// Tail returns the share of draws beyond each of some bin edges, with binomial standard errors.
// It leaves out shares above 0.9, and those with too few draws on either side for an error bar.
func (m Magnitudes) Tail(name string, edges []float64) model.Curve {
	const fewest = 25
	curve := model.Curve{Name: name}
	beyond, bins := m.Count, m.bins
	for _, edge := range edges {
		for ; len(bins) > 0 && bins[0].low < edge; bins = bins[1:] {
			beyond -= bins[0].count
		}
		if share := beyond / m.Count; share < 0.9 && min(beyond, m.Count-beyond) >= fewest {
			curve.X, curve.Y = append(curve.X, edge), append(curve.Y, share)
			curve.Error = append(curve.Error, math.Sqrt(share*(1-share)/m.Count))
		}
	}
	return curve
}
