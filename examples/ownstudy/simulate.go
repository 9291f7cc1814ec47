package main

import (
	"context"
	"math"
	"slices"

	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

type simulator struct {
	Lambda int `key:"lambda"`
}

func newSimulator(p param.Table) (model.Simulator, error) { return param.Decode[simulator](p), nil }

func (s simulator) Chunking() model.Chunking {
	return model.Chunking{First: 1000, Cap: 4e7 / int64(s.Lambda), Cost: 5 * float64(s.Lambda)}
}

// Simulate returns sums, which the pipeline caches and adds over chunks.
func (s simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	stream, draws := random.New(chunk.Seed), make([]float64, s.Lambda)
	var sum, squares float64
	for range chunk.Samples {
		stream.Normals(draws)
		x := slices.Max(draws)
		sum, squares = sum+x, squares+x*x
	}
	return model.Stats{"sum": {sum}, "squares": {squares}}, ctx.Err()
}

func (simulator) Reduce(total model.Stats, samples int64) model.Result {
	n := float64(samples)
	mean := total["sum"][0] / n
	stderr := math.Sqrt((total["squares"][0]/n - mean*mean) / (n - 1))
	return model.Result{Quantities: []model.Quantity{{Name: "progress", Value: mean, Error: stderr}}}
}
