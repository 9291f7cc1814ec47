package exact

import (
	"math"

	"esrepro/experiments/hessian/internal/histogram"
	"esrepro/experiments/hessian/quadform"
	"esrepro/experiments/model"
)

// A selection is the choice of a random one of the best μ of λ, as it acts on the level p = F(ψ).
type selection struct {
	lambda, mu float64
	// selected is the chance that a candidate at a logit is among the best μ, and crowded the chance
	// that more than μ lie below it.
	selected, crowded func(logit float64) float64
}

func newSelection(lambda, mu float64) selection {
	if mu == lambda {
		return selection{lambda, mu, func(float64) float64 { return 1 }, func(float64) float64 { return 0 }}
	}
	beyond := rank{mu + 1, lambda - mu}.survival()
	return selection{lambda, mu, rank{mu, lambda - mu}.survival(), func(logit float64) float64 { return 1 - beyond(logit) }}
}

// density returns that of a winner's value, Eq. 18 for μ = 1.
func (s selection) density(p quadform.Point) float64 {
	return s.selected(p.Logit()) * math.Exp(math.Log(s.lambda/s.mu)+p.LogPDF)
}

// cdf returns P(ω ≤ ψ) = E min(K, μ)/μ, where K ~ Binomial(λ, F) candidates lie below ψ.
func (s selection) cdf(p quadform.Point) float64 {
	return s.selected(p.Logit())*math.Exp(math.Log(s.lambda/s.mu)+p.LogCDF) + s.crowded(p.Logit())
}

// omegaHistogram returns the mean density of ω in each of the bins that the simulation counts.
func (b basin) omegaHistogram(s selection, bins histogram.Bins) model.Curve {
	c := model.Curve{Name: "omega", X: bins.Centres()}
	edge := func(k int) (cdf, err float64) {
		p := b.law.At(bins.Edge(k))
		if p.Psi == 0 {
			return 0, 0
		}
		// Errors in F and in the eigenvalues both act as a relative shift of ψ.
		return s.cdf(p), rankError + s.density(p)*p.Psi*(2*p.Error/p.Slope()+b.error+0x1p-50)
	}
	below, belowError := edge(0)
	for k := range bins.Count {
		above, aboveError := edge(k + 1)
		c.Y, c.Error = append(c.Y, max(above-below, 0)/bins.Width), append(c.Error, (belowError+aboveError)/bins.Width)
		below, belowError = above, aboveError
	}
	return c
}

// densities returns the density of ω over some bins, and what the paper's figures set beside it:
// Eq. 18 with the gamma fit, and for λ ≥ 2 the density of ω/a* with Eq. 28.
func (b basin) densities(s selection, bins histogram.Bins) []model.Curve {
	const points = 200
	exact, gamma := model.Curve{Name: "omega_density"}, model.Curve{Name: "omega_gamma"}
	fit, lo, hi := b.law.GammaFit(), bins.Edge(0), bins.Edge(bins.Count)
	for i := range points { // short of the pole that the density has at 0 for n = 1
		psi := lo + (hi-lo)*math.Pow(float64(i+1)/points, 1.2)
		exact.X, exact.Y = append(exact.X, psi), append(exact.Y, s.density(b.law.At(psi)))
		gamma.X, gamma.Y = append(gamma.X, psi), append(gamma.Y, s.density(fit.At(psi)))
	}
	if s.lambda < 2 {
		return []model.Curve{exact, gamma}
	}
	unit, shape := histogram.Scale(b.law, s.lambda), b.law.Shape()
	scaled := histogram.Scaled("scaled_density", exact, unit)
	weibull := model.Curve{Name: "weibull", X: scaled.X}
	for _, t := range scaled.X {
		weibull.Y = append(weibull.Y, shape*math.Exp((shape-1)*math.Log(t)-math.Pow(t, shape)))
	}
	return []model.Curve{exact, gamma, histogram.Scaled("scaled", b.omegaHistogram(s, bins), unit), scaled, weibull}
}
