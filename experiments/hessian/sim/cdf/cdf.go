// Package cdf simulates hessian.cdf: it counts the draws x ~ N(parent, I) with J(x) ≤ ψ.
package cdf

import (
	"context"
	"fmt"

	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

type simulator struct {
	landscape.CDF
	cell param.Table
	n    int
}

// New returns the simulator of a cell.
func New(cell param.Table) (model.Simulator, error) {
	return simulator{param.Decode[landscape.CDF](cell), cell, landscape.Dimension(cell)}, nil
}

// batch is the number of generations drawn together, and the size of the first chunk.
const batch = 1024

func (s simulator) Chunking() model.Chunking {
	draws := int64(s.n * s.Lambda)
	return model.Chunking{First: batch, Cap: max(batch, 1<<26/draws), Cost: 3 * float64(draws)}
}

// Simulate draws in the eigenbasis, one coordinate of a whole batch at a time.
func (s simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	l := landscape.Of(s.cell)
	parent := make([]float64, s.n)
	copy(parent, l.ToEigen(landscape.Parent(s.cell)))
	stream := random.New(chunk.Seed)
	var candidates, winners int
	var z [batch]float64
	for range chunk.Samples / batch {
		var hit [batch]int
		for range s.Lambda {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			var values [batch]float64
			for k, delta := range l.Eigenvalues {
				stream.Normals(z[:])
				vector.AddSquares(values[:], delta, z[:], parent[k], 1)
			}
			for i, value := range &values {
				below := 0
				if value <= s.Psi { // this takes no branch
					below = 1
				}
				candidates, winners, hit[i] = candidates+below, winners+below&^hit[i], hit[i]|below
			}
		}
	}
	return model.Stats{"hits": {float64(candidates), float64(winners)}}, nil
}

func (s simulator) Reduce(total model.Stats, samples int64) model.Result {
	hits, generations := total["hits"], float64(samples)
	r := model.Result{Quantities: []model.Quantity{share("cdf", hits[0], generations*float64(s.Lambda))}}
	if s.Lambda > 1 {
		r.Quantities = append(r.Quantities, share("winner_cdf", hits[1], generations))
	}
	return r
}

// share returns the estimate of a CDF from the hits among some draws.
func share(name string, hits, draws float64) model.Quantity {
	switch hits {
	case 0:
		return model.Missing(name, fmt.Sprintf("no estimate: none of %.0f draws fell below ψ", draws))
	case draws:
		return model.Missing(name, fmt.Sprintf("no estimate: none of %.0f draws fell above ψ", draws))
	}
	return estimate.Proportion(name, hits, draws, 1)
}
