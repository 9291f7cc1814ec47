package winners

import (
	"context"
	"math"
	"sync"

	"esrepro/experiments/hessian/internal/histogram"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

type simulator struct {
	landscape.Winners
	cell     param.Table
	chunking model.Chunking

	problem  func() *problem
	samplers func() func(*random.Stream) sampler
	bins     func() histogram.Bins
}

// Simulator returns the simulator of a cell of hessian.winners.
func Simulator(cell param.Table) (model.Simulator, error) {
	s := &simulator{Winners: param.Decode[landscape.Winners](cell), cell: cell}
	if s.Sampler != "" {
		s.chunking = s.sizes()
	}
	s.problem = sync.OnceValue(func() *problem { return newProblem(cell, s.Winners) })
	s.samplers = sync.OnceValue(func() func(*random.Stream) sampler { return samplers[s.Sampler](s.problem()) })
	s.bins = sync.OnceValue(func() histogram.Bins { return histogram.New(s.problem().law(), s.Lambda, float64(s.Mu)) })
	return s, nil
}

// sizes starts with 1000 generations, or with fewer where those would take over a second.
func (s *simulator) sizes() model.Chunking {
	n, lambda, mu := float64(landscape.Dimension(s.cell)), s.Lambda, float64(s.Mu)
	cost, sums := mu*(20+5*n), n
	switch {
	case s.Sampler == Literal && landscape.Of(s.cell).Axes == nil:
		cost += lambda * n * (6 + n/8)
	case s.Sampler == Literal:
		cost += lambda * n * 6
	case s.Sampler == Screened:
		cost += min(lambda, mu*math.Sqrt(math.Pi*n)) * (5 + n)
	}
	if s.FullCovariance {
		product := 0.25
		if mu == 1 && !s.cell.Has("parent") {
			product = 0.03
		}
		cost, sums = cost+mu*n*n*product, n*n
	}
	first := int64(1000)
	for first > 7 && float64(first)*cost > 1e9 {
		first /= 2
	}
	// A chunk should take much longer to simulate than to store.
	return model.Chunking{First: first, Cap: max(first, int64(max(2e8, 1e4*sums)/cost)), Cost: cost}
}

// Chunking implements model.Simulator.
func (s *simulator) Chunking() model.Chunking { return s.chunking }

func (s *simulator) commutes() bool { return s.MeasuresCommutator(s.problem().Landscape) }

func (s *simulator) newTally() *tally {
	return newTally(s.problem(), s.FullCovariance, s.commutes() || s.Eigenvectors)
}

// Simulate implements model.Simulator.
func (s *simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	t, b, stream := s.newTally(), s.bins(), random.New(chunk.Seed)
	generations := int64(max(batch/t.mu, 1))
	size := int(generations) * t.mu
	sampler, sums := s.samplers()(stream), newAdder(t, b, stream, size, chunk.Samples)
	y, omega := newColumns(t.N(), size), make([]float64, size)
	for left := chunk.Samples; left > 0; left -= generations {
		size = int(min(left, generations)) * t.mu
		if err := sampler.Draw(ctx, y.resize(size), omega[:size]); err != nil {
			return nil, err
		}
		sums.add(y, omega[:size])
	}
	if s.commutes() {
		norm, _ := t.commutator(chunk.Samples)
		t.stats["commutator"] = estimate.AtSize(norm, chunk.Samples, s.chunking.First)
	}
	return t.stats, nil
}
