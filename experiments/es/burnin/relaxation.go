// Package burnin says how long the chain δ takes to forget its start, and from that how to burn
// it in and cut it into chunks. It uses nothing of the exact solver.
package burnin

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/es/internal/order"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
)

// Far is the law of a selected step far from the constraint, as a few hundred weighted points.
type Far struct {
	x, y, g, weight []float64
	parents         float64 // the effective μ
}

// NewFar discretises the unconstrained selected step: its u is an order statistic, and its v is uniform.
// Normal scores from −6 to 6 reach tails of 1e-9, and the trapezoid rule on them converges fast.
// They are symmetric, so a symmetric y adds nothing to the drift.
func NewFar(p *selection.Problem) Far {
	scores := order.NormalScores(9, 2.0/3)
	f := Far{parents: p.EffectiveMu()}
	f.x, f.y, f.weight = order.Steps(p.Law, scores.Selected(p.Law, p.Strategy), scores)
	if p.Elitist { // the parent stays
		f.x, f.y, f.weight = append(f.x, 0), append(f.y, 0), append(f.weight, max(1-floats.Sum(f.weight), 0))
	}
	for k, x := range f.x {
		f.g = append(f.g, p.Cos*x+p.Sin*f.y[k])
	}
	return f
}

// Moments are means of a selected step, as a chain at some distance δ feels them: the constraint
// forbids steps past δ, and in G and Variance, which are of g, longer steps away from it count as δ.
type Moments struct{ X, Y, Square, G, Variance float64 }

// At returns the moments at a distance.
func (f Far) At(delta float64) Moments {
	var m Moments
	var mass, squares float64
	for k, g := range f.g {
		if w, x, y := f.weight[k], f.x[k], f.y[k]; g <= delta {
			g = max(g, -delta)
			mass, m.G, squares = mass+w, m.G+w*g, squares+w*g*g
			m.X, m.Y, m.Square = m.X+w*x, m.Y+w*y, m.Square+w*(x*x+y*y)
		}
	}
	mean := m.G / mass
	return Moments{m.X / mass, m.Y / mass, m.Square / mass, mean, max(squares/mass-mean*mean, 0)}
}

// Scale returns a typical |g(M*)|, the geometric mean, which exists for any tails.
func (f Far) Scale() float64 {
	var mass, logs float64
	for k, g := range f.g {
		if size := math.Abs(g); size > 0 && size < math.MaxFloat64 {
			mass, logs = mass+f.weight[k], logs+f.weight[k]*math.Log(size)
		}
	}
	return math.Exp(logs / mass)
}

// A Drift is the size of the mean of g, and the variance of g, at a distance.
type Drift struct{ Distance, Speed, Variance float64 }

// Drift returns the moments at the first distance where the drift has the sign of its limit (15) and
// prevails, which keeps them finite for heavy tails. The speed is 0 if there is no such distance.
func (f Far) Drift(limit float64) Drift {
	delta := 4 * f.Scale()
	for range 64 {
		m := f.At(delta)
		if limit < 0 {
			m.G = -m.G
		}
		if speed := min(m.G, math.Abs(limit)); speed > 0 && delta*speed >= 3*m.Variance {
			return Drift{delta, speed, m.Variance}
		}
		delta *= 2
	}
	return Drift{math.Inf(1), 0, 1}
}

// Relaxation returns Var g(M*)/(E g(M*))², the generations in which the drift overcomes the noise.
// A mean of several steps has less noise, but the drift must still carry it over the length of one.
func (f Far) Relaxation(limit float64) float64 {
	d := f.Drift(limit)
	single := d.Variance / d.Speed / d.Speed
	if f.parents > 1 {
		return max(single/f.parents, math.Sqrt(single))
	}
	return single
}

// Relaxation returns the relaxation time of a chain, with its waits at the constraint.
func Relaxation(p *selection.Problem, r regime.Regime) float64 {
	return NewFar(p).Relaxation(r.Limit) + (r.Wait - 1)
}

// BinCount is the number of bins of the curve `stationary`, the first of which starts at δ = 0.
const BinCount = 64

// Bins returns their width, a power of two such that they hold most of the stationary law. Both routes
// use it, so that they average the density over the same bins.
func Bins(law step.Law, s strategy.Strategy, theta float64) (width float64) {
	p := selection.NewProblem(law, s, theta)
	// At a small angle the best children crowd the constraint, unless they are few or may be worse than the parent.
	crowding := p.Sin
	if !s.Elitist {
		crowding += 2 * float64(s.Mu()) / float64(s.Lambda)
	}
	reach := 2.5 * law.Shape().Scale(p.Cos, p.Sin) * min(crowding, 1)
	if d := NewFar(p).Drift(math.Inf(1)); d.Speed > 0 { // three means of a reflected Brownian motion
		reach += 1.5 * p.Sin * d.Variance / d.Speed / s.EffectiveMu()
	}
	_, exponent := math.Frexp(reach)
	return math.Ldexp(1.0/BinCount, exponent)
}
