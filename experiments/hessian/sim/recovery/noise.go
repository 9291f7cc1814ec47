package recovery

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/hessian/estimator"
	"esrepro/experiments/hessian/exact"
)

// noise is how sampling disturbs the recovered H of trace 1, to first order. Its numbers are
// covariances of entries in the true eigenbasis, times the number of winners.
type noise struct {
	diagonal *mat.Dense
	total    float64 // of the variances of all entries
	greatest float64 // bounds the variance along any one direction in the space of matrices
}

// newNoise linearises the recovery about some ascending eigenvalues of sum 1.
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
	response, err := estimator.Selection{Lambda: lambda, Mu: 1}.Linearize(ctx, eigenvalues, c)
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
	s.diagonal.Product(response.Eigenvalues, squares, response.Eigenvalues.T())
	s.total = mat.Trace(s.diagonal)
	s.greatest = s.total
	for i := range n {
		for j := range i {
			slope := response.Slope(eigenvalues, c, i, j)
			pair := 2 * slope * (slope * b.At(i, j))
			s.total, s.greatest = s.total+pair, max(s.greatest, pair)
		}
	}
	return s, nil
}
