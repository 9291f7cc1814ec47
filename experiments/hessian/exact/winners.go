package exact

import (
	"context"
	"fmt"
	"math"

	"esrepro/experiments/hessian/internal/histogram"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/hessian/quadform"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// Winners is the exact route of hessian.winners.
func Winners(ctx context.Context, cell param.Table) (model.Result, error) {
	b, keys := newBasin(cell), param.Decode[landscape.Winners](cell)
	lambda, mu, full := keys.Lambda, float64(keys.Mu), keys.FullCovariance
	w, err := newWinners(ctx, b.law, lambda, mu)
	if err != nil {
		return model.Result{}, err
	}
	w.error += b.error

	quantities := []model.Quantity{relative("mean_omega", w.meanOmega(), w.error)}
	for i, k := range b.law.Index {
		quantities = append(quantities, model.Quantity{
			Name: fmt.Sprintf("variance_%d", i+1), Value: w.variance(k), Error: w.error * w.spread(k) * w.spread(k),
		})
	}
	if b.parent == nil {
		quantities = append(quantities, relative("learned_condition", w.variance(0)/w.variance(len(w.terms)-1), 2*w.error))
	}
	if shifted := w.shifted(); len(shifted) > maxCoupled && !full {
		quantities = append(quantities, model.Missing("inverse_deviation", fmt.Sprintf(
			"takes full_covariance, since the parent has a part in more than %d eigenspaces", maxCoupled)))
	} else {
		c, err := w.coupling(ctx, shifted)
		if err != nil {
			return model.Result{}, err
		}
		quantities = append(quantities, c.inverseDeviation())
		if full {
			quantities = append(quantities, c.coordinates(b)...)
		}
	}
	if b.parent == nil && keys.MeasuresCommutator(b.Landscape) {
		quantities = append(quantities, model.Quantity{Name: "commutator_score"}) // by symmetry, C is diagonal in the eigenbasis
	}
	if keys.Eigenvectors {
		quantities = append(quantities, b.eigenvectors()...)
	}
	s, bins := newSelection(lambda, mu), histogram.New(b.law, lambda, mu)
	curves := []model.Curve{b.omegaHistogram(s, bins)}
	if keys.Densities {
		curves = append(curves, b.densities(s, bins)...)
	}
	return model.Result{Quantities: quantities, Curves: curves}, nil
}

// A basin is a cell's Hessian and parent.
type basin struct {
	*landscape.Landscape
	parent []float64 // in the eigenbasis; nil at the optimum
	law    *quadform.Law
	error  float64 // relative, of the eigenvalues
}

func newBasin(cell param.Table) basin {
	b := basin{Landscape: landscape.Of(cell)}
	b.error = b.Rounding
	b.parent = b.ToEigen(landscape.Parent(cell))
	b.law = quadform.New(b.Eigenvalues, b.parent)
	return b
}

// relative returns a quantity with a relative error.
func relative(name string, value, err float64) model.Quantity {
	return model.Quantity{Name: name, Value: value, Error: err * math.Abs(value)}
}
