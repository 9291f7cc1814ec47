package chain

import (
	"math"
	"slices"

	"esrepro/experiments/es/regime"
	"esrepro/experiments/es/strategy"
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

const (
	meanDelta    = "mean_delta"
	deltaSquares = "delta_squares"
)

func (s *simulator) averages() []average {
	r, p, unconstrained := s.regime, s.problem, math.IsInf(s.start, 1)
	growth := func(c Sums) float64 { return -p.Cos*c.X - p.Sin*c.Y }
	if !p.IsPaper() && !unconstrained { // δ may stay at 0 throughout, and then that sum is only rounding
		growth = func(c Sums) float64 { return c.Growth }
	}
	averages := []average{
		{"rate", r.Rate, s.sigma, func(c Sums) float64 { return c.X }},
		{meanDelta, r.MeanDelta, 1, func(c Sums) float64 { return c.Delta }},
		{"draws_per_child", r.Draws, 1 / float64(p.Lambda), func(c Sums) float64 { return c.Draws }},
		{"mean_m2", r.MeanM2, 1, func(c Sums) float64 { return c.Y }},
		{"mean_square", r.MeanSquare, 1, func(c Sums) float64 { return c.Square }},
		{"delta_rate", r.DeltaRate, 1, growth},
	}
	if unconstrained { // the generations are independent, so only their tails matter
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

// quantities returns the estimates of the averages, with whatever must be withheld left out.
func (s *simulator) quantities(total model.Stats, samples int64) (quantities []model.Quantity) {
	var rare *jumps
	for _, a := range s.averages() {
		if !a.Finite {
			quantities = append(quantities, model.Missing(a.name, a.Reason))
			continue
		}
		if s.schedule.TooSlow != "" {
			quantities = append(quantities, model.Missing(a.name, s.schedule.TooSlow))
			continue
		}
		if rare == nil {
			rare = s.jumps(total, samples)
		}
		mean, stderr := estimate.ChainMean(total[a.name], samples)
		q := model.Quantity{Name: a.name, Value: a.scale * mean, Error: a.scale * stderr}
		switch {
		case a.name == "draws_per_child" && s.problem.Handling != strategy.Resample:
			q.Value, q.Error = 1, 0
		case !a.Stderr:
			q.Error, q.Note = model.None, a.Reason
		case a.name == meanDelta && seldomAway(total):
			q.Error, q.Note = model.None, "no standard error: δ left the constraint too seldom in so short a run"
		case rare.outweigh(a, mean, stderr, float64(samples)):
			q.Error, q.Note = model.None, "no standard error: rare long steps weigh too much in so short a run"
		case math.IsInf(s.start, 1):
			q.Note = "simulated without the constraint, which the chain leaves too slowly to wait for"
		}
		quantities = append(quantities, q)
	}
	return quantities
}

// seldomAway reports whether the sum of δ comes from few generations, as it can under projection or
// truncation. Their effective number is (Σδ)²/Σδ².
func seldomAway(total model.Stats) bool {
	sum := total[meanDelta][0]
	return !(sum*sum > 4*estimate.Rare*total[deltaSquares][0])
}
