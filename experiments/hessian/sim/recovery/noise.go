package recovery

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/hessian/exact"
)

// noise is how sampling disturbs the recovered H of trace 1, to first order. Its numbers are
// covariances of entries in the true eigenbasis, times the number of winners.
type noise struct {
	diagonal *mat.Dense
	total    float64 // of the variances of all entries
	greatest float64 // bounds the variance along any one direction in the space of matrices
}

// newNoise linearises Recover about some ascending eigenvalues of sum 1.
func newNoise(ctx context.Context, eigenvalues []float64, lambda float64) (noise, error) {
	n := len(eigenvalues)
	c, err := exact.Variances(ctx, eigenvalues, lambda, 1)
	if err != nil {
		return noise{}, err
	}
	b, err := exact.Products(ctx, eigenvalues, lambda)
	if err != nil {
		return noise{}, err
	}
	gain, err := response(ctx, eigenvalues, c, lambda)
	if err != nil {
		return noise{}, err
	}
	squares := mat.NewDense(n, n, nil) // Cov(yᵢ²/cᵢ, yⱼ²/cⱼ)
	squares.Apply(func(i, j int, _ float64) float64 {
		if i == j {
			return 3*b.At(i, i)/c[i]/c[i] - 1
		}
		return b.At(i, j)/c[i]/c[j] - 1
	}, squares)
	s := noise{diagonal: &mat.Dense{}}
	s.diagonal.Product(gain, squares, gain.T())
	s.total = mat.Trace(s.diagonal)
	s.greatest = s.total
	for i := range n {
		for j := range i {
			// Off the diagonal, a function of a matrix responds by its divided difference.
			slope := (gain.At(i, i) - gain.At(i, j)) / c[i]
			if c[j]-c[i] > 1e-6*c[j] {
				slope = (eigenvalues[i] - eigenvalues[j]) / (c[i] - c[j])
			}
			pair := 2 * slope * (slope * b.At(i, j))
			s.total, s.greatest = s.total+pair, max(s.greatest, pair)
		}
	}
	return s, nil
}

// response returns ∂Δᵢ/∂ln cⱼ, for the recovered Δ and the observed c. A change in ln cᵢ is that
// of the exact ln cᵢ(Δ), plus (1 − cᵢ) times a change in the common factor of the excess precisions.
func response(ctx context.Context, eigenvalues, c []float64, lambda float64) (*mat.Dense, error) {
	const step = 1e-6
	n := len(c)
	system, units := mat.NewDense(n+1, n+1, nil), make([]float64, n)
	for j, value := range eigenvalues {
		units[j] = value + eigenvalues[n-1]*c[n-1] // a change in Δⱼ that changes cⱼ by a good part
		moved := slices.Clone(eigenvalues)
		moved[j] += step * units[j]
		changed, err := exact.Variances(ctx, moved, lambda, 1)
		if err != nil {
			return nil, err
		}
		for i := range n {
			system.Set(i, j, math.Log(changed[i]/c[i])/step)
		}
		system.Set(j, n, 1-c[j])
	}
	system.SetRow(n, append(slices.Clone(units), 0)) // the trace stays 1
	if err := system.Inverse(system); err != nil {
		return nil, err
	}
	gain := system.Slice(0, n, 0, n).(*mat.Dense)
	for i, unit := range units {
		floats.Scale(unit, gain.RawRowView(i))
	}
	return gain, nil
}
