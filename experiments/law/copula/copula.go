// Package copula holds bivariate copulas: the Archimedean ones C(u, v) = ψ(ψ⁻¹(u) + ψ⁻¹(v)) of Eq. 20,
// the Gaussian and Student ones, and their rotations.
package copula

import (
	"fmt"
	"math"

	"esrepro/experiments/law/marginal"
)

// A Copula is one member of a family. It is comparable, and safe for concurrent use.
type Copula struct {
	Family    string  // as in the config: "clayton"
	Parameter float64 // 0 if it has none
	Rotation  int     // 90 is the law of (1 − U, V), 180 of (1 − U, 1 − V), and 270 of (U, 1 − V)
	base
}

// A base is a copula before its rotation. Its sampler shares no numerics with its other methods.
type base interface {
	point(u Probability) Point
	logDensity(u, v Point) float64
	// conditional returns P(V ≤ v | U = u), or P(V > v | U = u).
	conditional(u Point, v Probability, above bool) float64
	cdf(u, v Probability) float64
	sampler() sampler

	decay(corner Corner, a, b float64) float64
	traits() traits
	kendallTau() float64
}

// traits are what Strict, Continuous and SlowlyVarying report.
type traits struct{ strict, continuous, slowlyVarying bool }

func (c Copula) String() string {
	name := Find(c.Family).Title
	if e, ok := c.base.(elliptical); ok && !math.IsInf(e.nu, 1) {
		name += fmt.Sprintf("(%.6g, ν = %.6g)", c.Parameter, e.nu)
	} else if g, ok := c.formula(); ok {
		name = "(" + g.name + ")"
	} else if !c.Independent() {
		name += fmt.Sprintf("(%.6g)", c.Parameter)
	}
	if c.Rotation != 0 {
		name += fmt.Sprintf(" rotated %d°", c.Rotation)
	}
	return name
}

// Independent reports whether C(u, v) = uv.
func (c Copula) Independent() bool { return c.Family == independenceFamily.Name }

// Strict reports whether the density is positive throughout. Otherwise a corner has no mass: see Floor.
func (c Copula) Strict() bool { return c.traits().strict }

// Continuous reports whether the density is continuous within the square.
func (c Copula) Continuous() bool { return c.traits().continuous }

// SlowlyVarying reports whether mass at an end of v drifts to an end of u, so that Decay misses a
// slowly varying factor.
func (c Copula) SlowlyVarying() bool { return c.traits().slowlyVarying }

// Monotonicity reports whether the copula has a 4-monotone generator, as Proposition 6 asks: one whose ψ″ is
// non-negative, non-increasing and convex.
func (c Copula) Monotonicity() marginal.Truth {
	if f, ok := c.formula(); ok && c.Archimedean() {
		return f.fourMonotone()
	}
	return marginal.Known(c.Archimedean() && c.Parameter >= Find(c.Family).FourMonotone)
}

// flips reports whether the rotation turns U into 1 − U, and V into 1 − V.
func (c Copula) flips() (u, v bool) { return c.Rotation == 90 || c.Rotation == 180, c.Rotation >= 180 }

// signs returns the factors by which the rotation multiplies the signed tails of U and V.
func (c Copula) signs() (u, v float64) {
	sign := func(flip bool) float64 {
		if flip {
			return -1
		}
		return 1
	}
	flipU, flipV := c.flips()
	return sign(flipU), sign(flipV)
}

func flipped(u Probability, flip bool) Probability {
	if flip {
		return u.Complement()
	}
	return u
}

// KendallTau returns Kendall's rank correlation.
func (c Copula) KendallTau() float64 {
	u, v := c.signs()
	return u * v * c.kendallTau()
}

// Decay returns the rate at which the copula's mass falls along a ray into a corner: the points about
// exp(−at) from it in u and exp(−bt) in v have a probability of about exp(−t·Decay), as t grows.
// It is a + b for independence, +Inf off the support, and NaN if it is not known.
func (c Copula) Decay(corner Corner, a, b float64) float64 {
	flipU, flipV := c.flips()
	return c.decay(Corner{corner.LowU != flipU, corner.LowV != flipV}, a, b)
}

