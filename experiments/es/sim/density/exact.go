package density

import (
	"context"

	"esrepro/experiments/model"
	"esrepro/experiments/num/quadrature"
	"esrepro/experiments/param"
)

// Exact returns the density averaged over each bin. It integrates h itself, which for a copula is Eq. 23.
func Exact(ctx context.Context, p param.Table) (model.Result, error) {
	const tolerance, budget = 1e-8, 3_000_000 // for each panel, and in values of h
	g := newGrid(p)
	var result model.Result
	mass, calls := model.Quantity{Name: "mass"}, 0
	spent := func() bool { return calls > budget || ctx.Err() != nil }
	for strip := range Count {
		curve := model.Curve{Name: Name(strip), X: g.centres()}
		centre := float64(strip-Count/2) * g.width
		for _, middle := range curve.X {
			var inner float64 // the greatest error along y
			bin := quadrature.Integrate(func(x float64) float64 {
				if spent() {
					return 0
				}
				along := quadrature.Integrate(func(y float64) float64 {
					calls++
					return g.law.Density(x, y)
				}, g.breaks(x, middle), tolerance/g.width/10)
				inner = max(inner, along.Error)
				return along.Total()
			}, []float64{centre - g.width/2, centre, centre + g.width/2}, tolerance)
			curve.Y = append(curve.Y, bin.Total()/(g.width*g.height))
			mass.Value += bin.Total()
			mass.Error += bin.Error + inner*g.width
		}
		result.Curves = append(result.Curves, curve)
	}
	if spent() || !(mass.Error < 1e-4) {
		return model.Result{Quantities: []model.Quantity{model.Missing("mass", "the density is too sharp to integrate")}}, ctx.Err()
	}
	result.Quantities = []model.Quantity{mass}
	return result, nil
}

// breaks cuts a bin along y until no piece holds much of the law of Y given x, so that the rule
// cannot step over a narrow ridge.
func (g grid) breaks(x, middle float64) []float64 {
	breaks := []float64{middle - g.height/2}
	var cut func(to, below, above float64, depth int)
	cut = func(to, below, above float64, depth int) {
		from := breaks[len(breaks)-1]
		if above-below < 0.25 || depth == 0 {
			breaks = append(breaks, to)
			return
		}
		between := g.law.Conditional(x, (from+to)/2)
		cut((from+to)/2, below, between, depth-1)
		cut(to, between, above, depth-1)
	}
	end := middle + g.height/2
	cut(end, g.law.Conditional(x, breaks[0]), g.law.Conditional(x, end), 30)
	return breaks
}
