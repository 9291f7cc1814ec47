package generation

import (
	"context"
	"math"
	"slices"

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

// The sources of steps. The finite ones are the samplers 𝒢 and 𝒢* of Lemma 2.
var sources = []string{"feasible", "selected", "finite_feasible", "finite_selected"}

// New returns the simulator of a cell, which resamples as the paper does.
func New(p param.Table) (model.Simulator, error) { return Read(p), nil }

// Chunking implements model.Simulator.
func (c Cell) Chunking() model.Chunking {
	cost := 200 + 40*float64(c.Lambda)
	return model.Chunking{First: 128 * batches, Cap: int64(2e8 / cost), Cost: cost}
}

// Simulate implements model.Simulator.
func (c Cell) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	stream, n := random.New(chunk.Seed), int(chunk.Samples/batches)
	selectors := []selection.Selector{
		selection.NewProblem(c.Law, strategy.Paper(1), c.Theta).Literal(stream, n),
		selection.NewProblem(c.Law, strategy.Paper(c.Lambda), c.Theta).Literal(stream, n),
	}
	if c.ConstantCopula() {
		selectors = append(selectors, finite{c, 1, stream}, finite{c, c.Lambda, stream})
	}
	stats, corners := model.Stats{}, make([]float64, batches)
	delta := slices.Repeat([]float64{c.Delta}, n)
	x, y := axes(c.Law)
	for i, selector := range selectors {
		counts := make([]float64, bins*bins)
		for batch := range batches {
			steps, err := selector.Select(ctx, delta)
			if err != nil {
				return nil, err
			}
			for k := range n {
				counts[bins*x.bin(steps.X[k])+y.bin(steps.Y[k])]++
			}
			if sources[i] == "feasible" {
				corners[batch] = c.corner(steps)
			}
		}
		stats[sources[i]] = counts
	}
	stats["copula"] = estimate.Chains(corners)
	return stats, nil
}

// corner counts the steps that are in the lower half along ∇g and in the lowest quarter across it.
func (c Cell) corner(steps *selection.Generation) (count float64) {
	across := make([]float64, len(steps.X))
	for i := range across {
		across[i] = c.Cos*steps.Y[i] - c.Sin*steps.X[i]
	}
	quantile := func(xs []float64, share int) float64 {
		sorted := slices.Clone(xs)
		slices.Sort(sorted)
		return sorted[len(xs)/share]
	}
	median, quartile := quantile(steps.G, 2), quantile(across, 4)
	for i, g := range steps.G {
		if g < median && across[i] < quartile {
			count++
		}
	}
	return count
}

// Reduce implements model.Simulator.
func (c Cell) Reduce(total model.Stats, samples int64) model.Result {
	corner, stderr := estimate.ChainMean(total["copula"], samples)
	copula := model.Quantity{Name: "feasible_copula", Value: corner, Error: stderr}
	if misses := float64(samples) * min(corner, 0.25-corner); misses < 4*estimate.Rare {
		copula.Error, copula.Note = model.None, "no standard error: too few samples this near a bound of all copulas"
	}
	result := model.Result{Quantities: []model.Quantity{copula}}
	for _, source := range sources {
		if counts := total[source]; counts != nil {
			for _, v := range views(c.Law, counts) {
				result.Curves = append(result.Curves, estimate.Histogram(source+v.suffix, v.x, v.mass, float64(samples), v.size))
			}
		}
	}
	return result
}

// finite is the sampler 𝒢* of Eq. 9 where C_δ is the independence copula. It never resamples.
type finite struct {
	Cell
	children int
	stream   *random.Stream
}

func (f finite) Select(ctx context.Context, delta []float64) (*selection.Generation, error) {
	n := len(delta)
	along, across, _ := f.rotate(f.Law.(step.Normal))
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
