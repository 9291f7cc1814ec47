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
		across := breaks(centre-g.Width/2, centre+g.Width/2, append([]float64{centre}, g.Law.Shape().X.Kinks...), func(x float64) float64 {
			_, below, _ := g.Law.First(x)
			return below
		})
		for _, middle := range curve.X {
			var inner float64 // the greatest error along y
			bin := quadrature.Integrate(func(x float64) float64 {
				if spent() {
					return 0
				}
				along := integrate(g.Law.Given(x), middle-g.Height/2, middle+g.Height/2, tolerance/g.Width/10, &calls)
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
		return model.Result{Quantities: []model.Quantity{model.Missing("mass", "the density is too sharp to integrate")}}, ctx.Err()
	}
	result.Quantities = []model.Quantity{mass}
	return result, nil
}

// integrate integrates h along y, and counts its values.
func integrate(s step.Section, from, to, tolerance float64, calls *int) *quadrature.Primitive {
	point := make([]float64, 1)
	return quadrature.Integrate(func(y float64) float64 {
		*calls++
		point[0] = y
		s.Densities(point, point)
		return point[0]
	}, breaks(from, to, s.Kinks(), s.Below), tolerance)
}

// breaks cuts an interval at its kinks, and then until the CDF is nearly a parabola on each piece that holds
// any mass, so that the rule cannot step over a narrow ridge.
func breaks(from, to float64, kinks []float64, cdf func(float64) float64) []float64 {
	const much, bent, little, deepest = 0.25, 0.02, 1e-9, 30
	all := []float64{from}
	var cut func(to, below, above float64, depth int)
	cut = func(to, below, above float64, depth int) {
		from := all[len(all)-1]
		at := func(share float64) float64 { return cdf(from + share*(to-from)) }
		mass := above - below
		if depth == deepest || !(mass > little) || mass < much && math.Abs(mass-3*(at(2.0/3)-at(1.0/3))) < bent*mass {
			all = append(all, to)
			return
		}
		between := at(0.5)
		cut((from+to)/2, below, between, depth+1)
		cut(to, between, above, depth+1)
	}
	var ends []float64
	for _, kink := range kinks { // the rule looks at a piece's ends, so a jump gets a sliver of its own
		sliver := 1e-13 * (math.Abs(kink) + to - from)
		ends = append(ends, kink-sliver, kink+sliver)
	}
	slices.Sort(ends)
	for _, end := range append(ends, to) {
		if last := all[len(all)-1]; last < end && end <= to {
			cut(end, cdf(last), cdf(end), 0)
		}
	}
	return all
}
