package step

import "math"

// tailOf returns the signed tail of a probability.
func tailOf(u float64) float64 {
	if u < 0.5 {
		return -u
	}
	return 1 - u
}

// rule returns the tanh-sinh rule of spacing h on the unit interval, out to a reach, with signed tails as its nodes.
func rule(h, reach float64) (tails, weights []float64) {
	for t := -h * math.Floor(reach/h); t <= reach; t += h {
		e := math.Exp(-math.Pi * math.Sinh(math.Abs(t)))
		tails = append(tails, math.Copysign(e/(1+e), t))
		weights = append(weights, h*math.Pi*math.Cosh(t)*e/((1+e)*(1+e)))
	}
	return tails, weights
}

// settle halves the spacing of a rule until its value changes by less than the tolerance, or else returns NaN.
func settle(finest, tolerance float64, value func(h float64) float64) float64 {
	last := math.NaN()
	for h := 0.25; h >= finest; h /= 2 {
		next := value(h)
		if math.Abs(next-last) < tolerance*(1+math.Abs(next)) {
			return next
		}
		last = next
	}
	return math.NaN()
}

// expect returns E f(X, Y), for an f of order 1, by quadrature in the uniforms.
func expect(law Core, f func(x, y float64) float64) float64 {
	const reach = 3.75 // to tails of 1e-29
	return settle(1.0/32, 1e-6, func(h float64) (sum float64) {
		tails, weights := rule(h, reach)
		for i, u := range tails {
			x, y := column(law, u, tails)
			for j := range tails {
				sum += weights[i] * weights[j] * f(x[j], y[j])
			}
		}
		return sum
	})
}

// Covariance returns that of X and Y, to about six digits. It is NaN if it does not exist or is out of reach.
func Covariance(law Law) float64 {
	s := law.Shape()
	deviations := math.Sqrt(s.X.Variance * s.Y.Variance)
	if !(deviations < math.Inf(1)) {
		return math.NaN()
	}
	if s.Linear {
		return s.Slope * s.X.Variance
	}
	if m, ok := law.(*mixture); ok {
		var sum float64
		for k, component := range m.components {
			c := component.Shape()
			sum += m.weights[k] * (Covariance(component) + (c.X.Mean-s.X.Mean)*(c.Y.Mean-s.Y.Mean))
		}
		return sum
	}
	return deviations * expect(law, func(x, y float64) float64 { return (x - s.X.Mean) * (y - s.Y.Mean) / deviations })
}

// KendallTau returns the rank correlation of X and Y. Without a closed form it has about four decimals,
// or is NaN if the law is too sharp for that.
func KendallTau(law Law) float64 {
	if s := law.Shape(); s.Elliptical {
		return 2 / math.Pi * math.Asin(s.Correlation)
	}
	switch law := law.(type) {
	case Joined:
		return law.Copula.KendallTau()
	case affine:
		return KendallTau(law.of)
	}
	// τ = 4P(X′ < X, Y′ < Y) − 1, where the uniform of X′ is a share of that of X.
	const reach = 2 // to tails of 1e-5
	return settle(1.0/8, 1e-3, func(h float64) float64 {
		tails, weights := rule(h, reach)
		var both, all float64
		for i, t := range tails {
			u := max(math.Copysign(1, t), 0) - t
			_, y := column(law, t, tails)
			for k, share := range tails {
				x, _ := at(law, tailOf(u*(max(math.Copysign(1, share), 0)-share)), 0.5)
				section := law.Given(x)
				for j := range y {
					w := weights[i] * weights[j] * weights[k] * u
					both, all = both+w*section.Below(y[j]), all+w
				}
			}
		}
		return 2*both/all - 1
	})
}
