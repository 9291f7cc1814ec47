package recovery

import (
	"context"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/hessian/exact"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// A target is the H to recover.
type target struct {
	*landscape.Landscape
	lambda, trace float64
	shape         []float64 // the eigenvalues over the trace
}

func newTarget(cell param.Table) target {
	l, keys := landscape.Of(cell), param.Decode[struct {
		Lambda float64 `key:"lambda"`
	}](cell)
	t := target{l, keys.Lambda, floats.Sum(l.Eigenvalues), slices.Clone(l.Eigenvalues)}
	floats.Scale(1/t.trace, t.shape)
	return t
}

// distance returns the relative error of an estimate of trace 1, in the Frobenius norm.
func (t target) distance(estimate *mat.Dense) float64 {
	var gap mat.Dense
	gap.Scale(t.trace, estimate)
	gap.Sub(&gap, t.Dense())
	return mat.Norm(&gap, 2) / floats.Norm(t.Eigenvalues, 2)
}

// relative turns a variance of noise into a relative error, for some number of winners.
func (t target) relative(variance, winners float64) float64 {
	return math.Sqrt(variance/winners) / floats.Norm(t.shape, 2)
}

func eigenvalueName(k int) string { return "eigenvalue_" + strconv.Itoa(k+1) }

// Exact is the exact route of hessian.recovery.
func Exact(ctx context.Context, cell param.Table) (model.Result, error) {
	t := newTarget(cell)
	noise, err := newNoise(ctx, t.shape, t.lambda)
	if err != nil {
		return model.Result{}, err
	}
	inverse, err := exact.Variances(ctx, t.shape, t.lambda, 1)
	if err != nil {
		return model.Result{}, err
	}
	for i, c := range inverse {
		inverse[i] = 1 / c
	}
	floats.Scale(1/floats.Sum(inverse), inverse)
	constant := t.relative(noise.total, 1)
	r := model.Result{Quantities: []model.Quantity{
		{Name: "recovery_noise", Value: constant, Error: 1e-4 * constant}, // from finite differences
		{Name: "inverse_bias", Value: floats.Distance(inverse, t.shape, 2) / floats.Norm(t.shape, 2), Error: 1e-9},
	}}
	for k, value := range t.Eigenvalues {
		r.Quantities = append(r.Quantities, model.Quantity{Name: eigenvalueName(k), Value: value})
	}
	return r, nil
}
