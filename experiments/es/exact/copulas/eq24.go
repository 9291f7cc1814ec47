package copulas

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate"

	"esrepro/experiments/es/internal/square"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/model"
)

const noGenerator = "the copula is not Archimedean"

// eq24Printed returns ψ″/ψ′ at ψ⁻¹(u) + ψ⁻¹(v), where the copula has a density.
func eq24Printed(c copula.Copula, u, v float64, density model.Quantity) model.Quantity {
	const name = "eq24_printed"
	switch {
	case !c.Archimedean():
		return model.Missing(name, noGenerator)
	case !(density.Value > 0):
		return model.Missing(name, "the point has no density")
	}
	q := evaluate(name, func(u, v copula.Probability) float64 {
		first, second := c.LogSlopes(c.Point(u), c.Point(v))
		return math.Exp(second - first)
	}, u, v, precisionOf(c).density)
	if !model.Exists(q.Value) {
		return model.Missing(name, "negative, and too large for a floating-point number")
	}
	q.Value = -q.Value // ψ′ is negative
	return q
}

// eq24CorrectedLocal returns the mean of ψ″(ψ⁻¹(u) + ψ⁻¹(v))/(ψ′(ψ⁻¹(u)) ψ′(ψ⁻¹(v))) on the square of
// local_density, by Simpson's rule. The change from a coarser grid stands for its error.
func eq24CorrectedLocal(c copula.Copula, u, v float64) model.Quantity {
	const name, fine, coarse = "eq24_corrected_local", 49, 27 // nodes along a side; the grids share few
	if !c.Archimedean() {
		return model.Missing(name, noGenerator)
	}
	mean := func(nodes int) float64 {
		unit := floats.Span(make([]float64, nodes), 0, 1)
		side := func(centre float64) (points []copula.Point) {
			from, _ := square.Span(centre)
			for _, share := range unit {
				points = append(points, c.Point(copula.At(from+share*square.Side)))
			}
			return points
		}
		vs, row, rows := side(v), make([]float64, nodes), make([]float64, nodes)
		for i, u := range side(u) {
			for j, v := range vs {
				_, second := c.LogSlopes(u, v)
				row[j] = math.Exp(second - u.LogSlope - v.LogSlope)
			}
			rows[i] = integrate.Simpsons(unit, row)
		}
		return integrate.Simpsons(unit, rows)
	}
	// The change bounds the error only once the grid resolves any ridge or edge.
	const smooth = 1e-3
	value := mean(fine)
	change := math.Abs(value - mean(coarse))
	if !c.Strict() && value == 0 || !(change <= smooth*value) {
		return model.Missing(name, "the formula is too sharp on the square to be integrated")
	}
	return model.Quantity{Name: name, Value: value, Error: change + precisionOf(c).density*value}
}
