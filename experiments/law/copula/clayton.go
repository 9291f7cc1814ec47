package copula

import (
	"math"

	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// clayton has ψ(t) = (1 + t)^(−1/p), and for p < 0, max(1 − t, 0)^(−1/p).
type clayton struct{ p, logP, logRatio float64 } // ln|p| and ln|1 + 1/p|

var claytonFamily = Family{
	Name: "clayton", Title: "Clayton", Generator: "(1 + t)^(−1/p); for p < 0, max(1 − t, 0)^(−1/p)",
	Range:        param.Real{Min: -1, OpenMin: true, Max: 1000},
	FourMonotone: -1.0 / 3, // ψ″ ∝ (1 − t)^(−1/p − 2)
	member: generated(func(p float64) generator {
		return clayton{p, math.Log(math.Abs(p)), math.Log(math.Abs((1 + p) / p))}
	}),
}

func (c clayton) logInverse(u Probability) float64 { return logAbsExpm1(-c.p * u.log()) }

// logBase returns ln(1 ± t).
func (c clayton) logBase(s float64) float64 {
	if c.p > 0 {
		return logAddExp(0, s)
	}
	return log1mExp(min(s, 0))
}

func (c clayton) psi(s float64) float64 { return math.Exp(-c.logBase(s) / c.p) }

func (c clayton) logSlopes(s float64) (first, second float64) {
	base := c.logBase(s)
	if math.IsInf(base, -1) {
		return base, base
	}
	first = -c.logP - (1+c.p)/c.p*base
	return first, first + c.logRatio - base
}

// quantiles has w^−p = 1 + u^−p (v^(−p/(1+p)) − 1).
func (c clayton) quantiles(w, u, v []float64, blocks *scratch) {
	a, b := blocks[0][:len(u)], blocks[1][:len(u)]
	logs(a, u, -c.p)
	logs(b, v, -c.p/(1+c.p))
	switch {
	case c.p > 0 && c.p <= 8: // u⁻ᵖ is far from overflowing for any u above 1e-30
		vector.Exp(a, a)
		vector.Expm1(b, b)
		vector.Mul(b, a, b)
		vector.Log1p(b, b)
		vector.Scale(b, -1/c.p, b)
	case c.p > 0:
		vector.Expm1(b, b)
		logOnePlus(b, a, w, -1/c.p)
	default: // All three powers are probabilities, and both tails of each matter.
		vector.ExpTails(w, a)
		vector.ExpTails(a, b)
		for i, t := range w[:len(a)] {
			powerU, restU := split(t)
			powerV, restV := split(a[i])
			a[i] = join(restU+float64(powerU*powerV), powerU*restV)
		}
		logs(b, a, -1/c.p)
	}
	vector.ExpTails(w, b)
}

func (c clayton) kendallTau() float64 { return c.p / (c.p + 2) }

func (c clayton) ends() ends { return ends{far: c.p, near: 1} }
