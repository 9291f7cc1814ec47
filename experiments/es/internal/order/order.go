// Package order gives quadrature rules for the order statistics that a strategy selects, in the
// uniform u = H₁(x). They serve forecasts, such as the sign of a drift or the length of a burn-in.
package order

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
)

// A Rule integrates over a uniform. Its nodes are signed tails, as Law.Transform takes them.
type Rule struct{ Nodes, Weights []float64 }

// NormalScores returns the trapezoid rule in z = Φ⁻¹(u), on n nodes either side of the median.
func NormalScores(n int, spacing float64) (r Rule) {
	for i := -n; i <= n; i++ {
		z := spacing * float64(i)
		r.Nodes = append(r.Nodes, math.Copysign(math.Erfc(math.Abs(z)/math.Sqrt2)/2, z))
		r.Weights = append(r.Weights, spacing*math.Exp(-z*z/2)/math.Sqrt(2*math.Pi))
	}
	return r
}

// Outermost bounds the tail probability beyond the nodes of TanhSinh.
const Outermost = 1e-16

// TanhSinh returns the tanh-sinh rule of spacing h.
func TanhSinh(h float64) (r Rule) {
	const reach = 3.25
	for i, n := -int(reach/h), int(reach/h); i <= n; i++ {
		t := float64(i) * h
		e := math.Exp(-math.Pi * math.Sinh(math.Abs(t)))
		r.Nodes = append(r.Nodes, math.Copysign(e/(1+e), t))
		r.Weights = append(r.Weights, h*math.Pi*math.Cosh(t)*e/((1+e)*(1+e)))
	}
	return r
}

// Greatest turns the rule into one for the greatest of n uniforms, over the upper share of its law.
func (r Rule) Greatest(n, share float64) Rule {
	best := Rule{make([]float64, len(r.Nodes)), make([]float64, len(r.Nodes))}
	for i, tail := range r.Nodes {
		logP := math.Log1p(-share * tail)
		if tail < 0 {
			logP = math.Log(1 - share - share*tail)
			if share < 0.5 {
				logP = math.Log1p(-share * (1 + tail))
			}
		}
		best.Nodes[i], best.Weights[i] = -math.Expm1(logP/n), share*r.Weights[i]
		if best.Nodes[i] > 0.5 {
			best.Nodes[i] = -math.Exp(logP / n)
		}
	}
	return best
}

// Selected turns the rule into one for the mean move without the constraint: each of the best μ steps
// counts by its weight. Under elitism the weights sum to the chance that the parent moves at all.
func (r Rule) Selected(law step.Law, s strategy.Strategy) Rule {
	n := float64(s.Lambda) / float64(s.Mu())
	if s.Elitist {
		_, _, better := law.First(0)
		if better == 0 {
			return Rule{}
		}
		return r.Greatest(n, -math.Expm1(n*math.Log1p(-better)))
	}
	best := r.Greatest(n, 1)
	if s.Mu() > 1 { // the best of λ/μ has the right scale, and a ratio of densities does the rest
		logs := make([]float64, len(best.Nodes))
		for i, tail := range best.Nodes {
			above := Above(tail)
			logs[i] = math.Log(best.Weights[i]) + LogDensity(s, above) - (n-1)*math.Log1p(-above)
		}
		total := floats.LogSumExp(logs)
		for i, l := range logs {
			best.Weights[i] = math.Exp(l - total)
		}
	}
	return best
}

// Above returns 1 − u for the signed tail of u. It stays below 1.
func Above(tail float64) float64 {
	if tail < 0 {
		return min(1+tail, 1-0x1p-53)
	}
	return tail
}

// LogDensity returns the logarithm of λ times the mean weight that a child gets, if each other child is
// better with a chance p in (0, 1): of λ Σ wᵢ P(i − 1 of λ − 1 are better). That is a density in p.
func LogDensity(s strategy.Strategy, p float64) float64 {
	const negligible = 1e-30 // beside the greatest binomial term
	rivals, odds := float64(s.Lambda-1), p/(1-p)
	mode := min(int(float64(s.Lambda)*p), s.Mu()-1)
	sum := s.Weights[mode]
	for k, term := mode+1, 1.0; k < s.Mu() && (term > negligible || sum == 0); k++ {
		term *= odds * (rivals - float64(k-1)) / float64(k)
		sum += term * s.Weights[k]
	}
	for k, term := mode-1, 1.0; k >= 0 && term > negligible; k-- {
		term *= float64(k+1) / (odds * (rivals - float64(k)))
		sum += term * s.Weights[k]
	}
	logSum, k := math.Log(float64(s.Lambda)*sum)+(rivals-float64(mode))*math.Log1p(-p), float64(mode)
	if mode == 0 {
		return logSum
	}
	return logSum + k*math.Log(p) + logFactorial(rivals) - logFactorial(k) - logFactorial(rivals-k)
}

func logFactorial(n float64) float64 {
	l, _ := math.Lgamma(n + 1)
	return l
}

// Steps returns the steps at the nodes of the product of two rules, with their weights, by u and then by v.
func Steps(law step.Law, u, v Rule) (x, y, weights []float64) {
	n := len(u.Nodes) * len(v.Nodes)
	x, y, weights = make([]float64, n), make([]float64, n), make([]float64, n)
	for k := range n {
		i, j := k/len(v.Nodes), k%len(v.Nodes)
		x[k], y[k], weights[k] = u.Nodes[i], v.Nodes[j], u.Weights[i]*v.Weights[j]
	}
	law.Transform(x, y, x, y)
	return x, y, weights
}
