package collocation

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/es/exact/decay"
	"esrepro/experiments/es/internal/abscissa"
	"esrepro/experiments/model"
	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// Relaxation returns the exact values of a cell of es.relaxation, from powers of the kernel.
func Relaxation(ctx context.Context, t param.Table) (model.Result, error) {
	keys := param.Decode[struct {
		Start       float64 `key:"start"`
		Generations int     `key:"generations"`
	}](t)
	p := newProblem(ctx, ChainOf(t))
	missing := func(reason string) (model.Result, error) {
		return model.Result{Quantities: []model.Quantity{model.Missing("draws_per_child", reason)}}, ctx.Err()
	}
	switch {
	case !p.regime.Stationary:
		return missing("no exact value: the solver needs a chain with a stationary law")
	case !p.Strategy.EqualWeights():
		return missing(unequalWeights)
	}
	p.onlyX, p.noSpectrum = true, true
	f := p.newFree()
	s := p.solveStationary(f, keys.Start)
	if !s.solved() {
		return missing(outOfReach)
	}
	result := s.relax(keys.Generations)
	// A mesh that reaches a far start is no better for the spectrum, and es.chain should give the same number.
	result.Quantities = append(result.Quantities, newProblem(ctx, ChainOf(t)).solve(selection{"mixing"}).Quantities...)
	if err := ctx.Err(); err != nil {
		return model.Result{}, err
	}
	return result, nil
}

func (s *stationary) relax(generations int) model.Result {
	const drawsShare, gapShare = 0.01, 0.1 // the relative errors from which a point is left out
	paths, final := map[*equilibrium]path{}, series{unit: 1, floor: s.draws.errEst()}
	for _, found := range s.solutions {
		way := found.widest().follow(s.ctx, s.start, generations)
		paths[found.widest()] = way
		final.add(way.draws[generations])
	}
	times := abscissa.Generations(generations)
	draws := s.curve("draws", times, drawsShare, 0, func(found solution) func(float64) float64 {
		return func(t float64) float64 { return paths[found.widest()].draws[int(t)] }
	})
	gap := s.curve("gap", times, gapShare, 0, func(found solution) func(float64) float64 {
		return func(t float64) float64 { return paths[found.widest()].gap[int(t)] }
	})
	last := s.tailOf("tail", func(found solution) func(float64) float64 { return paths[found.widest()].last.tailAt })
	limit := s.tailCurve("stationary_tail")
	return model.Result{
		Quantities: append([]model.Quantity{
			named("draws_per_child", final.quantity()), named("stationary_draws", s.draws.quantity()),
			decay.Slowing(gap), decay.Distance(last, limit),
		}, s.tailDecay(limit)...),
		Curves: []model.Curve{draws, gap, last, limit},
	}
}

// A path is the way of the law of δ_t towards π.
type path struct {
	draws []float64 // E[1/G(δ_t)] for t = 0, 1, …
	gap   []float64 // its distance from E_π[1/G], or 0 once that is lost in rounding
	last  distribution
}

func (e *equilibrium) follow(ctx context.Context, start float64, generations int) path {
	const rounding = 1e-11
	size := len(e.pi)
	q, law, next, draws := e.generator(e.active), make([]float64, size), make([]float64, size), make([]float64, size)
	for i := range draws {
		draws[i] = e.rows[i].draws
	}
	k, place := e.locate(start, e.active)
	first := e.at(place)
	copy(e.on(k, law), first[:])
	way := path{draws: make([]float64, generations+1), gap: make([]float64, generations+1)}
	limit := floats.Dot(e.pi, draws)
	for t := 0; ctx.Err() == nil; t++ {
		way.draws[t] = floats.Dot(law, draws)
		if gap := math.Abs(way.draws[t] - limit); gap > rounding {
			way.gap[t] = gap
		}
		if t == generations {
			break
		}
		copy(next, law)
		for i, w := range law {
			vector.AddScaled(next, w, q.RawRowView(i))
		}
		law, next = next, law
	}
	way.last = e.distribution(law)
	return way
}
