package chain

import (
	"math"
	"slices"

	"esrepro/experiments/es/regime"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
)

// An average is a quantity that is a mean over generations, with what is known of its existence.
type average struct {
	name string
	regime.Moment
	scale float64
	of    func(Sums) float64
}

func (s *simulator) averages() []average {
	r, p := s.regime, s.problem
	averages := []average{
		{"rate", r.Rate, s.sigma, func(c Sums) float64 { return c.X }},
		{"mean_delta", r.MeanDelta, 1, func(c Sums) float64 { return c.Delta }},
		{"draws_per_child", r.Draws, 1 / float64(p.Lambda), func(c Sums) float64 { return c.Draws }},
		{"mean_m2", r.MeanM2, 1, func(c Sums) float64 { return c.Y }},
		{"mean_square", r.MeanSquare, 1, func(c Sums) float64 { return c.Square }},
		{"delta_rate", r.DeltaRate, 1, func(c Sums) float64 { return -p.Cos*c.X - p.Sin*c.Y }},
	}
	if math.IsInf(s.start, 1) { // the generations are independent, so only their tails matter
		for i := range averages {
			averages[i].Stderr = averages[i].Index > 2
		}
	}
	return averages
}

func (s *simulator) anyFinite() bool {
	return slices.ContainsFunc(s.averages(), func(a average) bool { return a.Finite })
}

// stretch returns the factor by which heavy tails lengthen the first chunk. Terms with a tail index
// up to 3 have no finite skewness, and their average nears the normal law slowly.
func (s *simulator) stretch() int64 {
	factor := int64(1)
	for _, a := range s.averages() {
		switch {
		case a.Stderr && a.Index < 2.5:
			return 32
		case a.Stderr && a.Index <= 3:
			factor = 4
		}
	}
	return factor
}

// quantity returns the estimate of an average, with whatever must be withheld left out.
func (s *simulator) quantity(a average, total []float64, samples int64) model.Quantity {
	if !a.Finite {
		return model.Missing(a.name, a.Reason)
	}
	if s.schedule.TooSlow != "" {
		return model.Missing(a.name, s.schedule.TooSlow)
	}
	mean, stderr := estimate.ChainMean(total, samples)
	q := model.Quantity{Name: a.name, Value: a.scale * mean, Error: a.scale * stderr}
	switch {
	case !a.Stderr:
		q.Error, q.Note = model.None, a.Reason
	case math.IsInf(s.start, 1):
		q.Note = "simulated without the constraint, which the chain leaves too slowly to wait for"
	}
	return q
}
