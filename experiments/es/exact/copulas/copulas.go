// Package copulas computes the exact values of es.copula: one copula at one point.
package copulas

import (
	"context"
	"math"

	"esrepro/experiments/es/internal/square"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/model"
	"esrepro/experiments/num/quadrature"
	"esrepro/experiments/num/root"
	"esrepro/experiments/param"
)

// A precision bounds the rounding of a copula's values.
type precision struct {
	cdf, density float64 // relative
	floor, tau   float64 // absolute, of the CDF and of τ
	resolved     float64 // the least coordinate that is told apart from 0
}

// precisionOf returns bounds from comparison with values at hundreds of digits.
func precisionOf(c copula.Copula) precision {
	if c.Plain() {
		return precision{cdf: 1e-12, density: 1e-11, tau: 1e-13, resolved: 1e-250}
	}
	return precision{density: 1e-9, floor: 1e-11, tau: 1e-11, resolved: 1e-30}
}

// Exact returns the values of a cell.
func Exact(_ context.Context, p param.Table) (model.Result, error) {
	c, u, v := copula.New(p), p.Float("u"), p.Float("v")
	bounds := precisionOf(c)
	cdf, swapped := evaluate("cdf", c.CDF, u, v, bounds.cdf), evaluate("cdf", c.CDF, v, u, bounds.cdf)
	cdf.Error, swapped.Error = cdf.Error+bounds.floor, swapped.Error+bounds.floor
	density := evaluate("density", c.Density, u, v, bounds.density)
	density.Error += bounds.floor
	if min(u, v) < bounds.resolved {
		cdf.Error = min(u, v)
	}
	if min(u, v) < bounds.resolved || max(u, v) == 1 {
		density = model.Missing("density", "the density is not defined on the edge of the unit square")
	}
	return model.Result{Quantities: []model.Quantity{
		cdf, density,
		{Name: "kendall_tau", Value: c.KendallTau(), Error: bounds.tau},
		{Name: "asymmetry", Value: cdf.Value - swapped.Value, Error: cdf.Error + swapped.Error},
		localDensity(c, u, v), emptyArea(c), eq24Printed(c, u, v, density), eq24CorrectedLocal(c, u, v),
	}}, nil
}

// evaluate adds to a relative error the effect of rounding in u, which is large beside the edge of the support.
func evaluate(name string, f func(u, v copula.Probability) float64, u, v, relative float64) model.Quantity {
	const nudge = 1e-14
	value := f(copula.At(u), copula.At(v))
	spread := math.Abs(f(copula.FromLogit(math.Log(u/(1-u))+nudge), copula.At(v)) - value)
	return model.Quantity{Name: name, Value: value, Error: relative*value + spread}
}

// localDensity returns the mean density on the square from C at its corners, and so from no formula for the density.
func localDensity(c copula.Copula, u, v float64) model.Quantity {
	u0, u1 := square.Span(u)
	v0, v1 := square.Span(v)
	cdf := func(u, v float64) float64 { return c.CDF(copula.At(u), copula.At(v)) }
	mass := cdf(u1, v1) - cdf(u0, v1) - cdf(u1, v0) + cdf(u0, v0)
	const area = square.Side * square.Side
	bounds := precisionOf(c)
	return model.Quantity{
		Name:  "local_density",
		Value: max(mass, 0) / area,
		Error: (bounds.cdf*cdf(u1, v1) + 4*bounds.floor) / area,
	}
}

// emptyArea measures where the density vanishes. For each u, that is an interval of v from 0,
// whose end is found by bisection on the density itself.
func emptyArea(c copula.Copula) model.Quantity {
	const name, reach, tolerance = "empty_area", 40.0, 1e-15 // in logits; beyond them lies an area of 1e-17
	if c.Rotation = 0; !c.Archimedean() {                    // an elliptical density vanishes only by underflow
		return model.Quantity{Name: name}
	}
	area := quadrature.Integrate(func(z float64) float64 {
		u := copula.FromLogit(z)
		given := c.Point(u)
		empty := func(z float64) bool { return math.IsInf(c.LogDensity(given, c.Point(copula.FromLogit(z))), -1) }
		if !empty(-reach) {
			return 0
		}
		return copula.FromLogit(root.Bisect(-reach, reach, empty)).Below * u.Below * u.Above
	}, []float64{-reach, -20, -10, -5, 0, 5, 10, 20, reach}, tolerance)
	if !c.Strict() && area.Total() < 1e-11 {
		return model.Missing(name, "positive, but too small to measure")
	}
	return model.Quantity{
		Name:  name,
		Value: area.Total(),
		Error: area.Error + tolerance + min(precisionOf(c).floor, area.Total()),
	}
}
