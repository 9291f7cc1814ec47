package copula

import (
	"math"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/param"
)

// elliptical is the copula of a normal law (nu = +Inf) or a Student law with correlation rho. Its
// points are scores: the quantiles of that law's margin.
type elliptical struct{ rho, nu float64 }

// Nearer to ±1, a ridge is too narrow for the solver.
var correlations = param.Real{Min: -0.9999, Max: 0.9999}

var (
	gaussianFamily = Family{
		Name: "gaussian", Title: "Gaussian", Range: correlations, Symmetric: true,
		member: func(s spec) base { return elliptical{s.parameter, math.Inf(1)} },
	}
	studentFamily = Family{
		Name: "student", Title: "Student", Range: correlations, Symmetric: true, Neutral: math.NaN(),
		member: func(s spec) base { return elliptical{s.parameter, s.nu} },
	}
)

// A margin is a bell-shaped law whose sampler also has a CDF of its own.
type margin interface {
	marginal.Marginal
	TailAt(x float64) float64
}

// margins returns the law of a score, and that of the residual of one score given the other.
func (e elliptical) margins() (score, residual margin) {
	if math.IsInf(e.nu, 1) {
		return marginal.Normal{}, marginal.Normal{}
	}
	return marginal.Student{Nu: e.nu}, marginal.Student{Nu: e.nu + 1}
}

// spread returns the scale of one score given that the other is x.
func (e elliptical) spread(x float64) float64 {
	s := math.Sqrt((1 - e.rho) * (1 + e.rho))
	if math.IsInf(e.nu, 1) {
		return s
	}
	return s * math.Hypot(math.Sqrt(e.nu), x) / math.Sqrt(e.nu+1)
}

func (e elliptical) point(u Probability) Point {
	score, _ := e.margins()
	return Point{LogInverse: marginal.Locate(score, u.Tail())}
}

// logDensity is that of the second score given the first, less its own.
func (e elliptical) logDensity(u, v Point) float64 {
	score, residual := e.margins()
	x, y := u.LogInverse, v.LogInverse
	spread := e.spread(x)
	z := (y - e.rho*x) / spread
	if math.IsInf(e.nu, 1) {
		return (y-z)*(y+z)/2 - math.Log(spread)
	}
	return math.Log(residual.Density(z)/spread) - math.Log(score.Density(y))
}

func (e elliptical) conditional(u Point, v Probability, above bool) float64 {
	_, residual := e.margins()
	z := (e.point(v).LogInverse - e.rho*u.LogInverse) / e.spread(u.LogInverse)
	if above {
		z = -z
	}
	below, _ := residual.CDF(z)
	return below
}

// cdf integrates ∂C/∂ρ from ρ = −1, where C is max(u + v − 1, 0), over the angle φ with ρ = −cos φ.
func (e elliptical) cdf(u, v Probability) float64 {
	x, y, end := e.point(u).LogInverse, e.point(v).LogInverse, math.Acos(-e.rho)
	return max(u.Below-v.Above, 0) + end/(2*math.Pi)*integrate(64, func(at Probability) float64 {
		sin, cos := math.Sincos(end * at.Below)
		radius := math.Hypot((x+cos*y)/sin, y) // the Mahalanobis length of (x, y)
		if math.IsInf(e.nu, 1) {
			return math.Exp(-radius * radius / 2)
		}
		return math.Pow(math.Hypot(1, radius/math.Sqrt(e.nu)), -e.nu)
	})
}

func (e elliptical) sampler() sampler {
	return tabulated(e, func(u float64) func(v float64) float64 {
		score, residual := e.margins()
		x := score.Quantile(u)
		return func(v float64) float64 { return score.TailAt(e.rho*x + e.spread(x)*residual.Quantile(v)) }
	})
}

// decay is half the Mahalanobis length of the normal scores, √(2a) and √(2b) with the corner's signs.
// For a Student law it is that of the density, |(x, y)|^−(ν+2), on a rectangle of area |xy|.
func (e elliptical) decay(corner Corner, a, b float64) float64 {
	if !math.IsInf(e.nu, 1) {
		return max(a, b) + math.Abs(a-b)/e.nu
	}
	rho := e.rho
	if corner.LowU != corner.LowV {
		rho = -rho
	}
	return (a + b - 2*rho*math.Sqrt(a*b)) / ((1 - rho) * (1 + rho))
}

func (e elliptical) traits() traits {
	return traits{strict: true, continuous: true, slowlyVarying: math.IsInf(e.nu, 1)}
}

func (e elliptical) kendallTau() float64 { return 2 / math.Pi * math.Asin(e.rho) }
