package collocation

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/es/exact/decay"
	"esrepro/experiments/es/internal/abscissa"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// Relaxation returns the exact values of a cell of es.relaxation, from powers of the kernel.
func Relaxation(ctx context.Context, t param.Table) (model.Result, error) {
	p := newProblem(ctx, step.New(t.Table("steps")), t.Int("lambda"), t.Float("theta"))
	missing := func(reason string) (model.Result, error) {
		return model.Result{Quantities: []model.Quantity{model.Missing("draws_per_child", reason)}}, ctx.Err()
	}
	if !p.regime.Stationary {
		return missing("no exact value: the solver needs a chain with a stationary law")
	}
	s := p.solveStationary(p.solveFree(), t.Float("start"))
	if !model.Exists(s.draws.quantity("").Value) {
		return missing(outOfReach)
	}

	generations := t.Int("generations")
	paths, final := map[*equilibrium]path{}, series{unit: 1}
	for _, found := range s.solutions {
		way := found.widest().follow(ctx, s.start, generations)
		paths[found.widest()] = way
		final.add(way.draws[generations])
	}
	if err := ctx.Err(); err != nil {
		return model.Result{}, err
	}
	times := abscissa.Generations(generations)
	result := model.Result{
		Quantities: []model.Quantity{final.quantity("draws_per_child"), s.draws.quantity("stationary_draws"), s.mixing()},
		Curves: []model.Curve{
			s.curve("draws", times, 0.01, 0, func(found solution) func(float64) float64 {
				return func(t float64) float64 { return paths[found.widest()].draws[int(t)] }
			}),
			s.curve("gap", times, 0.1, 0, func(found solution) func(float64) float64 {
				return func(t float64) float64 { return paths[found.widest()].gap[int(t)] }
			}),
			s.tailOf("tail", func(found solution) func(float64) float64 { return paths[found.widest()].last.tailAt }),
			s.tailCurve("stationary_tail"),
		},
	}
	pi := result.Curve("stationary_tail")
	result.Quantities = append(result.Quantities, decay.Slowing(result.Curve("gap")), decay.Distance(result.Curve("tail"), pi))
	if !p.regime.Corrected {
		result.Quantities = append(result.Quantities, decay.OfTail(pi)...)
	}
	return result, nil
}

// A path is the way of the law of δ_t towards π.
type path struct {
	draws []float64 // E[1/G(δ_t)] for t = 0, 1, …
	gap   []float64 // its distance from E_π[1/G], or 0 once that is lost in rounding
	last  shape
}

func (e *equilibrium) follow(ctx context.Context, start float64, generations int) path {
	const rounding = 1e-11
	q, law, next := e.generator(e.panels()), make([]float64, len(e.pi)), make([]float64, len(e.pi))
	k, place := e.locate(start, e.panels())
	copy(e.on(k, law), e.at(place))
	way, limit := path{draws: make([]float64, generations+1), gap: make([]float64, generations+1)}, floats.Dot(e.pi, e.draws)
	for t := 0; ctx.Err() == nil; t++ {
		way.draws[t] = floats.Dot(law, e.draws)
		if gap := math.Abs(way.draws[t] - limit); gap > rounding {
			way.gap[t] = gap
		}
		if t == generations {
			break
		}
		copy(next, law)
		for i, w := range law {
			floats.AddScaled(next, w, q.RawRowView(i))
		}
		law, next = next, law
	}
	way.last = e.shape(law)
	return way
}
