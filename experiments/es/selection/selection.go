// Package selection draws the move of a generation, for many chains at a time and under any strategy.
//
// Literal follows the definition. The other selectors draw from exactly the same law, and Fast picks
// the quickest that suits the problem:
//
//   - screened resamples for one parent, and makes a step only of the winner and of a few close calls;
//   - ranked does the same for several parents, and scaled under self-adaptation;
//   - descending resamples for a large λ, and draws only the best children, from the top down;
//   - bestFirst repairs only the children that may be among the best;
//   - batched does all else: it makes every child, and repairs and sorts them in vectors.
package selection

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"sync"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// A Problem is a strategy with its step law under a constraint. It is cheap to make, and safe for
// concurrent use.
type Problem struct {
	strategy.Strategy
	Law             step.Law
	Theta, Cos, Sin float64
	// Tau, if positive, multiplies each step by its own ξ = exp(τZ), as self-adaptation does.
	// Set it before the first selector is made.
	Tau float64

	// Tables, each built on first use.
	grids       [finestGrid + 1]func() *grid // by their size
	scaledGrids [finestGrid + 1]func() *scaledGrid
	enclosures  [finestEnclosure + 1]func() *enclosure // by their resolution
	tilings     [finestTiling + 1]func() *tiling
	network     func() []vector.Comparator
}

// NewProblem returns the problem with constraint angle θ.
func NewProblem(law step.Law, s strategy.Strategy, theta float64) *Problem {
	sin, cos := vector.SinCos(theta)
	p := &Problem{Strategy: s, Law: law, Theta: theta, Cos: cos, Sin: sin}
	for resolution := coarsestEnclosure; resolution <= finestEnclosure; resolution++ {
		p.enclosures[resolution] = sync.OnceValue(func() *enclosure { return newEnclosure(p, resolution) })
	}
	for resolution := range p.tilings {
		p.tilings[resolution] = sync.OnceValue(func() *tiling { return newTiling(p, resolution) })
	}
	for size := coarsestGrid; size <= finestGrid; size++ {
		p.grids[size] = sync.OnceValue(func() *grid { return newGrid(p, uint(size)) })
		p.scaledGrids[size] = sync.OnceValue(func() *scaledGrid { return newScaledGrid(p, p.grids[size]()) })
	}
	p.network = sync.OnceValue(func() []vector.Comparator { return selectionNetwork(p.rows(), p.Mu()) })
	return p
}

// Read returns the problem of a cell that has the keys `steps`, `theta` and those of a strategy.
func Read(p param.Table) *Problem {
	keys := param.Decode[struct {
		Steps param.Table `key:"steps"`
		Theta float64     `key:"theta"`
	}](p)
	return NewProblem(step.New(keys.Steps), strategy.Of(p), keys.Theta)
}

// A Generation holds the move of each chain: the weighted mean of its best steps, as repaired.
type Generation struct {
	X, Y  []float64
	G     []float64 // g of the move; at most δ, and exactly δ if the move ends on the constraint
	Draws []float64 // an unbiased estimate of the steps drawn for the λ children; not counted if Tau > 0
	LogXi []float64 // the weighted mean of ln ξ
	// Rest is the factor by which truncation or elitism shortened the move along a further coordinate,
	// which selection ignores. It multiplies that coordinate's standard deviation.
	Rest []float64
}

// A Selector draws one generation for chains at the given distances δ ≥ 0, which may be +Inf.
// The Generation is valid until the next call. It fails when ctx ends.
type Selector interface {
	Select(ctx context.Context, delta []float64) (*Generation, error)
}

// Fast returns the quickest selector for that many chains; it runs best on 128 to 256. It is
// given the number of generations, over all chains, that it will roughly draw.
func (p *Problem) Fast(s *random.Stream, chains int, generations int64) Selector {
	var selector Selector
	switch {
	case p.sweepsTiles():
		selector = p.bestFirst(s, chains, generations)
	case p.makesEveryChild():
		selector = p.batched(s, chains)
	case p.Tau > 0:
		selector = p.scaled(s, chains, generations)
	case p.descentCost() < p.screenCost():
		selector = p.descending(s, chains, generations)
	case p.Mu() == 1:
		selector = p.screened(s, chains, generations)
	default:
		selector = p.ranked(s, chains, generations)
	}
	return p.withElitism(selector, chains)
}

// Cost returns roughly the nanoseconds that Fast takes for a generation of one chain.
func (p *Problem) Cost() float64 {
	switch lambda := float64(p.Lambda); {
	case p.sweepsTiles():
		return p.sweepCost() + 16*ridgeShare*lambda // at worst, and at 16 ns for a step
	case p.makesEveryChild():
		return p.batchCost()
	case p.Tau > 0:
		return 16 + 2*lambda
	}
	return min(p.descentCost(), p.screenCost())
}

// sweepsTiles reports whether bestFirst serves, and is quicker than batched.
func (p *Problem) sweepsTiles() bool {
	return p.Handling != strategy.Resample && p.Tau == 0 && p.sweepCost() < p.batchCost()
}

// makesEveryChild reports whether no screen serves: under a repair, or for several parents that adapt their σ.
func (p *Problem) makesEveryChild() bool {
	return p.Handling != strategy.Resample || p.Tau > 0 && p.Mu() > 1
}

// The costs of batched, bestFirst, descending, and screened or ranked, as measured for normal steps.
func (p *Problem) batchCost() float64   { return 8 + 4*float64(p.Lambda) }
func (p *Problem) sweepCost() float64   { return float64(14 + 15*p.Mu() + p.Mu()*p.Mu()/64) }
func (p *Problem) descentCost() float64 { return 12 + 15*float64(p.Mu()) }

func (p *Problem) screenCost() float64 {
	if p.Mu() == 1 {
		return 8 + float64(p.Lambda)
	}
	return float64(6*p.Mu() + p.Lambda*(3+bits.Len(uint(p.Mu())))/2) // sorting takes longer with μ
}

// patience is the number of infeasible draws in a row, for one child, at which a selector gives up.
const patience = 10_000_000

var errInfeasible = errors.New("practically no step is feasible")

func newGeneration(chains int) Generation {
	column := func() []float64 { return make([]float64, chains) }
	return Generation{column(), column(), column(), column(), column(), slices.Repeat([]float64{1}, chains)}
}

// part returns the moves of some chains.
func (g *Generation) part(from, to int) Generation {
	return Generation{g.X[from:to], g.Y[from:to], g.G[from:to], g.Draws[from:to], g.LogXi[from:to], g.Rest[from:to]}
}

// constraint returns g(M).
func (p *Problem) constraint(x, y float64) float64 { return float64(p.Cos*x) + float64(p.Sin*y) }

// constrain sets the g of moves whose x and y are weighted means of feasible steps.
func (p *Problem) constrain(out *Generation, delta []float64) {
	vector.Combine(out.G, p.Cos, out.X, p.Sin, out.Y)
	if p.Mu() > 1 {
		for i, g := range out.G {
			out.G[i] = settled(g, delta[i])
		}
	}
}

// settled returns the g of a mean of feasible steps, rid of the rounding that would take it past δ, or
// keep it off δ when all of them lie on the constraint.
func settled(g, delta float64) float64 {
	const rounding = 1e-12
	if g > delta*(1-rounding) {
		return delta
	}
	return g
}
