// Package path runs the whole algorithm of Eqs 2 to 4 on positions in ℝⁿ, without ever using δ, and
// sets each generation against the chain of Proposition 1.
package path

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/es/selection"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// A run restarts after this many generations, and the first run's first few illustrate the cell.
const (
	runLength   = 128
	illustrated = 40
)

// Contrasts name the means that are 0 if the law of δₜ₊₁ depends on δₜ alone. A rival generation
// is drawn from δₜ by Eq. 13. The first two are the sign of the difference from the rival, in δₜ₊₁
// and in the length of the move. The others multiply the first by a sign that the past decides.
var Contrasts = [...]string{"contrast_level", "contrast_spread", "contrast_history", "contrast_time", "contrast_position"}

type simulator struct {
	problem      *selection.Problem
	sigma, start float64
	dimension    int
}

// New returns the simulator of a cell of es.path.
func New(p param.Table) (model.Simulator, error) {
	problem := selection.NewProblem(step.New(p.Table("steps")), p.Int("lambda"), p.Float("theta"))
	return &simulator{problem, p.Float("sigma"), p.Float("start"), p.Int("dimension")}, nil
}

func (s *simulator) Chunking() model.Chunking {
	cost := float64(s.problem.Lambda) * (100 + 10*float64(s.dimension))
	return model.Chunking{First: runLength, Cap: int64(2e8 / cost), Cost: cost}
}

func (s *simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	stream := random.New(chunk.Seed)
	es, rivals := newStrategy(s, stream), s.problem.Literal(stream, 1)
	stats := model.Stats{"contrasts": make([]float64, len(Contrasts)), "residual": {0}}
	contrasts := stats["contrasts"]
	fell, runs := 0.0, 0 // the last fall of δ, and the runs begun
	for t, done := runLength, int64(0); done < chunk.Samples; t, done = t+1, done+1 {
		if t == runLength || es.rounds() {
			es.restart()
			t, runs = 0, runs+1
		}
		delta, aside := es.delta(), es.parent[len(es.parent)-1]
		rival, err := rivals.Select(ctx, []float64{delta})
		if err != nil {
			return nil, err
		}
		if chunk.Index == 0 && runs == 1 && t < illustrated {
			es.illustrate(stats, t)
		}
		if err := es.generation(ctx); err != nil {
			return nil, err
		}
		fall := delta - es.delta()
		level := sign(rival.G[0] - fall)
		floats.Add(contrasts, []float64{
			level, sign(math.Abs(fall) - math.Abs(rival.G[0])),
			level * sign(fell), level * sign(float64(t-runLength/2)), level * sign(aside),
		})
		residual := (fall - es.g(es.selected)) / es.size()
		stats["residual"][0] += residual * residual
		fell = fall
	}
	return stats, nil
}

func sign(x float64) float64 { return math.Copysign(1, x) }

// Reduce needs no burn-in or batches: under Proposition 1 each contrast is a sum of fair signs.
func (s *simulator) Reduce(total model.Stats, samples int64) model.Result {
	n := float64(samples)
	r := model.Result{Quantities: []model.Quantity{{
		Name: "residual", Value: math.Sqrt(total["residual"][0] / n), Error: model.None,
		Note: "rounding has no standard error",
	}}}
	for i, name := range Contrasts {
		r.Quantities = append(r.Quantities, model.Quantity{Name: name, Value: total["contrasts"][i] / n, Error: 1 / math.Sqrt(n)})
	}
	generations := make([]float64, len(total["from_positions"]))
	for t := range generations {
		generations[t] = float64(t)
	}
	r.Curves = []model.Curve{
		{Name: "trajectory", X: total["first"], Y: total["second"]},
		{Name: "delta", X: generations, Y: total["from_positions"]},
		{Name: "recursion", X: generations, Y: total["from_steps"]},
	}
	return r
}
