package main

import (
	"context"
	"math"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// exact integrates x λ φ(x) Φ(x)^(λ−1). Its error is the change from half as many nodes, plus rounding.
func exact(_ context.Context, p param.Table) (model.Result, error) {
	const reach, nodes, rounding = 10, 800, 1e-11
	lambda, normal := p.Float("lambda"), distuv.UnitNormal
	f := func(x float64) float64 { return x * lambda * normal.Prob(x) * math.Pow(normal.CDF(x), lambda-1) }
	fine, coarse := quad.Fixed(f, -reach, reach, nodes, nil, 0), quad.Fixed(f, -reach, reach, nodes/2, nil, 0)
	progress := model.Quantity{Name: "progress", Value: fine, Error: math.Abs(fine-coarse) + rounding}
	return model.Result{Quantities: []model.Quantity{progress}}, nil
}
