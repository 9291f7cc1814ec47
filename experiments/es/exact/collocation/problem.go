package collocation

import (
	"context"
	"math"

	"esrepro/experiments/es/regime"
	"esrepro/experiments/law/step"
)

// A problem is one chain, with the work spent on it so far.
type problem struct {
	law              step.Law
	lambda, cos, sin float64
	regime           regime.Regime

	unitX, unitY, unitG float64 // the scales of x, y and g(M)
	heavyX, kinkY       bool    // x has a polynomial tail; y's density has a kink at 0
	along               func(x float64) func(y float64) float64

	// Work is counted in rough nanoseconds, so that where a solve stops does not depend on the clock.
	ctx                      context.Context
	work, budget, evaluation int
}

// arithmetic is the work of a short loop over samples.
const arithmetic = 12

func newProblem(ctx context.Context, law step.Law, lambda int, theta float64) *problem {
	p := &problem{law: law, lambda: float64(lambda), regime: regime.Of(law, lambda, theta), unitX: 1, unitY: 1, unitG: 1, ctx: ctx}
	p.sin, p.cos = math.Sincos(theta)
	p.along = func(x float64) func(float64) float64 {
		return func(y float64) float64 { return law.Density(x, y) }
	}
	shape := law.Shape()
	p.unitX, p.unitY, p.unitG, p.evaluation = shape.X.Scale, shape.Y.Scale, shape.Scale(p.cos, p.sin), shape.Cost
	p.heavyX, p.kinkY = shape.X.Left.Polynomial() || shape.X.Right.Polynomial(), shape.Y.Kinks != nil
	if joined, ok := law.(step.Joined); ok {
		p.along = joined.Along
	}
	return p
}

// exhausted reports whether the solve must stop.
func (p *problem) exhausted() bool { return p.work > p.budget }

// y returns the second coordinate of the step with the given x and g.
func (p *problem) y(x, a float64) float64 { return (a - p.cos*x) / p.sin }

// below returns P(g(M) ≤ a | x).
func (p *problem) below(x, a float64) float64 {
	if math.IsInf(a, 1) {
		return 1
	}
	p.work += p.evaluation
	return p.law.Conditional(x, p.y(x, a))
}
