// Package density computes the study es.density: a step's density h(x, y) along three strips of x.
package density

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// Count is the number of strips. They are one spread wide (see step.Spread), and centred on −1, 0
// and 1 spreads. Each has its bins over ±3 spreads of y.
const Count = 3

const (
	bins  = 18
	batch = 1024
)

type grid struct {
	law           step.Law
	width, height float64 // of a bin
}

func newGrid(p param.Table) grid {
	law := step.New(p.Table("steps"))
	x, y := step.Spread(law)
	return grid{law, x, y / 3}
}

// Area returns the area of one bin.
func Area(p param.Table) float64 {
	g := newGrid(p)
	return g.width * g.height
}

// Name returns the name of a strip's curve.
func Name(strip int) string { return fmt.Sprintf("strip_%d", strip+1) }

func (g grid) centres() (y []float64) {
	for bin := range bins {
		y = append(y, (float64(bin-bins/2)+0.5)*g.height)
	}
	return y
}

// New returns the simulator of a cell, which counts steps in each bin.
func New(p param.Table) (model.Simulator, error) { return newGrid(p), nil }

func (grid) Chunking() model.Chunking {
	return model.Chunking{First: batch, Cap: 4096 * batch, Cost: 40}
}

func (g grid) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	stream := random.New(chunk.Seed)
	counts, x, y := make([]float64, Count*bins), make([]float64, batch), make([]float64, batch)
	for done := int64(0); done < chunk.Samples && ctx.Err() == nil; done += batch {
		g.law.Sample(stream, x, y)
		for i := range x {
			if strip, bin := x[i]/g.width+Count/2.0, y[i]/g.height+bins/2; 0 <= strip && strip < Count && 0 <= bin && bin < bins {
				counts[bins*int(strip)+int(bin)]++
			}
		}
	}
	return model.Stats{"counts": counts}, ctx.Err()
}

func (g grid) Reduce(total model.Stats, samples int64) (result model.Result) {
	for strip := range Count {
		counts := total["counts"][bins*strip:][:bins]
		result.Curves = append(result.Curves, estimate.Histogram(Name(strip), g.centres(), counts, float64(samples), g.width*g.height))
	}
	result.Quantities = []model.Quantity{estimate.Proportion("mass", floats.Sum(total["counts"]), float64(samples), 1)}
	return result
}
