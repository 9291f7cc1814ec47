// Package adaptive simulates an ES with an adapted step size, and estimates
// Λ = lim (1/t) ln(σₜ/σ₀).
//
// These chains amplify rounding errors. So that every architecture takes the same path, their
// states see only unfused products, square roots and the functions of package vector.
package adaptive

import (
	"context"
	"slices"

	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/es/burnin"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

const (
	quantity = "log_sigma_rate"
	gone     = "gone" // counts the times that a chain was seen to have left the constraint
	looks    = 16     // for that, in a chunk
)

type simulator struct {
	adaptation.Setting
	forecast adaptation.Forecast
	schedule burnin.Schedule
}

// New returns the simulator of a cell of es.adaptive.
func New(p param.Table) (model.Simulator, error) {
	const ruleCost = 10 // nanoseconds
	s := &simulator{Setting: adaptation.NewSetting(p)}
	if s.forecast = s.Forecast(); s.forecast.Fate == adaptation.Leaves {
		s.schedule = burnin.NewSchedule(s.forecast.Relaxation, s.Problem.Cost()+ruleCost, 1)
	} else {
		s.schedule = burnin.Plan(s.Problem, s.forecast.Relaxation, ruleCost, 1)
	}
	return s, nil
}

func (s *simulator) Chunking() model.Chunking { return s.schedule.Chunking }

func (s *simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	chains, length := s.schedule.Split(chunk.Samples)
	e := s.newEnsemble(random.New(chunk.Seed), chains, s.schedule.Generations(chunk.Samples))
	if err := e.advance(ctx, s.schedule.BurnIn); err != nil {
		return nil, err
	}
	clear(e.growth)
	var left float64
	for look := range int64(looks) {
		if err := e.advance(ctx, (length+look)/looks); err != nil {
			return nil, err
		}
		if s.forecast.Fate == adaptation.Lingers && slices.Max(e.delta) > s.forecast.Gone {
			left++
		}
	}
	return model.Stats{quantity: estimate.Chains(e.growth), gone: {left}}, nil
}

func (s *simulator) Reduce(total model.Stats, samples int64) model.Result {
	q := model.Missing(quantity, s.schedule.TooSlow)
	if q.Note == "" {
		q.Value, q.Error = estimate.ChainMean(total[quantity], samples)
		switch {
		case s.forecast.Fate == adaptation.Leaves && s.Constrained:
			q.Note = "σ does not grow far from the constraint, and δ soon leaves it: simulated without the constraint"
		case total[gone][0] > 0:
			q.Error = model.None
			q.Note = "no standard error: some chains left the constraint, so a longer run comes nearer to free_rate"
		case s.forecast.Fate == adaptation.Lingers:
			q.Note = "no chain left the constraint in this run; one that did would go on at free_rate"
		}
	}
	return model.Result{Quantities: []model.Quantity{q}}
}
