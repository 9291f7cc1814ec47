// Package copula holds the bivariate Archimedean copulas C(u, v) = ψ(ψ⁻¹(u) + ψ⁻¹(v)) of Eq. 20.
package copula

import (
	"fmt"
	"math"
)

// A Copula is one member of a family. It is comparable, and safe for concurrent use.
type Copula struct {
	Family    string  // as in the config: "clayton"
	Parameter float64 // 0 for independence
	generator
}

// A generator is what a family implements. It works on s = ln t, since under strong dependence
// t = ψ⁻¹(u) overflows or underflows at quite ordinary u.
type generator interface {
	// logInverse returns ln ψ⁻¹(u).
	logInverse(u Probability) float64
	// psi returns ψ(t).
	psi(s float64) float64
	// logSlopes returns ln(−ψ′(t)) and ln ψ″(t), which are −Inf where ψ has reached 0.
	logSlopes(s float64) (first, second float64)
	// quantiles is Quantiles for at most one block. It shares no numerics with the methods above.
	quantiles(w, u, v []float64, blocks *scratch)

	// KendallTau returns Kendall's rank correlation.
	KendallTau() float64
	ends() ends
}

// A Probability holds u and 1 − u, so that both ends keep their precision.
type Probability struct{ Below, Above float64 }

// At returns the Probability u.
func At(u float64) Probability { return Probability{u, 1 - u} }

// FromTail returns the Probability of a signed tail.
func FromTail(t float64) Probability {
	below, above := split(t)
	return Probability{below, above}
}

// FromLogit returns the Probability with ln(u/(1 − u)) = z.
func FromLogit(z float64) Probability {
	return Probability{1 / (1 + math.Exp(-z)), 1 / (1 + math.Exp(z))}
}

// Tail returns u as a signed tail.
func (u Probability) Tail() float64 { return join(u.Below, u.Above) }

// log returns ln u.
func (u Probability) log() float64 {
	if u.Below < 0.5 {
		return math.Log(u.Below)
	}
	return math.Log1p(-u.Above)
}

// inside moves u off 0 and 1, where the generator's logarithms are infinite.
func (u Probability) inside() Probability {
	return Probability{max(u.Below, smallest), max(u.Above, smallest)}
}

// smallest is the least tail probability that is told apart from 0.
const smallest = 1e-280

func (c Copula) String() string {
	f := Find(c.Family)
	if c.Independent() {
		return f.Title
	}
	return fmt.Sprintf("%s(%.6g)", f.Title, c.Parameter)
}

// Independent reports whether C(u, v) = uv.
func (c Copula) Independent() bool { return c.Family == independenceFamily.Name }

// Strict reports whether ψ is positive throughout. Otherwise the corner below Floor has no mass.
func (c Copula) Strict() bool {
	slope, _ := c.logSlopes(0)
	return !math.IsInf(slope, -1)
}

// FourMonotone reports whether ψ″ is non-negative, non-increasing and convex, as Proposition 6 asks.
func (c Copula) FourMonotone() bool { return c.Parameter >= Find(c.Family).FourMonotone }

// Generator returns ψ(t), ψ′(t) and ψ″(t) for t > 0.
func (c Copula) Generator(t float64) (psi, first, second float64) {
	s := math.Log(t)
	first, second = c.logSlopes(s)
	return c.psi(s), -math.Exp(first), math.Exp(second)
}

// Inverse returns ψ⁻¹(u), which may overflow or underflow.
func (c Copula) Inverse(u Probability) float64 { return math.Exp(c.logInverse(u.inside())) }

// Floor returns the least v in the support at u.
func (c Copula) Floor(u Probability) Probability {
	if c.Strict() {
		return At(0)
	}
	// A generator that is not strict is scaled to vanish at 1, so ψ⁻¹(v) = 1 − ψ⁻¹(u).
	return At(c.psi(log1mExp(c.logInverse(u.inside()))))
}

// A Point is a Probability with all that the copula needs of it alone. On a grid, make each once.
type Point struct {
	// LogInverse is ln ψ⁻¹(u), and LogSlope is ln(−ψ′(ψ⁻¹(u))).
	LogInverse, LogSlope float64
}

// Point returns the Point at u.
func (c Copula) Point(u Probability) Point {
	s := c.logInverse(u.inside())
	slope, _ := c.logSlopes(s)
	return Point{s, slope}
}

// CDF returns C(u, v).
func (c Copula) CDF(u, v Probability) float64 {
	bound := min(u.Below, v.Below)
	if bound == 0 || u.Above == 0 || v.Above == 0 {
		return bound
	}
	return min(c.psi(logAddExp(c.logInverse(u.inside()), c.logInverse(v.inside()))), bound)
}

// Density returns ∂²C/∂u∂v.
func (c Copula) Density(u, v Probability) float64 {
	return math.Exp(c.LogDensity(c.Point(u), c.Point(v)))
}

// LogDensity returns the logarithm of ψ″(ψ⁻¹(u) + ψ⁻¹(v)) / (ψ′(ψ⁻¹(u)) ψ′(ψ⁻¹(v))).
func (c Copula) LogDensity(u, v Point) float64 {
	if c.Independent() {
		return 0
	}
	_, second := c.LogSlopes(u, v)
	return second - u.LogSlope - v.LogSlope
}

// LogSlopes returns ln(−ψ′) and ln ψ″ at ψ⁻¹(u) + ψ⁻¹(v).
func (c Copula) LogSlopes(u, v Point) (first, second float64) {
	return c.logSlopes(logAddExp(u.LogInverse, v.LogInverse))
}

// Conditional returns P(V ≤ v | U = u) = ψ′(ψ⁻¹(u) + ψ⁻¹(v)) / ψ′(ψ⁻¹(u)).
func (c Copula) Conditional(u, v Probability) float64 {
	if c.Independent() || v.Below == 0 || v.Above == 0 {
		return v.Below
	}
	given := c.Point(u)
	first, _ := c.logSlopes(logAddExp(given.LogInverse, c.logInverse(v.inside())))
	return min(math.Exp(first-given.LogSlope), 1)
}

// Quantiles sets w to the quantiles at v of the law of V given U = u. All three are signed tails
// (see random.Stream.Tails), and w may be v. The quantile increases with v and is monotone in u.
func (c Copula) Quantiles(w, u, v []float64) {
	blocks := scratches.Get().(*scratch)
	defer scratches.Put(blocks)
	for i := 0; i < len(u); i += blockSize {
		end := min(i+blockSize, len(u))
		c.quantiles(w[i:end], u[i:end], v[i:end], blocks)
	}
}
