// Package generation simulates the study es.generation: the feasible and the selected step at a fixed distance δ.
package generation

import (
	"context"
	"math"
	"slices"

	"esrepro/experiments/es/internal/onestep"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// A chunk has this many batches of generations. Each gives one value of the empirical copula.
const batches = 32

type simulator struct {
	onestep.Cell
	feasible float64 // roughly the share of steps that are
}

// New returns the simulator of a cell, which resamples as the paper does.
func New(p param.Table) (model.Simulator, error) {
	const enough, most = 16, 1 << 18 // feasible steps, and steps in all
	c, stream := onestep.Read(p), random.New(random.Seed{})
	var x, y [256]float64
	var found, drawn float64
	for ; found < enough && drawn < most; drawn += float64(len(x)) {
		c.Law.Sample(stream, x[:], y[:])
		for i := range x {
			if float64(c.Cos*x[i])+float64(c.Sin*y[i]) <= c.Delta {
				found++
			}
		}
	}
	return simulator{c, found / drawn}, nil
}

// Chunking implements model.Simulator. There is no chunk if the first would take over a minute or so.
func (c simulator) Chunking() model.Chunking {
	const usual, mostDraws = 0.05, 1e6 // a feasible share that costs no more; and the draws of a generation
	if float64(c.Lambda) > mostDraws*c.feasible {
		return model.Chunking{}
	}
	cost := 200 + 40*float64(c.Lambda)*max(1, usual/c.feasible)
	return model.Chunking{First: 128 * batches, Cap: int64(2e8 / cost), Cost: cost}
}

// Simulate implements model.Simulator.
func (c simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	stream, n := random.New(chunk.Seed), int(chunk.Samples/batches)
	selectors := []selection.Selector{
		selection.NewProblem(c.Law, strategy.Paper(1), c.Theta).Literal(stream, n),
		selection.NewProblem(c.Law, strategy.Paper(c.Lambda), c.Theta).Literal(stream, n),
	}
	if c.ConstantCopula() {
		selectors = append(selectors, finite{c.Cell, 1, stream}, finite{c.Cell, c.Lambda, stream})
	}
	stats, corners := model.Stats{}, make([]float64, batches)
	delta := slices.Repeat([]float64{c.Delta}, n)
	x, y := onestep.Axes(c.Law)
	for i, selector := range selectors {
		counts := make([]float64, onestep.Bins*onestep.Bins)
		for batch := range batches {
			steps, err := selector.Select(ctx, delta)
			if err != nil {
				return nil, err
			}
			for k := range n {
				counts[onestep.Bins*x.Bin(steps.X[k])+y.Bin(steps.Y[k])]++
			}
			if onestep.Sources[i] == "feasible" {
				corners[batch] = c.corner(steps)
			}
		}
		stats[onestep.Sources[i]] = counts
	}
	stats["copula"] = estimate.Chains(corners)
	return stats, nil
}

// corner counts the steps that are in the lower half along ∇g and in the lowest quarter across it.
func (c simulator) corner(steps *selection.Generation) (count float64) {
	across := make([]float64, len(steps.X))
	for i := range across {
		across[i] = c.Cos*steps.Y[i] - c.Sin*steps.X[i]
	}
	median, quartile := ranked(slices.Clone(steps.G), len(across)/2), ranked(slices.Clone(across), len(across)/4)
	for i, g := range steps.G {
		if g < median && across[i] < quartile {
			count++
		}
	}
	return count
}

// ranked returns the k-th least of some independent draws, from 0, by quickselect. It spoils them.
func ranked(xs []float64, k int) float64 {
	for {
		pivot, rest, less := xs[0], xs[1:], 0
		for i, x := range rest { // swapping every time needs no branch
			if rest[i], rest[less] = rest[less], x; x < pivot {
				less++
			}
		}
		switch {
		case k == less:
			return pivot
		case k < less:
			xs = rest[:less]
		default:
			xs, k = rest[less:], k-less-1
		}
	}
}

// Reduce implements model.Simulator.
func (c simulator) Reduce(total model.Stats, samples int64) model.Result {
	if samples == 0 {
		const reason = "not simulated: too few steps are feasible at this distance to resample"
		return model.Result{Quantities: []model.Quantity{model.Missing("feasible_copula", reason)}}
	}
	corner, stderr := estimate.ChainMean(total["copula"], samples)
	copula := model.Quantity{Name: "feasible_copula", Value: corner, Error: stderr}
	if misses := float64(samples) * min(corner, 0.25-corner); misses < 4*estimate.Rare {
		copula.Error, copula.Note = model.None, "no standard error: too few samples this near a bound of all copulas"
	}
	result := model.Result{Quantities: []model.Quantity{copula}}
	for _, source := range onestep.Sources {
		if counts := total[source]; counts != nil {
			for _, v := range onestep.Views(c.Law, counts) {
				result.Curves = append(
					result.Curves,
					estimate.Histogram(source+v.Suffix, v.X, v.Mass, float64(samples), v.Size),
				)
			}
		}
	}
	return result
}

// finite is the sampler 𝒢* of Eq. 9 where C_δ is the independence copula. It never resamples.
type finite struct {
	onestep.Cell
	children int
	stream   *random.Stream
}

func (f finite) Select(ctx context.Context, delta []float64) (*selection.Generation, error) {
	n := len(delta)
	along, across, _ := f.Rotated()
	mass, excess := marginal.Normal{}.CDF(f.Delta / along)
	best := &selection.Generation{X: slices.Repeat([]float64{math.Inf(-1)}, n), Y: make([]float64, n)}
	a, b := make([]float64, n), make([]float64, n)
	for range f.children {
		for i := range a { // F₁,δ⁻¹(u) = Φ⁻¹(u Φ(δ)), as a signed tail
			u := f.stream.Uniform()
			if a[i] = -u * mass; a[i] < -0.5 {
				a[i] = excess + (1-u)*mass
			}
		}
		f.stream.Tails(b)
		step.Standard.Transform(a, b, a, b)
		for i := range a { // Eq. 8
			g, perpendicular := along*a[i], across*b[i]
			if x := f.Cos*g - f.Sin*perpendicular; x > best.X[i] {
				best.X[i], best.Y[i] = x, f.Sin*g+f.Cos*perpendicular
			}
		}
	}
	return best, ctx.Err()
}
