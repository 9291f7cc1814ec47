// Package chain simulates the distance δ of the (1,λ)-ES to its constraint (Eq. 13), at a constant
// step size, as many independent chains.
package chain

import (
	"context"
	"math"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// A chunk adds to the histogram of δ only if it has this many nearly independent draws to give.
const histogramDraws = 1000

type simulator struct {
	problem  *selection.Problem
	sigma    float64
	regime   regime.Regime
	schedule burnin.Schedule
	start    float64 // δ₀
}

// New returns the simulator of a cell of es.chain.
func New(p param.Table) (model.Simulator, error) {
	law, lambda, theta := step.New(p.Table("steps")), p.Int("lambda"), p.Float("theta")
	s := &simulator{
		problem: selection.NewProblem(law, lambda, theta),
		sigma:   p.Float("sigma"),
		regime:  regime.Of(law, lambda, theta),
	}
	s.schedule = burnin.NewSchedule(burnin.NewFar(s.problem).Relaxation(s.regime.Limit), Cost(s.problem), s.stretch())
	if s.regime.Limit <= 0 && s.schedule.TooSlow != "" {
		s.start = math.Inf(1) // it spends almost all its time far away
		s.schedule = burnin.NewSchedule(0, Cost(s.problem), s.stretch())
	}
	return s, nil
}

func (s *simulator) Chunking() model.Chunking {
	if !s.anyFinite() {
		return model.Chunking{}
	}
	return s.schedule.Chunking
}

// Cost returns roughly the nanoseconds that a generation takes.
func Cost(p *selection.Problem) float64 { return 8 + float64(p.Lambda) }

func (s *simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	chains, length := s.schedule.Split(chunk.Samples)
	selector := s.problem.Screened(random.New(chunk.Seed), chains, s.schedule.Generations(chunk.Samples))
	e := NewEnsemble(selector, chains, s.start)
	if err := e.BurnIn(ctx, s.schedule.BurnIn); err != nil {
		return nil, err
	}

	stats := model.Stats{}
	stride := s.schedule.BurnIn / 3 // five relaxation times
	if looks := length / stride; s.regime.Stationary && looks*int64(chains) >= histogramDraws {
		var histogram estimate.Octaves
		for range looks {
			if err := e.Advance(ctx, stride); err != nil {
				return nil, err
			}
			for _, delta := range e.Delta {
				histogram.Add(delta)
			}
		}
		histogram.AddTo(stats, "delta")
		length %= stride
	}
	if err := e.Advance(ctx, length); err != nil {
		return nil, err
	}

	sums := make([]float64, chains)
	for _, a := range s.averages() {
		if a.Finite {
			for i := range sums {
				sums[i] = a.of(e.Sums(i))
			}
			if stats[a.name] = estimate.Chains(sums); !a.Stderr {
				stats[a.name][1] = 0 // it estimates nothing, and may overflow
			}
		}
	}
	return stats, nil
}

func (s *simulator) Reduce(total model.Stats, samples int64) model.Result {
	var r model.Result
	for _, a := range s.averages() {
		r.Quantities = append(r.Quantities, s.quantity(a, total[a.name], samples))
	}
	if deltas := estimate.ReadOctaves(total, "delta"); deltas.Count > 0 {
		r.Curves = append(r.Curves, deltas.Density("stationary", 0.95))
	}
	return r
}
