package chain

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
)

const histogramName = "stationary"

// A histogram counts δ = 0, where a repair can put an atom, then each of burnin.Bins, then all beyond.
type histogram struct {
	width  float64
	counts []float64
}

func (s *simulator) newHistogram() histogram {
	p := s.problem
	return histogram{burnin.Bins(p.Law, p.Strategy, p.Theta), make([]float64, burnin.BinCount+2)}
}

func (h histogram) add(deltas []float64) {
	perWidth := 1 / h.width
	for _, delta := range deltas {
		bin := burnin.BinCount + 1
		if scaled := delta * perWidth; scaled <= burnin.BinCount {
			bin = int(math.Ceil(scaled))
		}
		h.counts[bin]++
	}
}

// curve returns the mean density in each bin, up to the last that was hit.
func (h histogram) curve() model.Curve {
	bins := h.counts[1 : burnin.BinCount+1]
	for len(bins) > 0 && bins[len(bins)-1] == 0 {
		bins = bins[:len(bins)-1]
	}
	centres := make([]float64, len(bins))
	for i := range centres {
		centres[i] = (float64(i) + 0.5) * h.width
	}
	return estimate.Histogram(histogramName, centres, bins, floats.Sum(h.counts), h.width)
}
