package regime

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/es/internal/order"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
)

// limit returns the mean of g(move) without the constraint, for a move with a tail index above 1.
// It returns NaN if the sign is in doubt.
func limit(law step.Law, shape step.Shape, s strategy.Strategy, theta, index float64) float64 {
	sin, cos := math.Sincos(theta)
	// Summed, the parts are the mean. Each is known to a relative error, so they must not cancel early.
	// In quantiles the integrand is smooth, however strong the dependence.
	parts := func(h float64) (float64, float64) {
		v := order.TanhSinh(h)
		u := v.Selected(law, s)
		if !shape.Linear {
			x, y, weights := order.Steps(law, u, v)
			return cos * floats.Dot(x, weights), sin * floats.Dot(y, weights)
		}
		x, _, weights := order.Steps(law, u, order.Rule{Nodes: []float64{0.5}, Weights: []float64{1}})
		factor := cos + sin*shape.Slope
		if math.Abs(factor) < 1e-15*(cos+math.Abs(sin*shape.Slope)) {
			factor = 0
		}
		return factor * floats.Dot(x, weights), sin * (shape.Y.Mean - shape.Slope*shape.X.Centre) * floats.Sum(weights)
	}
	lost := 4 * math.Pow(order.Outermost, 1-1/index) // the share of a mean beyond the outermost nodes
	var value, doubt float64
	for h := 0.5; h >= 1.0/32; h /= 2 {
		x, y := parts(h)
		previous := value
		value = x + y
		doubt = math.Abs(value-previous) + (lost+1e-10)*(math.Abs(x)+math.Abs(y))
		sameSigns := x >= 0 && y >= 0 && math.Abs(value-previous) <= value/4 && s.Mu() == 1
		if h < 0.5 && (sameSigns || doubt < 1e-3*math.Abs(value)) {
			return value
		}
	}
	if doubt > math.Abs(value)/2 {
		return math.NaN()
	}
	return value
}
