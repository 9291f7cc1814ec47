// Package transition gives the law of a strategy's move from any distance δ to the constraint.
//
// The step law is tabulated once for all states, in the coordinates (v, b) of a sheet. On the sheet of
// feasible steps v is x, and b is a = g(M). A repair adds a sheet of infeasible steps, where b is −a, and v
// is constant along the lines whose steps are repaired to the same x. So on either sheet a state keeps the
// steps with b below a cut, ±δ, and selection ranks them by v alone.
//
// Each axis starts as a ladder of spans that widen threefold outwards: strips of v, and cells of b. A column
// is the density along b at one Gauss node of a strip, as a polynomial on each of some cells. Spans are halved
// where a polynomial fits badly, or split at a kink of the density. The states share the halves, and the
// columns share the cells. So the density is evaluated once, and all that falls in one cell is summed before
// it meets a mesh of states. The tolerance of a span reflects how much it can move an average.
package transition

import (
	"math"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/root"
)

// A Chain is a strategy on the linear problem, with the scales of its steps and the work spent on it.
type Chain struct {
	Law      step.Law
	Shape    step.Shape
	Strategy strategy.Strategy
	Cos, Sin float64
	// UnitX, UnitY and UnitG are the scales of x, y and g(M).
	UnitX, UnitY, UnitG float64

	// Work is counted in rough nanoseconds, so that where a solve stops does not depend on the clock.
	// Once it passes Budget nothing is refined any more, and results are to be thrown away.
	Work, Budget int

	feasible float64 // P(g(M) ≤ 0), once a table has needed it
}

// BlockWork is the work of a few passes over the samples of a span.
const BlockWork = 30

// NewChain returns a Chain with no budget.
func NewChain(law step.Law, s strategy.Strategy, theta float64) *Chain {
	c := &Chain{Law: law, Shape: law.Shape(), Strategy: s}
	c.Sin, c.Cos = math.Sincos(theta)
	c.UnitX, c.UnitY, c.UnitG = c.Shape.X.Scale, c.Shape.Y.Scale, c.Shape.Scale(c.Cos, c.Sin)
	return c
}

// Exhausted reports whether the solve must stop.
func (c *Chain) Exhausted() bool { return c.Work > c.Budget }

// y returns the second coordinate of the step with the given x and g.
func (c *Chain) y(x, a float64) float64 { return (a - c.Cos*x) / c.Sin }

// corners returns the steps at which kinks of the density in x and in y cross, unless they are too many
// to be worth a span each.
func (c *Chain) corners() (corners [][2]float64) {
	const most = 36
	if len(c.Shape.X.Kinks)*len(c.Shape.Y.Kinks) > most {
		return nil
	}
	for _, x := range c.Shape.X.Kinks {
		for _, y := range c.Shape.Y.Kinks {
			corners = append(corners, [2]float64{x, y})
		}
	}
	return corners
}

// Kinks returns the states at which every average has a kink: where the constraint passes through a corner of
// the step law, or last touches a bounded support.
func (c *Chain) Kinks() (states []float64) {
	for _, corner := range c.corners() {
		states = append(states, c.Cos*corner[0]+c.Sin*corner[1])
	}
	if x := c.Shape.X; !math.IsInf(x.Max-x.Min, 1) {
		const tolerance = 1e-7 // in units; the error in g is its square, or else this is a corner
		top, err := root.Minimize(x.Min, x.Max, tolerance*c.UnitX, func(x float64) float64 {
			if kinks := c.Law.Given(x).Kinks(); len(kinks) > 0 {
				return -c.Cos*x - c.Sin*kinks[len(kinks)-1]
			}
			return math.NaN()
		})
		if err == nil {
			states = append(states, -top.Value)
		}
	}
	return states
}

// A Demand says how far and how finely to tabulate.
type Demand struct {
	Tolerance  float64 // the estimated error of interpolation that one span may have
	Negligible float64 // the share of an average that may be dropped
	Power      float64 // averages grow as this power, 1 or 2, of a step's length
	// Cutoffs are the rungs at which a polynomial tail is cut off, for extrapolation. With just one, the
	// table reaches that far and nothing is cut off.
	Cutoffs []int
	// Beyond guesses the probability that δ exceeds a distance, since rare states need less care.
	Beyond func(distance float64) float64
	// Tilt is the α of an average of exp(−αg), which magnifies the far left tail.
	Tilt float64
	// Stretch scales the ladders, so that no two levels of refinement share their nodes.
	Stretch float64
	// Unconstrained says that the only state is +Inf, and OnlyX that no moment of y is wanted.
	Unconstrained, OnlyX bool
}

// cancellation is about the factor by which the errors of a polynomial that fits cancel in an average. Those of
// one that does not fit, or that ends on a singularity, do not cancel, and so must be that much smaller.
const cancellation = 200

// unresolved is the relative error from which a polynomial does not fit.
const unresolved = 1.0 / 300

// Lever returns how much more a step of some length, in units, weighs in an average than a short one.
func (d *Demand) Lever(length float64) float64 {
	if d.Power == 2 {
		return (1 + length) * (1 + length)
	}
	return 1 + length
}
