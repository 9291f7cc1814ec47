// Package relaxation simulates the law of δ_t from one starting distance, as many independent chains.
package relaxation

import (
	"context"
	"math"

	"esrepro/experiments/es/internal/abscissa"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/law/step"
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
}

// New returns the simulator of a cell of es.relaxation.
func New(p param.Table) (model.Simulator, error) {
	problem := selection.NewProblem(step.New(p.Table("steps")), p.Int("lambda"), p.Float("theta"))
	return &simulator{problem, p.Float("start"), p.Int("generations"), abscissa.Generations(p.Int("generations"))}, nil
}

func (s *simulator) Chunking() model.Chunking {
	cost := float64(s.generations+1) * (10 + float64(s.problem.Lambda))
	return model.Chunking{First: 2 * batch, Cap: int64(2e8 / cost), Cost: cost}
}

func (s *simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	selector := s.problem.Screened(random.New(chunk.Seed), batch, chunk.Samples*int64(s.generations+1))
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
					last.Add(delta[i])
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
	const fewest = 30 // chains that met the constraint, for an error bar
	n, lambda := float64(samples), float64(s.problem.Lambda)
	draws := model.Curve{Name: "draws", X: s.times}
	for i, sum := range total["wasted"] {
		squares, stderr := total["squares"][i], model.None
		if sum*sum > fewest*squares {
			stderr = math.Sqrt(max(squares-sum*sum/n, 0)/(n*(n-1))) / lambda
		}
		draws.Y, draws.Error = append(draws.Y, 1+sum/(n*lambda)), append(draws.Error, stderr)
	}
	final := model.Quantity{Name: "draws_per_child", Value: draws.Y[len(s.times)-1], Error: draws.Error[len(s.times)-1]}
	if !model.Exists(final.Error) {
		final.Note = "no standard error: too few chains met the constraint"
	}
	last := estimate.ReadOctaves(total, "delta")
	return model.Result{
		Quantities: []model.Quantity{final},
		Curves:     []model.Curve{draws, last.Tail("tail", abscissa.Distances(last.Range()))},
	}
}
