// Package density simulates the study es.density: a step's density h(x, y) along three strips of x.
package density

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/es/internal/strips"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

const batch = 1024

type simulator struct{ strips.Grid }

// New returns the simulator of a cell, which counts steps in each bin.
func New(p param.Table) (model.Simulator, error) { return simulator{strips.New(p)}, nil }

func (simulator) Chunking() model.Chunking {
	return model.Chunking{First: batch, Cap: 4096 * batch, Cost: 40}
}

func (g simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	stream := random.New(chunk.Seed)
	counts, x, y := make([]float64, strips.Count*strips.Bins), make([]float64, batch), make([]float64, batch)
	for done := int64(0); done < chunk.Samples && ctx.Err() == nil; done += batch {
		g.Law.Sample(stream, x, y)
		for i := range x {
			strip, bin := (x[i]-g.X)/g.Width+strips.Count/2.0, (y[i]-g.Y)/g.Height+strips.Bins/2
			if 0 <= strip && strip < strips.Count && 0 <= bin && bin < strips.Bins {
				counts[strips.Bins*int(strip)+int(bin)]++
			}
		}
	}
	return model.Stats{"counts": counts}, ctx.Err()
}

func (g simulator) Reduce(total model.Stats, samples int64) (result model.Result) {
	for strip := range strips.Count {
		counts := total["counts"][strips.Bins*strip:][:strips.Bins]
		curve := estimate.Histogram(strips.Name(strip), g.Centres(), counts, float64(samples), g.Width*g.Height)
		result.Curves = append(result.Curves, curve)
	}
	result.Quantities = []model.Quantity{estimate.Proportion("mass", floats.Sum(total["counts"]), float64(samples), 1)}
	return result
}
