package collocation

import (
	"context"

	"esrepro/experiments/es/exact/internal/transition"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
)

// A Chain is a strategy with some steps, on the linear problem with the angle θ, at σ = 1.
type Chain struct {
	Law      step.Law
	Strategy strategy.Strategy
	Theta    float64
}

// ChainOf returns the Chain of a cell that has the keys `steps`, `theta` and those of a strategy.
func ChainOf(p param.Table) Chain {
	keys := param.Decode[struct {
		Steps param.Table `key:"steps"`
		Theta float64     `key:"theta"`
	}](p)
	return Chain{step.New(keys.Steps), strategy.Of(p), keys.Theta}
}

// A problem is a chain that is being solved.
type problem struct {
	*transition.Chain
	theta  float64
	regime regime.Regime
	ctx    context.Context
	// onlyX says that no moment of y is wanted under π, and noSpectrum that no eigenvalue or drift is.
	onlyX, noSpectrum bool
	// firstLevel is 0, except in tests that check errors against a much finer solve.
	firstLevel level
}

func newProblem(ctx context.Context, c Chain) *problem {
	return &problem{
		Chain: transition.NewChain(c.Law, c.Strategy, c.Theta), theta: c.Theta,
		regime: regime.For(c.Law, c.Strategy, c.Theta), ctx: ctx,
	}
}

// stopped reports whether the current level must be given up.
func (p *problem) stopped() bool { return p.Exhausted() || p.ctx.Err() != nil }
