// Package cdf simulates hessian.cdf: it counts the draws x ~ N(parent, I) with J(x) ≤ ψ.
package cdf

import (
	"context"
	"fmt"
	"math"

	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// enough is the count, on each side of ψ, from which a standard error means what it says.
const enough = 30

type simulator struct {
	cell param.Table
	n    int
}

// New returns the simulator of a cell.
func New(cell param.Table) (model.Simulator, error) {
	return simulator{cell, landscape.Dimension(cell)}, nil
}

func (s simulator) Chunking() model.Chunking {
	return model.Chunking{First: 1024, Cap: 1 << 26 / int64(s.n), Cost: 3 * float64(s.n)}
}

// Simulate draws in the eigenbasis, one coordinate of a whole batch at a time.
func (s simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	const batch = 1024
	l, psi := landscape.Of(s.cell), s.cell.Float("psi")
	parent := make([]float64, s.n)
	copy(parent, l.ToEigen(s.cell.Vector("parent")))
	stream := random.New(chunk.Seed)
	var hits int
	var z [batch]float64
	for range chunk.Samples / batch {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var values [batch]float64
		for k, delta := range l.Eigenvalues {
			stream.Normals(z[:])
			for i := range values {
				x := parent[k] + z[i]
				values[i] += float64(delta * x * x)
			}
		}
		for _, value := range &values {
			if value <= psi {
				hits++
			}
		}
	}
	return model.Stats{"hits": {float64(hits)}}, nil
}

func (simulator) Reduce(total model.Stats, samples int64) model.Result {
	hits, n := total["hits"][0], float64(samples)
	share := hits / n
	q := model.Quantity{Name: "cdf", Value: share, Error: math.Sqrt(share * (1 - share) / n)}
	count, side := hits, "below"
	if share > 0.5 {
		count, side = n-hits, "above"
	}
	switch {
	case count == 0:
		q = model.Missing("cdf", fmt.Sprintf("no estimate: none of %d draws fell %s ψ", samples, side))
	case count < enough:
		q.Error = model.None
		q.Note = fmt.Sprintf("no standard error: %v of %d draws fell %s ψ, and it takes %d", count, samples, side, enough)
	}
	return model.Result{Quantities: []model.Quantity{q}}
}
