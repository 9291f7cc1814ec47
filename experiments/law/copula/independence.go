package copula

import "math"

// independence has ψ(t) = exp(−t), and C(u, v) = uv.
type independence struct{}

var independenceFamily = Family{
	Name: "independence", Title: "independence", Generator: "exp(−t)",
	member: generated(func(float64) generator { return independence{} }),
}

func (independence) logInverse(u Probability) float64 { return math.Log(-u.log()) }

func (independence) psi(s float64) float64 { return math.Exp(-math.Exp(s)) }

func (independence) logSlopes(s float64) (first, second float64) {
	t := math.Exp(s)
	return -t, -t
}

func (independence) quantiles(w, _, v []float64, _ *scratch) { copy(w, v) }

func (independence) kendallTau() float64 { return 0 }

func (independence) ends() ends { return regular }
