package chotard2014

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/es/exact/collocation"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
)

// An equivalent is what a lemma makes of a cell: an angle, and the values that follow from it.
type equivalent struct {
	theta       float64
	rate, delta model.Quantity
}

// solved holds the isotropic chains that either check has solved, by λ and θ.
var solved sync.Map

func solveIsotropic(lambda int, theta float64) model.Result {
	solve, _ := solved.LoadOrStore([2]float64{float64(lambda), theta}, sync.OnceValue(func() model.Result {
		r, _ := collocation.Solve(context.Background(), step.Standard, lambda, theta) // fails only with its context
		return model.Result{Quantities: r.Quantities}
	}))
	return solve.(func() model.Result)()
}

// isotropic solves for standard normal steps at an angle, and scales the rate and δ. Past π/2 there
// is nothing to solve.
func isotropic(c chainCell, theta, rateScale, deltaScale float64) equivalent {
	var r model.Result
	if theta > 0 && theta < math.Pi/2 {
		r = solveIsotropic(c.lambda, theta)
	}
	scaled := func(name string, scale float64) model.Quantity {
		q := r.Quantity(name)
		q.Value, q.Error = scale*q.Value, scale*q.Error
		return q
	}
	return equivalent{theta, scaled("rate", c.sigma*rateScale), scaled("mean_delta", deltaScale)}
}

func printedEquivalent(c chainCell) equivalent {
	rows := c.Params.Table("steps").Matrix("covariance")
	var factor mat.Cholesky
	factor.Factorize(mat.NewSymDense(len(rows), slices.Concat(rows...))) // validation has done so once
	var beta [2]float64
	for k := range beta {
		unit := mat.NewVecDense(len(rows), nil)
		unit.SetVec(k, 1)
		_ = factor.SolveVecTo(unit, unit) // it only warns of a large condition number
		beta[k] = math.Sqrt(unit.AtVec(k))
	}
	sin, cos := math.Sincos(c.theta)
	return isotropic(c, math.Atan2(beta[1]*sin, beta[0]*cos), 1/beta[0], model.None)
}

// whitenedNormal writes g(M) in the whitened coordinates of a normal M. Its part along f is
// e₁ᵀCn/√C₁₁, and that across f is the rest of √(nᵀCn).
func (c chainCell) whitenedNormal() (along, across float64) {
	spread, slope, residual := c.law.(step.Normal).Regression()
	sin, cos := math.Sincos(c.theta)
	return spread * (cos + slope*sin), residual * sin
}

func correctedEquivalent(c chainCell) equivalent {
	along, across := c.whitenedNormal()
	return isotropic(c, math.Atan2(across, along), math.Sqrt(c.law.(step.Normal).C11), math.Hypot(along, across))
}
