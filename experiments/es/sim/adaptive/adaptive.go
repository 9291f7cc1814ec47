// Package adaptive simulates the (1,λ)-ES with an adapted step size, and estimates
// Λ = lim (1/t) ln(σₜ/σ₀).
//
// These chains amplify rounding errors. So that every architecture takes the same path, their
// states see only unfused products, square roots and the functions of package vector.
package adaptive

import (
	"context"
	"math"
	"slices"

	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/es/burnin"
	"esrepro/experiments/es/sim/chain"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

const quantity = "log_sigma_rate"

// An ensemble is independent chains under one rule.
type ensemble interface {
	// advance runs some generations of every chain, and adds each chain's change of ln σ to growth.
	advance(ctx context.Context, generations int64, growth []float64) error
}

type simulator struct {
	adaptation.Setting
	fate     adaptation.Fate
	schedule burnin.Schedule
}

// New returns the simulator of a cell of es.adaptive.
func New(p param.Table) (model.Simulator, error) {
	s := adaptation.NewSetting(p)
	forecast, cost := s.Forecast(), 10+chain.Cost(s.Problem)
	if _, self := s.Rule.(adaptation.Self); self {
		cost = 20 * float64(s.Problem.Lambda)
	}
	return &simulator{s, forecast.Fate, burnin.NewSchedule(forecast.Relaxation, cost, 1)}, nil
}

func (s *simulator) Chunking() model.Chunking { return s.schedule.Chunking }

func (s *simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	chains, length := s.schedule.Split(chunk.Samples)
	stream, start := random.New(chunk.Seed), distances{make([]float64, chains), make([]float64, chains)}
	if s.fate == adaptation.Leaves {
		start = distances{slices.Repeat([]float64{farthest}, chains), slices.Repeat([]float64{math.Inf(1)}, chains)}
	}
	var e ensemble
	switch r := s.Rule.(type) {
	case adaptation.CSA:
		e = newCSA(r, s.Problem, stream, start, s.schedule.Generations(chunk.Samples))
	case adaptation.Self:
		e = newSelf(r, s.Problem, stream, start)
	}

	growth := make([]float64, chains)
	if err := e.advance(ctx, s.schedule.BurnIn, growth); err != nil {
		return nil, err
	}
	clear(growth)
	if err := e.advance(ctx, length, growth); err != nil {
		return nil, err
	}
	return model.Stats{quantity: estimate.Chains(growth)}, nil
}

func (s *simulator) Reduce(total model.Stats, samples int64) model.Result {
	q := model.Missing(quantity, s.schedule.TooSlow)
	if q.Note == "" {
		q.Value, q.Error = estimate.ChainMean(total[quantity], samples)
		switch {
		case s.fate == adaptation.Leaves && s.Constrained:
			q.Note = "σ does not grow far from the constraint, so δ leaves it: simulated without the constraint"
		case s.fate == adaptation.Lingers:
			q.Note = "the rate of any run that can be made; δ would leave the constraint in the end, and Λ become free_rate"
		}
	}
	return model.Result{Quantities: []model.Quantity{q}}
}
