// Package replicates measures how fast Monte Carlo averages along the chain δ converge: it runs many
// replicates, and takes the median of their absolute errors against the solver's values.
package replicates

import (
	"context"
	"fmt"
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/es/exact/collocation"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/es/sim/chain"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// Span is the ratio of the last time at which the averages are taken to the first. Times double.
const Span = 1 << doublings

const (
	doublings  = 7
	replicates = 256      // run side by side
	stills     = "stills" // counts the runs that a repair kept at δ = 0 up to the first look
)

type simulator struct {
	problem    *selection.Problem
	params     param.Table
	refusal    string // why the cell cannot be run
	cost       float64
	last       int64
	regime     regime.Regime
	relaxation float64

	mutex sync.Mutex
	exact *model.Result
}

// New returns the simulator of a cell of es.replicates.
func New(p param.Table) (model.Simulator, error) {
	keys := param.Decode[struct {
		Generations float64 `key:"generations"`
	}](p)
	problem := selection.Read(p)
	s := &simulator{
		problem: problem, params: p, last: int64(keys.Generations),
		regime: regime.For(problem.Law, problem.Strategy, problem.Theta),
	}
	s.relaxation = burnin.Relaxation(problem, s.regime)
	factor, refusal := burnin.Resampling(problem)
	s.cost, s.refusal = 2*factor*problem.Cost(), refusal
	return s, nil
}

func (s *simulator) Chunking() model.Chunking {
	if s.refusal != "" {
		return model.Chunking{}
	}
	return model.Chunking{First: replicates * s.last, Cap: int64(2e8 / s.cost), Cost: s.cost}
}

// time returns the generations up to the k-th look.
func (s *simulator) time(k int) int64 { return s.last >> (doublings - k) }

// solve returns the exact values, which it computes once.
func (s *simulator) solve(ctx context.Context) (model.Result, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.exact == nil {
		exact, err := collocation.Exact(ctx, s.params.With("sigma", param.Number(1)))
		if err != nil {
			return exact, err
		}
		s.exact = &exact
	}
	return *s.exact, nil
}

func (s *simulator) Simulate(ctx context.Context, chunk model.Chunk) (model.Stats, error) {
	exact, err := s.solve(ctx)
	if err != nil {
		return nil, err
	}
	rate, delta := exact.Quantity("rate").Value, exact.Quantity("mean_delta").Value
	selector := s.problem.Fast(random.New(chunk.Seed), replicates, chunk.Samples)
	stats := model.Stats{}
	for range chunk.Samples / (replicates * s.last) {
		e, done := chain.NewEnsemble(selector, replicates, 0), int64(0)
		if err := e.BurnIn(ctx, s.time(0)); err != nil {
			return nil, err
		}
		for k := range doublings + 1 {
			if err := e.Advance(ctx, s.time(k)-done); err != nil {
				return nil, err
			}
			done = s.time(k)
			var xs, deltas [replicates]float64
			for i := range xs {
				sums := e.Sums(i)
				xs[i], deltas[i] = sums.X/float64(done), sums.Delta/float64(done)
			}
			if k == 0 {
				stats.Add(model.Stats{stills: {float64(floats.Count(func(d float64) bool { return d == 0 }, deltas[:]))}})
			}
			if !s.regime.Rate.Finite {
				record(stats, look("median_rate", k), xs[:], 0)
			}
			record(stats, look("rate_error", k), xs[:], rate)
			record(stats, look("mean_delta_error", k), deltas[:], delta)
		}
	}
	return stats, nil
}

func look(curve string, k int) string { return fmt.Sprint(curve, "_", k) }

// record counts how far the average of each replicate lies from a centre, if there is one.
func record(stats model.Stats, name string, averages []float64, centre float64) {
	if model.Exists(centre) {
		var errors estimate.Octaves
		for _, average := range averages {
			errors.Add(average - centre)
		}
		errors.AddTo(stats, name)
	}
}

func (s *simulator) Reduce(total model.Stats, _ int64) model.Result {
	var r model.Result
	for _, c := range []struct {
		curve, quantity string
		sign            float64
		moment          regime.Moment
	}{
		{"rate_error", "rate_decay", -1, s.regime.Rate},
		{"mean_delta_error", "mean_delta_decay", -1, s.regime.MeanDelta},
		{"median_rate", "rate_growth", 1, regime.Moment{Finite: !s.regime.Rate.Finite, Reason: "the rate is finite"}},
	} {
		medians := s.medians(total, c.curve)
		q := model.Missing(c.quantity, "")
		switch {
		case s.refusal != "":
			q.Note = s.refusal
		case !c.moment.Finite:
			q.Note = c.moment.Reason
		case medians.X == nil:
			q.Note = "the solver has no value to measure errors from"
		case s.regime.Stationary && !(float64(s.time(0)) >= 4*s.relaxation):
			q.Note = fmt.Sprintf("the first look comes before the chain has mixed: raise `generations` past %.2g", min(4*Span*s.relaxation, 1e99))
		case c.curve == "mean_delta_error" && total[stills][0] > 0:
			q.Note = "some runs never left δ = 0 before the first look: raise `generations`"
		default:
			q.Value, q.Error = power(medians)
			q.Value *= c.sign
		}
		r.Quantities = append(r.Quantities, q)
		if medians.X != nil {
			r.Curves = append(r.Curves, medians)
		}
	}
	return r
}

func (s *simulator) medians(total model.Stats, name string) model.Curve {
	c := model.Curve{Name: name}
	for k := range doublings + 1 {
		if m := estimate.ReadOctaves(total, look(name, k)); m.Count > 0 {
			median, stderr := m.Median()
			c.X, c.Y, c.Error = append(c.X, float64(s.time(k))), append(c.Y, median), append(c.Error, stderr)
		}
	}
	return c
}

// power returns the exponent of t between the ends of a curve, which are all but independent.
func power(c model.Curve) (exponent, stderr float64) {
	span := math.Log(c.X[doublings] / c.X[0])
	return math.Log(c.Y[doublings]/c.Y[0]) / span, math.Hypot(c.Error[0]/c.Y[0], c.Error[doublings]/c.Y[doublings]) / span
}
