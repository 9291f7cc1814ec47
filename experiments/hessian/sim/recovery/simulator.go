// Package recovery simulates winners of a known H, and measures how well package estimator recovers it.
package recovery

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/hessian/estimator"
	"esrepro/experiments/hessian/sim/winners"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/param"
)

// A simulator draws as that of hessian.winners does, and recovers H from each chunk and from their sum.
type simulator struct {
	model.Simulator
	target
}

// Simulator returns the simulator of a cell of hessian.recovery.
func Simulator(cell param.Table) (model.Simulator, error) {
	cell, err := winners.ResolveSampler(cell.With("mu", param.Number(1)).With("full_covariance", param.Bool(true)))
	if err != nil {
		return nil, err
	}
	inner, err := winners.Simulator(cell)
	return simulator{inner, newTarget(cell)}, err
}

func (s simulator) recover(ctx context.Context, stats model.Stats, samples int64) (h, inverse *mat.Dense, err error) {
	c := winners.Covariance(s.Simulator.Reduce(stats, samples), s.N())
	spectrum, err := estimator.Selection{Lambda: s.lambda, Mu: 1}.Invert(ctx, c, float64(samples))
	if err != nil {
		return nil, nil, err
	}
	return spectrum.Hessian(), spectrum.Inverse(), nil
}

// Simulate implements model.Simulator.
func (s simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	stats, err := s.Simulator.Simulate(ctx, chunk)
	if err != nil {
		return nil, err
	}
	if h, inverse, err := s.recover(ctx, stats, chunk.Samples); err == nil { // else it adds nothing to the curves
		stats["recovered"] = estimate.AtSize(s.distance(h), chunk.Samples, s.Chunking().First)
		stats["inverse"] = estimate.AtSize(s.distance(inverse), chunk.Samples, s.Chunking().First)
	}
	return stats, ctx.Err()
}

// Reduce implements model.Simulator.
func (s simulator) Reduce(total model.Stats, samples int64) model.Result {
	h, inverse, err := s.recover(context.Background(), total, samples)
	var noise noise
	if err == nil {
		noise, err = newNoise(context.Background(), s.shape, s.lambda)
	}
	if err != nil {
		return model.Result{Quantities: []model.Quantity{model.Missing("recovery_error", err.Error())}}
	}
	n, first := float64(samples), s.Chunking().First
	r := model.Result{
		Quantities: []model.Quantity{
			{Name: "recovery_error", Value: s.distance(h), Error: s.relative(noise.greatest, n)},
			{Name: "inverse_error", Value: s.distance(inverse), Error: model.None, Note: "the error of this one sample"},
		},
		Curves: []model.Curve{
			estimate.BySize("recovered", total["recovered"], first, samples, s.distance(h)),
			estimate.BySize("inverse", total["inverse"], first, samples, s.distance(inverse)),
		},
	}
	r.Quantities = append(r.Quantities, s.eigenvalues(h, noise, n)...)
	// Noise spreads an m-fold eigenvalue by about m times the error of its mean. Once that reaches 0,
	// the method may be far from linear.
	least := r.Quantity(eigenvalueName(0)).Error * float64(s.Spaces[0].Multiplicity())
	if excess := 2 * least / s.Eigenvalues[0]; excess > 1 {
		for i := range r.Quantities {
			r.Quantities[i].Error = model.None
			r.Quantities[i].Note = fmt.Sprintf("a standard error takes about %.0e samples, to lift the least eigenvalue out of the noise",
				1.5*n*excess*excess)
		}
	}
	return r
}

// eigenvalues returns an estimate of trace 1 along the true eigenvectors, scaled to the true trace.
func (t target) eigenvalues(h *mat.Dense, noise noise, winners float64) (all []model.Quantity) {
	var turned mat.Dense
	turned.Product(t.Basis().T(), h, t.Basis())
	for _, space := range t.Spaces {
		block := func(m *mat.Dense) mat.Matrix { return m.Slice(space.From, space.To, space.From, space.To) }
		scale := t.trace / float64(space.Multiplicity())
		// The trace is fixed, which leaves only rounding in the mean over all directions.
		stderr := math.Sqrt(max(mat.Sum(block(noise.diagonal)), 0)/winners) + 1e-14
		for k := space.From; k < space.To; k++ {
			all = append(all, model.Quantity{Name: eigenvalueName(k), Value: scale * mat.Trace(block(&turned)), Error: scale * stderr})
		}
	}
	return all
}