// CDF returns C(u, v).
func (c Copula) CDF(u, v Probability) float64 {
	bound := min(u.Below, v.Below)
	if bound == 0 || u.Above == 0 || v.Above == 0 {
		return bound
	}
	flipU, flipV := c.flips()
	p := c.cdf(flipped(u, flipU), flipped(v, flipV))
	if flipU {
		p = flipped(v, flipV).Below - p
	}
	if flipV {
		p = u.Below - p
	}
	return min(max(p, 0), bound)
}

// Plain reports whether the copula is a closed form of Eq. 20. Such a one keeps its relative precision to the
// edges of the square. The others rest on an integral or a difference, and keep about 11 digits of 1.
func (c Copula) Plain() bool {
	_, written := c.formula()
	return c.Archimedean() && !written
}

// Density returns ∂²C/∂u∂v.
func (c Copula) Density(u, v Probability) float64 { return c.Given(u).Density(v) }

// Conditional returns P(V ≤ v | U = u).
func (c Copula) Conditional(u, v Probability) float64 { return c.Given(u).Below(v) }

// A Section is the law of V given U.
type Section struct {
	c Copula
	u Point
}

// Given returns the law of V given U = u.
func (c Copula) Given(u Probability) Section {
	if c.Independent() {
		return Section{c: c}
	}
	flipU, _ := c.flips()
	return Section{c, c.point(flipped(u, flipU))}
}

// Density returns the density at v.
func (s Section) Density(v Probability) float64 {
	if s.c.Independent() {
		return 1
	}
	_, flipV := s.c.flips()
	return math.Exp(s.c.logDensity(s.u, s.c.point(flipped(v, flipV))))
}

// Densities sets dst to the density at each v.
func (s Section) Densities(dst []float64, v []Probability) {
	g, ok := s.c.rows()
	if !ok {
		for i := range v {
			dst[i] = s.Density(v[i])
		}
		return
	}
	var us, vs pointRow
	us.logInverse, us.logSlope = us.logInverse.linear(0, s.u.LogInverse), us.logSlope.linear(0, s.u.LogSlope)
	_, flipV := s.c.flips()
	for from := 0; from < len(v); from += len(row{}) {
		vs.set(g, v[from:], flipV)
		densities := rowDensities(g, &us, &vs)
		copy(dst[from:len(v)], densities[:])
	}
}

// Densities sets dst to the density at each pair of u and v.
func (c Copula) Densities(dst []float64, u, v []Probability) {
	g, ok := c.rows()
	if !ok {
		for i := range v {
			dst[i] = c.Given(u[i]).Density(v[i])
		}
		return
	}
	var us, vs pointRow
	flipU, flipV := c.flips()
	for from := 0; from < len(v); from += len(row{}) {
		us.set(g, u[from:], flipU)
		vs.set(g, v[from:], flipV)
		densities := rowDensities(g, &us, &vs)
		copy(dst[from:len(v)], densities[:])
	}
}

// rows returns the generator, if it works on rows.
func (c Copula) rows() (g rowGenerator, ok bool) {
	a, _ := c.base.(archimedean)
	g, ok = a.generator.(rowGenerator)
	return g, ok && !c.Independent()
}

// Below returns the CDF at v.
func (s Section) Below(v Probability) float64 {
	if s.c.Independent() || v.Below == 0 || v.Above == 0 {
		return v.Below
	}
	_, flipV := s.c.flips()
	return s.c.conditional(s.u, flipped(v, flipV), flipV)
}

// Edge returns the v at which the support begins or ends at u, for a copula that is not Strict.
func (c Copula) Edge(u Probability) Probability {
	flipU, flipV := c.flips()
	return flipped(c.Floor(flipped(u, flipU)), flipV)
}

// formula returns the generator, if it is written as a formula.
func (c Copula) formula() (*written, bool) {
	a, _ := c.base.(archimedean)
	g, ok := a.generator.(*written)
	return g, ok
}
