// Package density computes the exact values of es.density: a step's density h(x, y) along three strips of x.
package density

import (
	"context"
	"math"
	"slices"

	"esrepro/experiments/es/internal/strips"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/num/quadrature"
	"esrepro/experiments/param"
)

// Exact returns the density averaged over each bin. It integrates h itself, which for a copula is Eq. 23.
func Exact(ctx context.Context, p param.Table) (model.Result, error) {
	const tolerance, budget = 1e-8, 3_000_000 // for each panel, and in values of h
	g := strips.New(p)
	var result model.Result
	mass, calls := model.Quantity{Name: "mass"}, 0
	spent := func() bool { return calls > budget || ctx.Err() != nil }
	for strip := range strips.Count {
		curve := model.Curve{Name: strips.Name(strip), X: g.Centres()}
		centre := g.X + float64(strip-strips.Count/2)*g.Width
		across := revealed(g.Law, []float64{centre - g.Width/2, centre, centre + g.Width/2}, tolerance)
		for _, middle := range curve.X {
			var inner float64 // the greatest error along y
			bin := quadrature.Integrate(func(x float64) float64 {
				if spent() {
					return 0
				}
				along := integrate(
					g.Law,
					x,
					[]float64{middle - g.Height/2, middle + g.Height/2},
					tolerance/g.Width/10,
					&calls,
				)
				inner = max(inner, along.Error)
				return along.Total()
			}, across, tolerance)
			curve.Y = append(curve.Y, bin.Total()/(g.Width*g.Height))
			mass.Value += bin.Total()
			mass.Error += bin.Error + inner*g.Width
		}
		result.Curves = append(result.Curves, curve)
	}
	if spent() || !(mass.Error < 1e-4) {
		return model.Result{
			Quantities: []model.Quantity{model.Missing("mass", "the density is too sharp to integrate")},
		}, ctx.Err()
	}
	result.Quantities = []model.Quantity{mass}
	return result, nil
}

// revealed returns breaks in x between which no jump and no spike can hide.
func revealed(law step.Law, breaks []float64, tolerance float64) []float64 {
	first := func(x float64) float64 {
		density, _, _ := law.First(x)
		return density
	}
	below := func(x float64) float64 {
		_, below, _ := law.First(x)
		return below
	}
	return quadrature.Reveal(first, below, around(law.Shape().X.Kinks, breaks), tolerance)
}

// integrate integrates h along y, and counts its values. The CDF shows whether a narrow ridge was stepped over.
func integrate(law step.Law, x float64, ends []float64, tolerance float64, calls *int) *quadrature.Primitive {
	section, point := law.Given(x), make([]float64, 1)
	first, _, _ := law.First(x)
	h := func(y float64) float64 {
		*calls++
		point[0] = y
		section.Densities(point, point)
		return point[0]
	}
	below := func(y float64) float64 { return first * section.Below(y) }
	breaks := around(section.Kinks(), ends)
	along := quadrature.Integrate(h, breaks, tolerance)
	if math.Abs(below(ends[1])-below(ends[0])-along.Total()) <= tolerance+along.Error {
		return along
	}
	return quadrature.Integrate(h, quadrature.Reveal(h, below, breaks, tolerance/20), tolerance)
}

// around adds a break just on each side of every kink between the others, since the rule looks at a panel's ends.
func around(kinks, breaks []float64) []float64 {
	from, to := breaks[0], breaks[len(breaks)-1]
	for _, kink := range kinks {
		sliver := 1e-13 * (math.Abs(kink) + to - from)
		breaks = append(breaks, kink-sliver, kink+sliver)
	}
	return slices.DeleteFunc(slices.Sorted(slices.Values(breaks)), func(x float64) bool { return x < from || x > to })
}
