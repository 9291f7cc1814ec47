package regime

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/law/step"
)

// limit returns E g(M*) without the constraint, for a selected step with a tail index above 1.
// It returns NaN if the sign is in doubt.
func limit(law step.Law, shape step.Shape, lambda, theta, index float64) float64 {
	sin, cos := math.Sincos(theta)
	// Summed, the parts are E g(M*). Each is known to a relative error, so they must not cancel early.
	parts := func(h float64) (x, y float64) {
		x, y = meanBest(law, lambda, h, !shape.Linear)
		if !shape.Linear {
			return cos * x, sin * y
		}
		factor := cos + sin*shape.Slope
		if math.Abs(factor) < 1e-15*(cos+math.Abs(sin*shape.Slope)) {
			factor = 0
		}
		return factor * x, sin * (shape.Y.Mean - shape.Slope*shape.X.Centre)
	}
	lost := 4 * math.Pow(outermost, 1-1/index) // the share of a mean beyond the outermost nodes
	var value, doubt float64
	for h := 0.5; h >= 1.0/32; h /= 2 {
		x, y := parts(h)
		previous := value
		value = x + y
		doubt = math.Abs(value-previous) + (lost+1e-10)*(math.Abs(x)+math.Abs(y))
		if h < 0.5 && (x >= 0 && y >= 0 && math.Abs(value-previous) <= value/4 || doubt < 1e-3*math.Abs(value)) {
			return value
		}
	}
	if doubt > math.Abs(value)/2 {
		return math.NaN()
	}
	return value
}

// outermost bounds the tail probability beyond the nodes.
const outermost = 1e-16

// best returns a tanh-sinh rule of spacing h for the greatest of λ uniforms, as signed tails.
func best(lambda, h float64) (tails, weights []float64) {
	const reach = 3.25
	n := int(reach / h)
	for i := -n; i <= n; i++ {
		t := float64(i) * h
		e := math.Exp(-math.Pi * math.Sinh(t))
		logU := -math.Log1p(e) / lambda
		tail := -math.Expm1(logU)
		if tail > 0.5 {
			tail = -math.Exp(logU)
		}
		tails, weights = append(tails, tail), append(weights, h*math.Pi*math.Cosh(t)*e/((1+e)*(1+e)))
	}
	return tails, weights
}

// meanBest returns the mean of x in the step with the greatest x, and that of y if it is wanted.
// In quantiles the integrand is smooth, however strong the dependence.
func meanBest(law step.Law, lambda, h float64, wantY bool) (meanX, meanY float64) {
	u, outer := best(lambda, h)
	v, inner := []float64{0.5}, []float64{0}
	if wantY {
		v, inner = best(1, h)
	}
	x, y := make([]float64, len(v)), make([]float64, len(v))
	for i, t := range u {
		for j := range x {
			x[j] = t
		}
		law.Transform(x, v, x, y)
		meanX, meanY = meanX+outer[i]*x[0], meanY+outer[i]*floats.Dot(y, inner)
	}
	return meanX, meanY
}

// feasible reports whether enough steps are feasible at the constraint for resampling to end: whether
// g is negative for some step whose uniforms both lie within their 1e-4 tails.
func feasible(law step.Law, theta float64) bool {
	const points, rare = 64, 1e-4
	sin, cos := math.Sincos(theta)
	var x, y [points]float64
	for i := range points / 2 {
		tail := 0.5 * math.Pow(2*rare, float64(i)/(points/2-1))
		x[2*i], x[2*i+1], y[2*i], y[2*i+1] = -tail, tail, -rare, -rare
	}
	law.Transform(x[:], y[:], x[:], y[:])
	for i := range points {
		if cos*x[i]+sin*y[i] < 0 {
			return true
		}
	}
	return false
}
