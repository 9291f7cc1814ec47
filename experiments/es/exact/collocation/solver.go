package collocation

import (
	"context"
	"math"
	"slices"

	"esrepro/experiments/es/regime"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// Exact returns the exact values of a cell of es.chain.
func Exact(ctx context.Context, p param.Table) (model.Result, error) { return ExactOnly(ctx, p, nil) }

// ExactOnly is Exact for just some quantities, or for all and the curves if they are nil.
func ExactOnly(ctx context.Context, p param.Table, quantities []string) (model.Result, error) {
	if quantities != nil && len(quantities) == 0 {
		return model.Result{}, nil
	}
	result, err := Solve(ctx, ChainOf(p), quantities...)
	sigma := p.Float("sigma")
	for i := range result.Quantities {
		if q := &result.Quantities[i]; q.Name == "rate" {
			q.Value, q.Error = q.Value*sigma, q.Error*sigma
		}
	}
	return result, err
}

// Solve returns the named quantities of es.chain for σ = 1. With no names it returns them all, and the curves
// where there is a stationary law. A value does not depend on what else is asked for. One that is infinite or
// out of reach is missing, with the reason. Solve fails only when ctx ends.
func Solve(ctx context.Context, c Chain, quantities ...string) (model.Result, error) {
	result := newProblem(ctx, c).solve(quantities)
	if err := ctx.Err(); err != nil {
		return model.Result{}, err
	}
	return result, nil
}

// A selection holds the names of the wanted quantities, or none for everything.
type selection []string

func (s selection) any(names ...string) bool {
	return len(s) == 0 || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(s, name) })
}

func (p *problem) solve(wanted selection) (result model.Result) {
	r, f := p.regime, p.newFree()
	p.onlyX, p.noSpectrum = !wanted.any("mean_square"), !wanted.any("mixing")
	if !r.Stationary || wanted.any("drift_limit", "mixing") {
		f.solve()
	}
	var a averages
	switch {
	case !r.Stationary:
		a = f.averages()
	case !p.Strategy.EqualWeights():
		a = unsolved(unequalWeights)
	case !r.Corrected && slices.Equal(wanted, selection{"mixing"}):
		a = unsolved(notGeometric)
	case wanted.any("rate", "mean_delta", "draws_per_child", "mean_m2", "mean_square", "mixing",
		"tail_exponent", "tail_steepening"):
		a = p.solveStationary(f, 0).averages(wanted)
	}
	all := []model.Quantity{
		ifFinite("rate", r.Rate, a.rate), ifFinite("mean_delta", r.MeanDelta, a.delta),
		ifFinite("draws_per_child", r.Draws, a.draws), ifFinite("mean_m2", r.MeanM2, a.second),
		ifFinite("mean_square", r.MeanSquare, a.square), ifFinite("delta_rate", r.DeltaRate, a.speed),
		f.driftLimit(), named("mixing", a.mixing), model.Missing("regime", string(r.Kind)),
	}
	all = append(all, a.tail...)
	result.Quantities = slices.DeleteFunc(all, func(q model.Quantity) bool { return !wanted.any(q.Name) })
	if len(wanted) == 0 {
		result.Curves = a.curves
	}
	return result
}

const unequalWeights = "no exact value: with unequal weights the order of the parents matters, " +
	"so their mean is no convolution"

// averages are the long-run averages of a chain, as yet unnamed and whether finite or not.
type averages struct {
	rate, second, square, delta, draws, speed, mixing model.Quantity
	tail                                              []model.Quantity // how a tail that is not exponential falls
	curves                                            []model.Curve
}

// unsolved returns the averages of a stationary chain of which nothing is known but its speed δ_t/t, which is 0.
func unsolved(reason string) averages {
	q := model.Missing("", reason)
	return averages{rate: q, second: q, square: q, delta: q, draws: q, mixing: q}
}

// averages returns the means under π.
func (s *stationary) averages(wanted selection) averages {
	a := unsolved(outOfReach)
	a.rate, a.second, a.square = s.rate.quantity(), s.second.quantity(), s.square.quantity()
	a.delta, a.draws = s.delta.quantity(), s.draws.quantity()
	if wanted.any("mixing") {
		a.mixing = s.mixing()
	}
	if s.solved() && wanted.any("tail_exponent", "tail_steepening") {
		tail := s.tailCurve("tail")
		a.tail = s.tailDecay(tail)
		if len(wanted) == 0 {
			a.curves = []model.Curve{s.densityCurve(), tail, s.driftCurve()}
		}
	}
	return a
}

// averages returns those of a chain that leaves the constraint behind.
func (f *free) averages() averages {
	a := unsolved(f.regime.MeanDelta.Reason)
	a.rate, a.second, a.square, a.draws = f.x.quantity(), f.y.quantity(), f.square.quantity(), model.Quantity{Value: 1}
	a.speed = f.drift.quantity()
	a.speed.Value = math.Abs(a.speed.Value)
	if !f.Strategy.EqualWeights() {
		a.square = model.Missing("", unequalWeights)
	}
	return a
}

func named(name string, q model.Quantity) model.Quantity {
	q.Name = name
	return q
}

// ifFinite names a quantity, or withholds it if the regime gives it no value.
func ifFinite(name string, m regime.Moment, q model.Quantity) model.Quantity {
	if !m.Finite {
		return model.Missing(name, m.Reason)
	}
	return named(name, q)
}
