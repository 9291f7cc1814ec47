// Package copulas simulates the study es.copula: one copula at one point.
package copulas

import (
	"context"
	"math"
	"slices"

	"esrepro/experiments/es/internal/square"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// batch is the number of points drawn at a time. The first batch illustrates the cell.
const batch = 1024

type simulator struct {
	copula copula.Copula
	u, v   float64
}

// New returns the simulator of a cell. It draws U, and V from its law given U, so it does not
// assume that the two are exchangeable.
func New(p param.Table) (model.Simulator, error) {
	return simulator{copula.New(p), p.Float("u"), p.Float("v")}, nil
}

func (simulator) Chunking() model.Chunking {
	return model.Chunking{First: batch, Cap: 2048 * batch, Cost: 60}
}

// The events that are counted.
const (
	below      = iota // U ≤ u and V ≤ v
	onlyBelow         // that, but not with U and V swapped
	onlySwap          // only with U and V swapped
	concordant        // of a pair of points
	inSquare          // of the points whose U was drawn within the square
	events
)

func (s simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	stream := random.New(chunk.Seed)
	counts := make([]float64, events)
	stats := model.Stats{"counts": counts}
	u, v := make([]float64, batch), make([]float64, batch)
	uFrom, _ := square.Span(s.u)
	vFrom, vTo := square.Span(s.v)
	for done := int64(0); done < chunk.Samples && ctx.Err() == nil; done += batch {
		stream.Tails(u)
		s.complete(stream, u, v)
		if chunk.Index == 0 && done == 0 {
			stats["u"], stats["v"] = slices.Clone(u), slices.Clone(v)
		}
		s.count(counts, u, v)

		for i := range u {
			u[i] = copula.At(uFrom + square.Side*stream.Uniform()).Tail()
		}
		s.complete(stream, u, v)
		for _, vi := range v {
			counts[inSquare] += one(vFrom < vi && vi <= vTo)
		}
	}
	return stats, ctx.Err()
}

// complete draws v given the signed tails u, and leaves both as plain probabilities.
func (s simulator) complete(stream *random.Stream, u, v []float64) {
	stream.Tails(v)
	s.copula.Quantiles(v, u, v)
	for i := range u {
		u[i], v[i] = copula.FromTail(u[i]).Below, copula.FromTail(v[i]).Below
	}
}

func (s simulator) count(counts, u, v []float64) {
	for i := range u {
		plain, swapped := one(u[i] <= s.u)*one(v[i] <= s.v), one(v[i] <= s.u)*one(u[i] <= s.v)
		counts[below] += plain
		counts[onlyBelow] += plain * (1 - swapped)
		counts[onlySwap] += swapped * (1 - plain)
	}
	for i := 0; i < len(u); i += 2 {
		counts[concordant] += one((u[i] < u[i+1]) == (v[i] < v[i+1]))
	}
}

func one(event bool) float64 {
	var n int
	if event {
		n = 1
	}
	return float64(n)
}

func (simulator) Reduce(total model.Stats, samples int64) model.Result {
	counts, n := total["counts"], float64(samples)
	tau := estimate.Proportion("kendall_tau", counts[concordant], n/2, 0.5)
	tau.Value--
	asymmetry := estimate.Proportion("asymmetry", counts[onlyBelow]+counts[onlySwap], n, 1)
	either := asymmetry.Value
	if asymmetry.Value = (counts[onlyBelow] - counts[onlySwap]) / n; model.Exists(asymmetry.Error) {
		asymmetry.Error = math.Sqrt((either - asymmetry.Value*asymmetry.Value) / n)
	}
	return model.Result{
		Quantities: []model.Quantity{
			estimate.Proportion("cdf", counts[below], n, 1), tau, asymmetry,
			estimate.Proportion("local_density", counts[inSquare], n, square.Side),
		},
		Curves: []model.Curve{{Name: "samples", X: total["u"], Y: total["v"]}},
	}
}
