package chain

import (
	"math"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
)

const histogramName = "stationary"

// A histogram counts δ = 0, where a repair can put an atom, then each of burnin.Bins, then all beyond.
// It counts each chain apart, since a long excursion correlates the counts along one.
type histogram struct {
	width  float64
	counts [burnin.BinCount + 2][]float64
}

func (s *simulator) newHistogram(chains int) *histogram {
	h := &histogram{width: s.binWidth()}
	for bin := range h.counts {
		h.counts[bin] = make([]float64, chains)
	}
	return h
}

func (h *histogram) add(deltas []float64) {
	perWidth := 1 / h.width
	for chain, delta := range deltas {
		bin := burnin.BinCount + 1
		if scaled := delta * perWidth; scaled <= burnin.BinCount {
			bin = int(math.Ceil(scaled))
		}
		h.counts[bin][chain]++
	}
}

// stats returns the hits of each bin and their variance, in turns.
func (h *histogram) stats() (stats []float64) {
	for _, counts := range h.counts {
		stats = append(stats, estimate.Chains(counts)...)
	}
	return stats
}

// stationary returns the mean density in each bin, up to the last that was hit, from added stats.
func (s *simulator) stationary(total []float64) model.Curve {
	var all float64
	var bins int
	for bin := range len(total) / 2 {
		if all += total[2*bin]; total[2*bin] > 0 && bin <= burnin.BinCount {
			bins = bin
		}
	}
	width := s.binWidth()
	c := model.Curve{Name: histogramName}
	for bin := 1; bin <= bins; bin++ {
		hits, variance := total[2*bin], total[2*bin+1]
		q := estimate.Proportion(histogramName, hits, all, width)
		if !s.regime.Excursion.Stderr {
			q.Error = model.None
		} else if model.Exists(q.Error) {
			q.Error = math.Sqrt(variance) / all / width
		}
		c.X, c.Y, c.Error = append(c.X, (float64(bin)-0.5)*width), append(c.Y, q.Value), append(c.Error, q.Error)
	}
	return c
}
