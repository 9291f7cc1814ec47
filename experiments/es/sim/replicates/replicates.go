// Package replicates measures how fast Monte Carlo averages along the chain δ converge: it runs many
// replicates, and takes the median of their absolute errors against the solver's values.
package replicates

import (
	"context"
	"fmt"
	"math"
	"sync"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/es/exact/collocation"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/es/sim/chain"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// Span is the ratio of the last time at which the averages are taken to the first. Times double.
const Span = 1 << doublings

const (
	doublings  = 7
	replicates = 256 // run side by side
)

type simulator struct {
	problem    *selection.Problem
	theta      float64
	last       int64
	regime     regime.Regime
	relaxation float64

	mutex sync.Mutex
	exact *model.Result
}

// New returns the simulator of a cell of es.replicates.
func New(p param.Table) (model.Simulator, error) {
	law, lambda, theta := step.New(p.Table("steps")), p.Int("lambda"), p.Float("theta")
	s := &simulator{
		problem: selection.NewProblem(law, lambda, theta), theta: theta,
		last: int64(p.Float("generations")), regime: regime.Of(law, lambda, theta),
	}
	s.relaxation = burnin.NewFar(s.problem).Relaxation(s.regime.Limit)
	return s, nil
}

func (s *simulator) Chunking() model.Chunking {
	cost := 2 * chain.Cost(s.problem)
	return model.Chunking{First: replicates * s.last, Cap: int64(2e8 / cost), Cost: cost}
}

// time returns the generations up to the k-th look.
func (s *simulator) time(k int) int64 { return s.last >> (doublings - k) }

// solve returns the exact values, which it computes once.
func (s *simulator) solve(ctx context.Context) (model.Result, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.exact == nil {
		exact, err := collocation.Solve(ctx, s.problem.Law, s.problem.Lambda, s.theta)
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
	selector := s.problem.Screened(random.New(chunk.Seed), replicates, chunk.Samples)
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
		case !c.moment.Finite:
			q.Note = c.moment.Reason
		case medians.X == nil:
			q.Note = "the solver has no value to measure errors from"
		case s.regime.Stationary && !(float64(s.time(0)) >= 4*s.relaxation):
			q.Note = fmt.Sprintf("the first look comes before the chain has mixed: raise `generations` past %.2g", min(4*Span*s.relaxation, 1e99))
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
