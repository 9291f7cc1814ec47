// Package generation computes the exact values of es.generation: the densities of Lemma 1, over each bin.
package generation

import (
	"context"
	"math"
	"slices"

	"esrepro/experiments/es/internal/onestep"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/num/quadrature"
	"esrepro/experiments/num/root"
	"esrepro/experiments/param"
)

const (
	tolerance = 1e-10 // for each panel
	ignored   = 1e-14 // the probability of each tail of x that is left out
	// leastFeasible is the probability of a feasible step below which those errors would show.
	leastFeasible = 1e-4
)

// A plane integrates over x = middle + spread·sinh z, so that heavy tails take few panels.
type plane struct {
	onestep.Cell
	middle, spread float64
	breaks         []float64 // in z
}

func newPlane(c onestep.Cell) plane {
	p := plane{Cell: c, breaks: []float64{0}}
	p.spread, _ = step.Spread(c.Law)
	p.middle, _ = step.Middle(c.Law)
	for _, sign := range []float64{-1, 1} {
		for z, tail := 0.5, 1.0; tail > ignored; z = max(z+0.5, 1.5*z) {
			_, below, above := c.Law.First(p.x(sign * z))
			p.breaks, tail = append(p.breaks, sign*z), min(below, above)
		}
	}
	slices.Sort(p.breaks)
	p.breaks = quadrature.Reveal(p.first, func(z float64) float64 {
		_, below, _ := c.Law.First(p.x(z))
		return below
	}, p.breaks, tolerance)
	return p
}

func (p plane) z(x float64) float64 { return math.Asinh((x - p.middle) / p.spread) }

func (p plane) x(z float64) float64 { return p.middle + p.spread*math.Sinh(z) }

// first returns the density of z.
func (p plane) first(z float64) float64 {
	density, _, _ := p.Law.First(p.x(z))
	return density * p.spread * math.Cosh(z)
}

// under integrates weight(z) h(x, y) over y ≤ top(x), where top has a kink at the given x.
func (p plane) under(top func(x float64) float64, kink float64, weight func(z float64) float64) *quadrature.Primitive {
	breaks := p.breaks
	if i, found := slices.BinarySearch(breaks, p.z(kink)); !found && 0 < i && i < len(breaks) {
		breaks = slices.Insert(slices.Clone(breaks), i, p.z(kink))
	}
	return quadrature.Integrate(func(z float64) float64 {
		x := p.x(z)
		return p.first(z) * p.Law.Conditional(x, top(x)) * weight(z)
	}, breaks, tolerance)
}

func unweighted(float64) float64 { return 1 }

// boundary returns the line g = a.
func (p plane) boundary(a float64) func(x float64) float64 {
	return func(x float64) float64 { return (a - p.Cos*x) / p.Sin }
}

// Exact returns the densities of Eqs. 6 and 7 averaged over each bin, and C_δ(½, ¼).
func Exact(ctx context.Context, params param.Table) (model.Result, error) {
	p := newPlane(onestep.Read(params))
	feasible := p.under(p.boundary(p.Delta), p.Delta/p.Cos, unweighted)
	mass, lambda := feasible.Total(), float64(p.Lambda)
	if !(mass > leastFeasible) {
		const reason = "too few steps are feasible at this distance"
		return model.Result{Quantities: []model.Quantity{model.Missing("feasible_copula", reason)}}, nil
	}
	result := model.Result{Quantities: []model.Quantity{p.copula(mass)}}
	known := map[float64]float64{} // the integrals for the bins of y share most of their nodes
	for i, weight := range []func(z float64) float64{
		func(float64) float64 { return 1 / mass }, // Eq. 6
		func(z float64) float64 { // Eq. 7
			if _, ok := known[z]; !ok {
				known[z] = lambda / mass * math.Pow(feasible.At(z)/mass, lambda-1)
			}
			return known[z]
		},
	} {
		for _, v := range onestep.Views(p.Law, p.masses(ctx, weight)) {
			curve := model.Curve{Name: onestep.Sources[i] + v.Suffix, X: v.X}
			for _, m := range v.Mass {
				curve.Y = append(curve.Y, max(m, 0)/v.Size)
			}
			result.Curves = append(result.Curves, curve)
		}
	}
	return result, ctx.Err()
}

// masses integrates weight(z) h(x, y) over the feasible part of each bin.
func (p plane) masses(ctx context.Context, weight func(z float64) float64) []float64 {
	mass := make([]float64, onestep.Bins*onestep.Bins)
	x, y := onestep.Axes(p.Law)
	boundary := p.boundary(p.Delta)
	var lower [onestep.Bins]float64 // each column's mass below the row
	for row := 0; row < onestep.Bins && ctx.Err() == nil; row++ {
		edge := y.Edge(row)
		under := p.under(func(x float64) float64 { return min(edge, boundary(x)) }, (p.Delta-p.Sin*edge)/p.Cos, weight)
		var left float64
		for column := range onestep.Bins {
			sum := under.At(p.z(x.Edge(column)))
			mass[onestep.Bins*column+row] = sum - left - lower[column]
			lower[column], left = sum-left, sum
		}
	}
	return mass
}

// copula returns C_δ(½, ¼), the copula of a feasible step's components along ∇g and across it.
func (p plane) copula(mass float64) model.Quantity {
	quadrant := func(a, b float64) *quadrature.Primitive { // g ≤ a and M·∇g⊥ ≤ b
		boundary := p.boundary(a)
		return p.under(
			func(x float64) float64 { return min(boundary(x), (b+p.Sin*x)/p.Cos) },
			p.Cos*a-p.Sin*b,
			unweighted,
		)
	}
	var miss float64
	quantile := func(share float64, below func(float64) *quadrature.Primitive) float64 {
		const reach, unit = 160, 1e-30 // x = unit·sinh z covers every scale that a law can have
		var at *quadrature.Primitive
		z := root.Bisect(-reach, reach, func(z float64) bool {
			at = below(unit * math.Sinh(z))
			return at.Total() < share*mass
		})
		miss += math.Abs(at.Total()-share*mass) + at.Error
		return unit * math.Sinh(z)
	}
	median := quantile(0.5, func(a float64) *quadrature.Primitive { return quadrant(a, math.Inf(1)) })
	quartile := quantile(0.25, func(b float64) *quadrature.Primitive { return quadrant(p.Delta, b) })
	corner := quadrant(median, quartile)
	return model.Quantity{
		Name:  "feasible_copula",
		Value: corner.Total() / mass,
		Error: (miss + corner.Error + tolerance) / mass,
	}
}
