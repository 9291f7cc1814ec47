// Package relaxation simulates the law of δ_t from one starting distance, as many independent chains.
package relaxation

import (
	"context"
	"math"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/es/internal/abscissa"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// batch is the number of chains that advance together.
const batch = 128

type simulator struct {
	problem     *selection.Problem
	start       float64
	generations int
	times       []float64
	cost        float64 // of a chain
	refusal     string  // why the cell cannot be run
}

// New returns the simulator of a cell of es.relaxation.
func New(p param.Table) (model.Simulator, error) {
	keys := param.Decode[struct {
		Start       float64 `key:"start"`
		Generations int     `key:"generations"`
	}](p)
	problem := selection.Read(p)
	factor, refusal := burnin.Resampling(problem)
	cost := float64(keys.Generations+1) * (2 + factor*problem.Cost())
	return &simulator{problem, keys.Start, keys.Generations, abscissa.Generations(keys.Generations), cost, refusal}, nil
}

func (s *simulator) Chunking() model.Chunking {
	if s.refusal != "" {
		return model.Chunking{}
	}
	return model.Chunking{First: 2 * batch, Cap: int64(2e8 / s.cost), Cost: s.cost}
}

func (s *simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	selector := s.problem.Fast(random.New(chunk.Seed), batch, chunk.Samples*int64(s.generations+1))
	wasted, squares := make([]float64, len(s.times)), make([]float64, len(s.times)) // of the draws beyond λ
	var last estimate.Octaves
	delta := make([]float64, batch)
	for range chunk.Samples / batch {
		for i := range delta {
			delta[i] = s.start
		}
		for t, tick := 0, 0; t <= s.generations; t++ {
			selected, err := selector.Select(ctx, delta)
			if err != nil {
				return nil, err
			}
			if float64(t) == s.times[tick] {
				for _, draws := range selected.Draws[:batch] {
					extra := draws - float64(s.problem.Lambda)
					wasted[tick] += extra
					squares[tick] += float64(extra * extra)
				}
				tick++
			}
			for i, g := range selected.G[:batch] {
				if t == s.generations {
					last.Add(math.Nextafter(delta[i], 0)) // a parent that stayed on a bin's edge is not beyond it
				}
				delta[i] -= g // Eq. 13
			}
		}
	}
	stats := model.Stats{"wasted": wasted, "squares": squares}
	last.AddTo(stats, "delta")
	return stats, nil
}

func (s *simulator) Reduce(total model.Stats, samples int64) model.Result {
	const name = "draws_per_child"
	if s.refusal != "" {
		return model.Result{Quantities: []model.Quantity{model.Missing(name, s.refusal)}}
	}
	draws := model.Curve{Name: "draws", X: s.times}
	for i, sum := range total["wasted"] {
		mean, stderr := s.draws(sum, total["squares"][i], float64(samples))
		draws.Y, draws.Error = append(draws.Y, mean), append(draws.Error, stderr)
	}
	final := model.Quantity{Name: name, Value: draws.Y[len(s.times)-1], Error: draws.Error[len(s.times)-1]}
	if !model.Exists(final.Error) {
		final.Note = "no standard error: too few chains met the constraint"
	}
	last := estimate.ReadOctaves(total, "delta")
	lo, hi := last.Range()
	p := s.problem
	lo = max(lo, burnin.Bins(p.Law, p.Strategy, p.Theta)/1024) // a repair puts an atom at 0
	return model.Result{
		Quantities: []model.Quantity{final},
		Curves:     []model.Curve{draws, last.Tail("tail", abscissa.Distances(lo, hi))},
	}
}

// draws returns the draws per child, from the sum and the squares of those that n chains wasted.
//
// The waste must be spread over enough chains. And the screen counts a part of it by its mean, which leaves
// the noise to a few close calls that prove infeasible: the spread must amount to enough of those too.
func (s *simulator) draws(sum, squares, n float64) (mean, stderr float64) {
	if s.problem.Handling != strategy.Resample {
		return 1, 0
	}
	lambda := float64(s.problem.Lambda)
	mean, spread := 1+sum/(n*lambda), squares-sum*sum/n
	if sum*sum <= estimate.Rare*squares || spread < estimate.Rare*mean*mean {
		return mean, model.None
	}
	return mean, math.Sqrt(spread/(n*(n-1))) / lambda
}
