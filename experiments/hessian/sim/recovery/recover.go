// Package recovery estimates H, up to scale, from the winners' covariance at a finite λ.
//
// C has the eigenvectors of H, and its eigenvalues cᵢ are a known function of those of H. The
// excess precision 1/cᵢ − 1 is nearly proportional to Δᵢ, which makes that function easy to invert.
package recovery

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/hessian/exact"
)

// Recover returns the H of trace 1 that explains the covariance of some number of winners, each the
// best of λ about the optimum, and beside it the multiple of C⁻¹ of trace 1.
//
// A direction whose curvature is lost in the noise may get a negative one: clipping it would bias H.
func Recover(ctx context.Context, c *mat.SymDense, winners, lambda float64) (h, inverse *mat.Dense, err error) {
	var e mat.EigenSym
	if !e.Factorize(c, true) || !(e.RawValues()[0] > 0) {
		return nil, nil, errors.New("the covariance is singular")
	}
	n := c.SymmetricDim()
	precisions, excess := make([]float64, n), make([]float64, n)
	for i, variance := range e.RawValues() {
		precisions[i] = 1 / variance
		// The inverse of a sample covariance is too great by the factor N/(N − n − 1).
		excess[i] = (1-float64(n+1)/winners)/variance - 1
	}
	eigenvalues, err := spectrum(ctx, excess, lambda)
	if err != nil {
		return nil, nil, err
	}
	compose := func(values []float64) *mat.Dense {
		floats.Scale(1/floats.Sum(values), values)
		var m mat.Dense
		m.Product(e.RawQ(), mat.NewDiagDense(n, values), e.RawQ().T())
		return &m
	}
	return compose(eigenvalues), compose(precisions), nil
}

// spectrum returns eigenvalues whose exact excess precisions are proportional to the observed
// ones, by iterating Δᵢ ← Δᵢ · observedᵢ/exactᵢ(Δ).
func spectrum(ctx context.Context, observed []float64, lambda float64) ([]float64, error) {
	const (
		flat    = 1e-6 // an excess under this is as good as 0, and keeps the model positive definite
		settled = 1e-7
	)
	if !(floats.Sum(observed) > 0) {
		return nil, errors.New("the winners are too few to show any selection")
	}
	ratios := slices.Repeat([]float64{1}, len(observed)) // Δᵢ/excessᵢ
	trial, next := make([]float64, len(observed)), make([]float64, len(observed))
	for range 100 {
		for i, excess := range observed {
			trial[i] = ratios[i] * max(excess, flat)
		}
		floats.Scale(1/floats.Sum(trial), trial)
		variances, err := exact.Variances(ctx, trial, lambda, 1)
		if err != nil {
			return nil, err
		}
		for i, c := range variances {
			ratios[i] = trial[i] / max(1/c-1, flat*flat)
			next[i] = ratios[i] * max(observed[i], flat)
		}
		floats.Scale(1/floats.Sum(next), next)
		if floats.Distance(next, trial, math.Inf(1)) < settled {
			return floats.MulTo(next, ratios, observed), nil
		}
	}
	return nil, errors.New("the iteration for the eigenvalues did not settle")
}
