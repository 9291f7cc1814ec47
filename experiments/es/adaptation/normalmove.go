package adaptation

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/es/internal/order"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/vector"
)

// moments are the first two of some quantity, with the relative error of the squared mean and of the square.
type moments struct{ mean, square, doubt float64 }

// normalMove returns the moments of the first coordinate of a move, for standard normal steps without the constraint.
func normalMove(s strategy.Strategy) (m moments) {
	if s.Mu() == 1 { // this rule is exact to rounding
		best := order.TanhSinh(1.0/16).Selected(step.Standard, s)
		for i, tail := range best.Nodes {
			x := math.Copysign(distuv.UnitNormal.Quantile(math.Abs(tail)), tail)
			m.mean, m.square = m.mean+best.Weights[i]*x, m.square+best.Weights[i]*x*x
		}
		return m
	}
	const h = 1.0 / 512
	fine, middle, coarse := weightedSum(s, h), weightedSum(s, 2*h), weightedSum(s, 4*h)
	extrapolate := func(fine, middle, coarse float64) (value, doubt float64) { // Richardson's, for errors in h²
		value = fine + (fine-middle)/3
		return value, math.Abs(1 - (middle+(middle-coarse)/3)/value)
	}
	mean, meanDoubt := extrapolate(fine.mean, middle.mean, coarse.mean)
	square, squareDoubt := extrapolate(fine.square, middle.square, coarse.square)
	return moments{mean, square, 2*meanDoubt + squareDoubt}
}

// weightedSum returns the moments of Σ wᵢXᵢ, where X₁ > X₂ > … are λ standard normals, on a grid of spacing h.
//
// Given Xₖ₊₁, the hazard z = −ln P(X > x) at Xₖ exceeds its own by an exponential of rate k. So the moments of
// the first k terms, given Xₖ₊₁, follow from those of k − 1 by one sweep down the grid.
func weightedSum(s strategy.Strategy, h float64) (m moments) {
	const top, bottom = 11, -9 // no order statistic of a million lies beyond
	n := int((top - bottom) / h)
	column := func() []float64 { return make([]float64, n) }
	x, z, mean, square, rates, decays := column(), column(), column(), column(), column(), column()
	for j := range n {
		if x[j] = top - h*float64(j); x[j] > 0 {
			z[j] = -math.Log(distuv.UnitNormal.CDF(-x[j]))
		} else {
			z[j] = -math.Log1p(-distuv.UnitNormal.CDF(x[j]))
		}
	}
	for k, w := range s.Weights {
		for j := 1; j < n; j++ {
			rates[j] = float64(k+1) * (z[j] - z[j-1])
		}
		vector.Expm1(decays, rates)
		var last moments // of the sum with Xₖ at the last node
		for j := range n {
			term := w * x[j]
			here := moments{mean: term + mean[j], square: term*(term+2*mean[j]) + square[j]}
			mean[j], square[j] = here.mean, here.square
			if j > 0 { // exact for a function that is linear in z between the nodes
				beyond := 1 + decays[j]
				far := decays[j]/rates[j] - beyond
				mean[j] = beyond*mean[j-1] + far*last.mean + (1-beyond-far)*here.mean
				square[j] = beyond*square[j-1] + far*last.square + (1-beyond-far)*here.square
			}
			last = here
		}
	}
	density := column() // of X_μ₊₁
	for j := range n {
		below := math.Log(-math.Expm1(-z[j]))
		density[j] = -float64(s.Mu())*z[j] + float64(s.Lambda-s.Mu()-1)*below - x[j]*x[j]/2
	}
	floats.AddConst(-floats.LogSumExp(density), density)
	vector.Exp(density, density)
	return moments{mean: floats.Dot(density, mean), square: floats.Dot(density, square)}
}
