package copula

import "math"

// A generator is what an Archimedean family implements. It works on s = ln t, since under strong
// dependence t = ψ⁻¹(u) overflows or underflows at quite ordinary u.
type generator interface {
	// logInverse returns ln ψ⁻¹(u).
	logInverse(u Probability) float64
	// psi returns ψ(t).
	psi(s float64) float64
	// logSlopes returns ln(−ψ′(t)) and ln ψ″(t), which are −Inf where ψ has reached 0.
	logSlopes(s float64) (first, second float64)
	ends() ends
	kendallTau() float64
}

// archimedean is the copula C(u, v) = ψ(ψ⁻¹(u) + ψ⁻¹(v)) of Eq. 20.
type archimedean struct{ generator }

// A Point is a Probability with all that the copula needs of it alone. On a grid, make each once.
type Point struct {
	// LogInverse is ln ψ⁻¹(u), and LogSlope is ln(−ψ′(ψ⁻¹(u))). An elliptical copula keeps a score in the first.
	LogInverse, LogSlope float64
}

func (a archimedean) point(u Probability) Point {
	s := a.logInverse(u.inside())
	slope, _ := a.logSlopes(s)
	return Point{s, slope}
}

// logDensity returns the logarithm of ψ″(ψ⁻¹(u) + ψ⁻¹(v)) / (ψ′(ψ⁻¹(u)) ψ′(ψ⁻¹(v))).
func (a archimedean) logDensity(u, v Point) float64 {
	_, second := a.logSlopes(logAddExp(u.LogInverse, v.LogInverse))
	if math.IsInf(second, -1) {
		return second
	}
	return second - u.LogSlope - v.LogSlope
}

// conditional has P(V ≤ v | U = u) = ψ′(ψ⁻¹(u) + ψ⁻¹(v)) / ψ′(ψ⁻¹(u)).
func (a archimedean) conditional(u Point, v Probability, above bool) float64 {
	s := a.logInverse(v.inside())
	first, _ := a.logSlopes(logAddExp(u.LogInverse, s))
	fall := max(u.LogSlope-first, 0)
	if !above {
		return math.Exp(-fall)
	}
	if fall < 1e-5 { // the difference has lost its digits, and the midpoint rule on ψ″/ψ′ has ten
		first, second := a.logSlopes(logAddExp(u.LogInverse, s-math.Ln2))
		fall = math.Exp(s + second - first)
	}
	return -math.Expm1(-fall)
}

func (a archimedean) cdf(u, v Probability) float64 {
	return a.psi(logAddExp(a.logInverse(u.inside()), a.logInverse(v.inside())))
}

// sampler returns the generator itself if it has quantiles in closed form.
func (a archimedean) sampler() sampler {
	if g, ok := a.generator.(*written); ok {
		return tabulated(a, g.column)
	}
	return a.generator.(sampler)
}

func (a archimedean) decay(corner Corner, s, t float64) float64 { return a.ends().decay(corner, s, t) }

// traits follow from the far end of ψ. Where the support has an edge, the density goes as the power
// −1/far − 2 of the distance from it.
func (a archimedean) traits() traits {
	e := a.ends()
	return traits{
		strict:        !(e.far < 0),
		continuous:    !(e.far <= -0.5 || e.kinked),
		slowlyVarying: e.far == 0 && e.stretch != 1,
	}
}

// Archimedean reports whether the copula has the form of Eq. 20, and so a generator. The methods
// below are for such copulas only.
func (c Copula) Archimedean() bool {
	_, ok := c.base.(archimedean)
	return ok && c.Rotation == 0
}

func (c Copula) generator() generator { return c.base.(archimedean).generator }

// Generator returns ψ(t), ψ′(t) and ψ″(t) for t > 0.
func (c Copula) Generator(t float64) (psi, first, second float64) {
	g, s := c.generator(), math.Log(t)
	first, second = g.logSlopes(s)
	return g.psi(s), -math.Exp(first), math.Exp(second)
}

// Inverse returns ψ⁻¹(u), which may overflow or underflow.
func (c Copula) Inverse(u Probability) float64 { return math.Exp(c.generator().logInverse(u.inside())) }

// Point returns the Point at u.
func (c Copula) Point(u Probability) Point { return c.point(u) }

// LogDensity returns the logarithm of the density.
func (c Copula) LogDensity(u, v Point) float64 { return c.logDensity(u, v) }

// LogSlopes returns ln(−ψ′) and ln ψ″ at ψ⁻¹(u) + ψ⁻¹(v).
func (c Copula) LogSlopes(u, v Point) (first, second float64) {
	return c.generator().logSlopes(logAddExp(u.LogInverse, v.LogInverse))
}

// Floor returns the least v in the support at u, before the rotation.
func (c Copula) Floor(u Probability) Probability {
	if c.Strict() {
		return At(0)
	}
	g := c.generator()
	end := g.ends().logZero // there ψ⁻¹(u) + ψ⁻¹(v) reaches the zero of ψ
	return At(g.psi(end + log1mExp(min(g.logInverse(u.inside())-end, 0))))
}
