package exact

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
)

// A rank is the law of logit F(ψ) when ψ is the a-th least of a + b − 1 draws, so that
// F(ψ) ~ Beta(a, b). Unlike the incomplete beta function, it stays accurate when b is 1e90.
type rank struct{ a, b float64 }

func (r rank) mode() float64  { return math.Log(r.a / r.b) }
func (r rank) width() float64 { return math.Sqrt(1/r.a + 1/r.b) }

// logDensity returns the log density at mode + t, less its value at the mode.
func (r rank) logDensity(t float64) float64 {
	return -r.a*logMix(r.b, r.a, -t) - r.b*logMix(r.a, r.b, t)
}

// logMix returns ln((a·eᵗ + b)/(a + b)).
func logMix(a, b, t float64) float64 {
	if x := a / (a + b) * math.Expm1(t); x > -0.5 {
		return math.Log1p(x)
	}
	return math.Log((a*math.Exp(t) + b) / (a + b))
}

// reach returns a t of the given sign at which the log density has just fallen by drop.
func (r rank) reach(sign, drop float64) float64 {
	t := sign * r.width()
	for r.logDensity(t) > -drop {
		t *= 1.05
	}
	return t
}

// rankError bounds the absolute error of survival.
const rankError = 1e-10

// survival returns the chance of exceeding a logit, as a function.
func (r rank) survival() func(logit float64) float64 {
	mass := func(from, to float64) (sum float64) {
		if from >= to {
			return 0
		}
		for i, t := range &legendre.nodes {
			sum += legendre.weights[i] * math.Exp(r.logDensity(from+t*(to-from)))
		}
		return sum * (to - from)
	}
	lo, hi := r.reach(-1, 40), r.reach(1, 40)
	total := mass(lo, 0) + mass(0, hi)
	return func(logit float64) float64 {
		t := logit - r.mode()
		if t > 0 {
			return mass(t, hi) / total
		}
		return 1 - mass(lo, t)/total
	}
}

// legendre is a Gauss–Legendre rule on [0, 1].
var legendre = func() (rule struct{ nodes, weights [48]float64 }) {
	quad.Legendre{}.FixedLocations(rule.nodes[:], rule.weights[:], 0, 1)
	return rule
}()
