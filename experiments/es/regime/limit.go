package regime

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/law/step"
)

// limit returns E g(M*) without the constraint, for a selected step with a tail index above 1.
// It returns NaN if the sign is in doubt.
func limit(law step.Law, lambda, theta, index float64) float64 {
	sin, cos := math.Sincos(theta)
	switch law := law.(type) {
	case step.Normal: // E[g | x] = x·e₁ᵀCn/C₁₁
		a, b := law.C11*cos, law.C12*sin
		if math.Abs(a+b) < 1e-15*(a+math.Abs(b)) {
			return 0
		}
		return (a + b) / math.Sqrt(law.C11) * meanBest(marginal.Normal{}, lambda, 0.25)
	case step.Student:
		return cos * meanBest(marginal.Student{Nu: law.Nu}, lambda, 0.25)
	}
	joined := law.(step.Joined)
	lost := 4 * math.Pow(outermost, 1-1/index) // the share of a mean beyond the outermost nodes
	var value, doubt float64
	for h := 0.5; h >= 1.0/32; h /= 2 {
		x, y, previous := cos*meanBest(joined.X, lambda, h), sin*meanSecond(joined, lambda, h), value
		value = x + y
		doubt = math.Abs(value-previous) + (lost+1e-10)*(x+math.Abs(y))
		if y >= 0 && h < 0.5 || doubt < 1e-3*math.Abs(value) {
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

// meanBest returns the mean of the greatest of λ draws.
func meanBest(m marginal.Marginal, lambda, h float64) float64 {
	u, weights := best(lambda, h)
	for i, t := range u {
		u[i] = m.Quantile(t)
	}
	return floats.Dot(u, weights)
}

// meanSecond returns the mean of y in the step with the greatest x. In quantiles the integrand is
// smooth, however strong the dependence.
func meanSecond(law step.Joined, lambda, h float64) (mean float64) {
	if law.Copula.Independent() {
		return law.Y.Shape().Mean
	}
	u, outer := best(lambda, h)
	v, inner := best(1, h)
	same, y := make([]float64, len(v)), make([]float64, len(v))
	for i, t := range u {
		for j := range same {
			same[j] = t
		}
		law.Copula.Quantiles(y, same, v)
		law.Y.Quantiles(y, y)
		mean += outer[i] * floats.Dot(y, inner)
	}
	return mean
}
