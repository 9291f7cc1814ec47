// Package normal computes the toy study.
package normal

import (
	"context"
	"math"
	"time"

	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

type simulator struct {
	mean  float64
	fault string
}

// New returns the simulator of a cell.
func New(p param.Table) (model.Simulator, error) {
	return simulator{p.Float("mean"), p.Text("fault")}, nil
}

func (simulator) Chunking() model.Chunking { return model.Chunking{First: 100, Cap: 1600, Cost: 10} }

func (s simulator) Simulate(_ context.Context, chunk model.Chunk) (model.Stats, error) {
	switch s.fault {
	case "bias":
		s.mean++
	case "infinity":
		s.mean = math.Inf(1)
	case "panic":
		panic("planted")
	case "hang":
		time.Sleep(time.Hour)
	}
	stream, sums := random.New(chunk.Seed), make([]float64, 2)
	for range chunk.Samples {
		x := s.mean + stream.Normal()
		sums[0], sums[1] = sums[0]+x, sums[1]+x*x
	}
	return model.Stats{"powers": sums}, nil
}

func (simulator) Reduce(total model.Stats, samples int64) model.Result {
	n := float64(samples)
	first, second := total["powers"][0]/n, total["powers"][1]/n
	return model.Result{
		Quantities: []model.Quantity{{Name: "mean", Value: first, Error: math.Sqrt((second - first*first) / n)}},
		Curves:     []model.Curve{{Name: "moments", X: []float64{1, 2}, Y: []float64{first, second}}},
	}
}

// Exact returns the mean and, unless that is 0, the moments.
func Exact(_ context.Context, p param.Table) (model.Result, error) {
	m := p.Float("mean")
	result := model.Result{Quantities: []model.Quantity{{Name: "mean", Value: m}}}
	if m != 0 {
		result.Curves = []model.Curve{{Name: "moments", X: []float64{0, 1, 2}, Y: []float64{1, m, m*m + 1}}}
	}
	return result, nil
}
