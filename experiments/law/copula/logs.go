package copula

import "math"

// negligible is a logarithm below which 1 + eˣ rounds to 1.
const negligible = -40

// logAddExp returns ln(eᵃ + eᵇ).
func logAddExp(a, b float64) float64 {
	if a < b {
		a, b = b, a
	}
	return a + math.Log1p(math.Exp(b-a))
}

// log1mExp returns ln(1 − eˣ) for x ≤ 0.
func log1mExp(x float64) float64 {
	if x > -math.Ln2 {
		return math.Log(-math.Expm1(x))
	}
	return math.Log1p(-math.Exp(x))
}

// logAbsExpm1 returns ln|eˣ − 1|.
func logAbsExpm1(x float64) float64 { return max(x, 0) + log1mExp(-math.Abs(x)) }

// cloglog returns ln(−ln(1 − eˣ)) for x < 0.
func cloglog(x float64) float64 {
	if x < negligible {
		return x
	}
	return math.Log(-log1mExp(x))
}

// kendall returns τ = 1 + 4 ∫₀¹ t ψ′(t) du with t = ψ⁻¹(u), whose layers at the ends have width 1/p.
func kendall(g generator) float64 {
	return 1 - 4*integrate(32, func(u Probability) float64 {
		s := g.logInverse(u)
		slope, _ := g.logSlopes(s)
		return math.Exp(s + slope)
	})
}
