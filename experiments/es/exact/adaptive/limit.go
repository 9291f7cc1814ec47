// Package adaptive gives the exact values of es.adaptive: Λ wherever it is known, and its limits
// without the constraint and under slow adaptation.
package adaptive

import (
	"context"

	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/es/exact/collocation"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// Exact returns the exact values of a cell.
func Exact(ctx context.Context, p param.Table) (model.Result, error) {
	s := adaptation.NewSetting(p)
	forecast := s.Forecast()
	free := model.Quantity{Name: "free_rate", Value: forecast.Free.Drift, Error: forecast.Free.Error}
	rate := model.Missing("log_sigma_rate", "no exact value is known while the constraint acts")
	if forecast.Fate == adaptation.Leaves {
		rate = model.Quantity{Name: rate.Name, Value: free.Value, Error: free.Error}
	}
	slow, err := slowLimit(ctx, s)
	return model.Result{Quantities: []model.Quantity{rate, free, slow}}, err
}

// Strength returns the factor that Λ shares with μ·E|move|² − 2 under slow adaptation, which is 1/(2dN) or τ².
// It is None where that limit does not hold.
func Strength(s adaptation.Setting) float64 {
	if p := s.Problem; s.Constrained && p.Law == step.Standard {
		switch r := s.Rule.(type) {
		case adaptation.Self: // selection acts on ξ through the step as drawn, which only here is the move
			if p.IsPaper() {
				return r.Tau * r.Tau
			}
		case adaptation.CSA: // truncation and elitism shorten the coordinates beyond the plane too
			if r.Cumulation == 1 && (r.Dimension == 2 || p.Handling != strategy.Truncate && !p.Elitist) {
				return r.Gain()
			}
		}
	}
	return model.None
}

func slowLimit(ctx context.Context, s adaptation.Setting) (model.Quantity, error) {
	const name = "slow_limit"
	factor := Strength(s)
	if !model.Exists(factor) {
		return model.Missing(name, "known only under the constraint with standard normal steps: "+
			"for self-adaptation of the paper's strategy, "+
			"and for CSA with cumulation 1 (with truncation or elitism, in two dimensions)"), nil
	}
	chain := collocation.Chain{Law: s.Problem.Law, Strategy: s.Problem.Strategy, Theta: s.Theta}
	constant, err := collocation.Solve(ctx, chain, "mean_square")
	square, parents := constant.Quantity("mean_square"), s.Problem.EffectiveMu()
	return model.Quantity{
		Name: name, Value: factor * (parents*square.Value - 2), Error: factor * parents * square.Error,
		Note: square.Note,
	}, err
}
