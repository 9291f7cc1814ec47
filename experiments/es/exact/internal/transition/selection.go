package transition

import (
	"math"

	"esrepro/experiments/num/vector"
)

// selectionWeights replaces each rank u, the probability that a child is better, by the weight that a child of
// that rank has in the move, times λ. That is λ·Σ w_i·P(just i − 1 of the λ − 1 others are better).
func (c *Chain) selectionWeights(ranks []float64) {
	others, weights := c.Strategy.Lambda-1, c.Strategy.Weights
	if len(weights) > 1 {
		for i, u := range ranks {
			ranks[i] = float64(others+1) * c.binomialMean(others, u, 0, weights)
		}
		return
	}
	vector.Scale(ranks, -1, ranks)
	vector.Log1p(ranks, ranks)
	vector.Scale(ranks, float64(others), ranks)
	vector.Exp(ranks, ranks)
	vector.Scale(ranks, float64(others+1), ranks)
}

// thresholdDensity returns the density at u of the rank of the (μ + 1)-th best child.
func (c *Chain) thresholdDensity(u float64) float64 {
	return float64(c.Strategy.Lambda) * c.binomialMean(c.Strategy.Lambda-1, u, c.Strategy.Mu(), []float64{1})
}

// binomialMean returns the mean of values[K − first], taken as 0 outside the slice, for K ~ Binomial(n, p). It
// sums the probabilities outwards from the mode and scales them to 1, which needs no factorials.
func (c *Chain) binomialMean(n int, p float64, first int, values []float64) float64 {
	const (
		least      = 1e-25 // the probability, relative to that of the mode, at which the sum stops
		deviations = 12    // no probability that far from the mode reaches it, if some slack is added
		slack      = 30
	)
	mode, odds := min(int(float64(n+1)*p), n), p/(1-p)
	if reach := int(deviations*math.Sqrt(float64(n)*p*(1-p))) + slack; mode-reach > first+len(values) {
		return 0
	}
	var sum, total float64
	add := func(k int, probability float64) {
		if total += probability; first <= k && k < first+len(values) {
			sum += probability * values[k-first]
		}
		c.Work += 3
	}
	for k, probability := mode, 1.0; probability > least; k++ {
		add(k, probability)
		probability *= odds * float64(n-k) / float64(k+1)
	}
	for k, probability := mode-1, 1.0; k >= 0 && probability > least; k-- {
		probability *= float64(k+1) / (odds * float64(n-k))
		add(k, probability)
	}
	return sum / total
}
