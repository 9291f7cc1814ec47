package exact

import (
	"math"
	"slices"

	"esrepro/experiments/hessian/internal/histogram"
	"esrepro/experiments/hessian/quadform"
	"esrepro/experiments/model"
)

// tailIndex returns −log₂[(Q(ε) − Q(2ε)) / (Q(2ε) − Q(4ε))] at ε = 1/λ, for the quantile Q.
// Its limit is the paper's κ₃.
func tailIndex(name string, law *quadform.Law, lambda, rounding float64) model.Quantity {
	if lambda <= 4 {
		return model.Missing(name, "needs λ > 4")
	}
	q1, q2, q4 := newScale(law, lambda, 0), newScale(law, lambda/2, 0), newScale(law, lambda/4, 0)
	index := math.Log2((q4.value - q2.value) / (q2.value - q1.value))
	return model.Quantity{
		Name: name, Value: index,
		Error: 3*(q1.error+q2.error+q4.error)*q2.value/(q2.value-q1.value) + rounding*max(1, index),
	}
}

// weibullDistance returns the greatest gap between the CDF of ω/a and the Weibull CDF of shape n/2.
func weibullDistance(name string, b basin, lambda float64, a scale) model.Quantity {
	k := b.law.Shape()
	// The true law lies about x = shift, and the Weibull law about 0.
	shift := k * math.Log(histogram.Scale(b.law, lambda)/a.value)
	distance := peak(min(shift, 0)-20, max(shift, 0)+4, func(x float64) float64 {
		p := b.law.Values(a.value * math.Exp(x/k))
		return math.Abs(math.Exp(lambda*p.LogSurvival) - math.Exp(-math.Exp(x)))
	})
	return model.Quantity{Name: name, Value: distance, Error: k*a.error + 1e-10*distance}
}

// gammaDistance returns the greatest gap between the CDF and its gamma fit.
func (b basin) gammaDistance() model.Quantity {
	law, fit := b.law, b.law.GammaFit()
	lo, hi := min(law.Level(-30).Psi, fit.Level(-30).Psi), law.Level(10).Psi // below, both CDFs are under 1e-13
	distance := peak(math.Log(lo), math.Log(hi), func(t float64) float64 {
		return math.Abs(law.CDF(math.Exp(t)) - fit.CDF(math.Exp(t)))
	})
	return model.Quantity{Name: "gamma_distance", Value: distance, Error: 1e-13 + 2*law.At(hi).Error + 1e-10*distance + b.error}
}

// peak returns the maximum of a function ≥ 0 with a few broad humps. It scans a grid, and closes
// in on each hump that might be the highest.
func peak(lo, hi float64, f func(float64) float64) float64 {
	const points = 96
	spacing := (hi - lo) / (points - 1)
	grid := make([]float64, points)
	for i := range grid {
		grid[i] = f(lo + spacing*float64(i))
	}
	best := slices.Max(grid)
	for i := 1; i < points-1; i++ {
		x, y := lo+spacing*float64(i), grid[i]
		if y < best/2 || y <= grid[i-1] || y < grid[i+1] {
			continue
		}
		for h := spacing / 2; h > 1e-7*spacing; h /= 2 {
			if left := f(x - h); left > y {
				x, y = x-h, left
			} else if right := f(x + h); right > y {
				x, y = x+h, right
			}
		}
		best = max(best, y)
	}
	return best
}
