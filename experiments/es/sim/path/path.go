// Package path runs the whole algorithm of Eqs 2 to 4 on positions in ℝⁿ, without ever using δ, and
// sets each generation against the chain of Proposition 1.
package path

import (
	"context"
	"math"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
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
	cost         float64
	refusal      string // why the cell cannot be run
}

// New returns the simulator of a cell of es.path.
func New(p param.Table) (model.Simulator, error) {
	keys := param.Decode[struct {
		Sigma     float64 `key:"sigma"`
		Start     float64 `key:"start"`
		Dimension int     `key:"dimension"`
	}](p)
	problem := selection.Read(p)
	factor, refusal := burnin.Resampling(problem)
	cost := factor * float64(problem.Lambda) * (100 + 10*float64(keys.Dimension))
	return &simulator{problem, keys.Sigma, keys.Start, keys.Dimension, cost, refusal}, nil
}

func (s *simulator) Chunking() model.Chunking {
	if s.refusal != "" {
		return model.Chunking{}
	}
	return model.Chunking{First: runLength, Cap: int64(2e8 / s.cost), Cost: s.cost}
}

func (s *simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	stream := random.New(chunk.Seed)
	es, rivals := newAlgorithm(s, stream), s.problem.Literal(stream, 1)
	contrasts, ties := make([]float64, len(Contrasts)), make([]float64, len(Contrasts))
	stats := model.Stats{"contrasts": contrasts, "ties": ties, "residual": {0}}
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
		level := compare(rival.G[0], fall, es.size())
		for i, c := range [...]float64{
			level, compare(math.Abs(fall), math.Abs(rival.G[0]), es.size()),
			level * sign(fell), level * sign(float64(t-runLength/2)), level * sign(aside),
		} {
			contrasts[i], ties[i] = contrasts[i]+c, ties[i]+1-c*c
		}
		residual := (fall - es.g(es.move)) / max(es.size(), math.SmallestNonzeroFloat64)
		stats["residual"][0] += residual * residual
		fell = fall
	}
	return stats, nil
}

func sign(x float64) float64 { return math.Copysign(1, x) }

// compare returns the sign of a − b, or 0 if they differ by no more than rounding in numbers of some size.
// Repairs and elitism make such ties common.
func compare(a, b, size float64) float64 {
	const rounding = 1e-14
	if math.Abs(a-b) <= rounding*size {
		return 0
	}
	return sign(a - b)
}

// Reduce needs no burn-in or batches: under Proposition 1 each contrast is a sum of fair signs, and of ties.
func (s *simulator) Reduce(total model.Stats, samples int64) model.Result {
	if s.refusal != "" {
		return model.Result{Quantities: []model.Quantity{model.Missing("residual", s.refusal)}}
	}
	n := float64(samples)
	r := model.Result{Quantities: []model.Quantity{{
		Name: "residual", Value: math.Sqrt(total["residual"][0] / n), Error: model.None,
		Note: "rounding has no standard error",
	}}}
	for i, name := range Contrasts {
		signs := n - total["ties"][i]
		q := model.Quantity{Name: name, Value: total["contrasts"][i] / n, Error: math.Sqrt(signs/n) / math.Sqrt(n)}
		if signs < estimate.Rare {
			q.Error, q.Note = model.None, "no standard error: nearly every generation tied with its rival"
		}
		r.Quantities = append(r.Quantities, q)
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
