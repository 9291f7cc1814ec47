// Package collocation computes the stationary law of the distance δ to the constraint, and the averages
// under it, by collocation of the transition kernel. It draws no random number.
//
// A plane tabulates the step law; it gives the move from any state. A kernel holds the moves from
// the states of a mesh, and its equilibrium solves πP = π. All three are refined level by level,
// and the changes between levels give the errors. docs/es-exact.md has the method.
package collocation

import (
	"context"
	"math"

	"esrepro/experiments/es/exact/decay"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// Exact returns the exact values of a cell of es.chain.
func Exact(ctx context.Context, p param.Table) (model.Result, error) {
	result, err := Solve(ctx, step.New(p.Table("steps")), p.Int("lambda"), p.Float("theta"))
	for i := range result.Quantities {
		if q := &result.Quantities[i]; q.Name == "rate" {
			q.Value, q.Error = q.Value*p.Float("sigma"), q.Error*p.Float("sigma")
		}
	}
	return result, err
}

// Solve returns the quantities of es.chain for σ = 1, and its curves where there is a stationary
// law. A value that is infinite or out of reach is missing, with the reason. It fails only when ctx ends.
func Solve(ctx context.Context, law step.Law, lambda int, theta float64) (model.Result, error) {
	p := newProblem(ctx, law, lambda, theta)
	r, f := p.regime, p.solveFree()
	var a averages
	if r.Stationary {
		a = p.solveStationary(f, 0).averages()
	} else {
		a = f.averages(r)
	}
	if err := ctx.Err(); err != nil {
		return model.Result{}, err
	}
	result := model.Result{Curves: a.curves, Quantities: []model.Quantity{
		ifFinite("rate", r.Rate, a.rate), ifFinite("mean_delta", r.MeanDelta, a.delta),
		ifFinite("draws_per_child", r.Draws, a.draws), ifFinite("mean_m2", r.MeanM2, a.second),
		ifFinite("mean_square", r.MeanSquare, a.square), ifFinite("delta_rate", r.DeltaRate, a.speed),
		p.driftLimit(f), a.mixing, model.Missing("regime", string(r.Kind)),
	}}
	if r.Stationary && !r.Corrected {
		result.Quantities = append(result.Quantities, decay.OfTail(result.Curve("tail"))...)
	}
	return result, nil
}

// averages are the long-run averages of a chain, as yet unnamed and whether finite or not.
type averages struct {
	rate, second, square, delta, draws, speed, mixing model.Quantity
	curves                                            []model.Curve
}

// averages returns the means under π. The speed δ_t/t is 0.
func (s *stationary) averages() averages {
	a := averages{
		rate: s.rate.quantity(""), second: s.second.quantity(""), square: s.square.quantity(""),
		delta: s.delta.quantity(""), draws: s.draws.quantity(""), mixing: s.mixing(),
	}
	if model.Exists(a.draws.Value) {
		a.curves = []model.Curve{s.densityCurve(), s.tailCurve("tail"), s.driftCurve()}
	}
	return a
}

// averages returns those of a chain that leaves the constraint behind.
func (f *free) averages(r regime.Regime) averages {
	speed := f.drift.quantity("")
	speed.Value = math.Abs(speed.Value)
	return averages{
		rate: f.x.quantity(""), second: f.y.quantity(""), square: f.square.quantity(""),
		draws: model.Quantity{Value: 1}, speed: speed, mixing: model.Missing("mixing", r.MeanDelta.Reason),
	}
}

// ifFinite names a quantity, or withholds it if the regime gives it no value.
func ifFinite(name string, m regime.Moment, q model.Quantity) model.Quantity {
	if !m.Finite {
		return model.Missing(name, m.Reason)
	}
	q.Name = name
	return q
}

// driftLimit returns the limit in (15).
func (p *problem) driftLimit(f *free) model.Quantity {
	const name = "drift_limit"
	switch r := p.regime; {
	case r.Up <= 1:
		return model.Missing(name, "does not exist: g(M*) has no mean without the constraint")
	case r.Down <= 1:
		return model.Missing(name, "infinite: g(M*) has no finite mean without the constraint")
	default:
		return f.drift.quantity(name)
	}
}
