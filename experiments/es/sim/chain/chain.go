// Package chain simulates the distance δ of an ES to its constraint (Eq. 13), at a constant step size,
// as many independent chains.
package chain

import (
	"context"
	"math"
	"sync"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// A chunk adds to the histogram of δ only if it has this many nearly independent draws to give.
const histogramDraws = 1000

type simulator struct {
	binWidth func() float64
	problem  *selection.Problem
	sigma    float64
	regime   regime.Regime
	schedule burnin.Schedule
	start    float64 // δ₀
}

// New returns the simulator of a cell of es.chain.
func New(p param.Table) (model.Simulator, error) {
	keys := param.Decode[struct {
		Sigma float64 `key:"sigma"`
	}](p)
	problem := selection.Read(p)
	return For(problem.Law, problem.Strategy, problem.Theta, keys.Sigma), nil
}

// For returns the simulator of the chain of any law, such as one from step.Complete.
func For(law step.Law, es strategy.Strategy, theta, sigma float64) model.Simulator {
	s := &simulator{problem: selection.NewProblem(law, es, theta), sigma: sigma, regime: regime.For(law, es, theta)}
	s.binWidth = sync.OnceValue(func() float64 { return burnin.Bins(law, es, theta) })
	s.schedule = burnin.Plan(s.problem, burnin.Relaxation(s.problem, s.regime), 0, s.stretch())
	if s.regime.Limit <= 0 && s.schedule.TooSlow != "" {
		s.start = math.Inf(1) // it spends almost all its time far away
		s.schedule = burnin.NewSchedule(0, s.problem.Cost(), s.stretch())
	}
	return s
}

func (s *simulator) Chunking() model.Chunking {
	if !s.anyFinite() {
		return model.Chunking{}
	}
	return s.schedule.Chunking
}

func (s *simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	chains, length := s.schedule.Split(chunk.Samples)
	selector := s.problem.Fast(random.New(chunk.Seed), chains, s.schedule.Generations(chunk.Samples))
	e := NewEnsemble(selector, chains, s.start)
	if err := e.BurnIn(ctx, s.schedule.BurnIn); err != nil {
		return nil, err
	}

	stats := model.Stats{}
	stride := s.schedule.BurnIn / 3 // five relaxation times
	if looks := length / stride; s.regime.Stationary && looks*int64(chains) >= histogramDraws {
		h := s.newHistogram(chains)
		for range looks {
			if err := e.Advance(ctx, stride); err != nil {
				return nil, err
			}
			h.add(e.Delta)
		}
		stats[histogramName] = h.stats()
		length %= stride
	}
	if err := e.Advance(ctx, length); err != nil {
		return nil, err
	}

	totals := func(of func(Sums) float64) []float64 {
		sums := make([]float64, chains)
		for i := range sums {
			sums[i] = of(e.Sums(i))
		}
		return estimate.Chains(sums)
	}
	for _, a := range s.averages() {
		if a.Finite {
			if stats[a.name] = totals(a.of); !a.Stderr {
				stats[a.name][1] = 0 // it estimates nothing, and may overflow
			}
		}
	}
	if s.regime.MeanDelta.Stderr {
		stats[deltaSquares] = totals(func(c Sums) float64 { return c.DeltaSquare })[:1]
	}
	return stats, nil
}

func (s *simulator) Reduce(total model.Stats, samples int64) model.Result {
	r := model.Result{Quantities: s.quantities(total, samples)}
	if counts := total[histogramName]; counts != nil {
		r.Curves = []model.Curve{s.stationary(counts)}
	}
	return r
}
