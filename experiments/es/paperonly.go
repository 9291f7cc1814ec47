package es

import (
	"context"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

type exactRoute = func(context.Context, param.Table) (model.Result, error)

// paperOnly guards an exact route that knows no other strategy than the paper's.
func paperOnly(exact exactRoute) exactRoute {
	return func(ctx context.Context, p param.Table) (model.Result, error) {
		if !strategy.Of(p).IsPaper() {
			return model.Result{}, nil
		}
		return exact(ctx, p)
	}
}
