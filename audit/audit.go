package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"esrepro/experiments/agreement"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// An audit is a seeded sweep of random cells.
type audit struct {
	families []family
	cells    int
	seed     uint64
	jobs     int
	budget   time.Duration
	period   time.Duration // after which no cell is started; 0 for never
	patience time.Duration // after which a cell counts as hanging; 0 for never
	report   func(outcome) // if not nil, hears of each cell as it ends
}

// An outcome is what one cell showed.
type outcome struct {
	study, keys string
	// numbers sets each estimate against its exact value, or else against another seed's.
	numbers map[string][]agreement.Number
	// exact holds, for each exact value, its gap from that of the same problem in another unit, over both errors.
	exact map[string]float64
	took  time.Duration
	err   error
}

// otherUnit is no power of two, so that it changes every rounding.
const otherUnit = 1.37

// run returns the outcomes of the cells that it started within the period, less those that ctx cut short.
// Their order is shuffled, so that a sweep that ends early still holds every study's share.
func (a audit) run(ctx context.Context) []outcome {
	var total float64
	for _, f := range a.families {
		total += f.share
	}
	var chosen []family
	for _, f := range a.families {
		chosen = append(chosen, slices.Repeat([]family{f}, int(math.Ceil(float64(a.cells)*f.share/total)))...)
	}
	outcomes, start := make([]outcome, len(chosen)), time.Now()
	var group errgroup.Group
	group.SetLimit(a.jobs)
	for _, i := range rand.New(rand.NewPCG(a.seed, 0)).Perm(len(chosen)) {
		group.Go(func() error {
			if ctx.Err() != nil || a.period > 0 && time.Since(start) > a.period {
				return nil
			}
			if o := a.timed(ctx, chosen[i], uint64(i)); ctx.Err() == nil {
				if outcomes[i] = o; a.report != nil {
					a.report(o)
				}
			}
			return nil
		})
	}
	_ = group.Wait() // a cell's error is in its outcome
	return slices.DeleteFunc(outcomes, func(o outcome) bool { return o.study == "" })
}

var errNotDone = errors.New("not done")

// timed tests a cell, and stops it once the patience is spent.
func (a audit) timed(ctx context.Context, f family, index uint64) outcome {
	if a.patience > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, a.patience)
		defer cancel()
	}
	start := time.Now()
	o, err := a.test(ctx, f, index)
	if o.took, o.err = time.Since(start), err; ctx.Err() != nil {
		o = outcome{study: o.study, keys: o.keys, took: o.took, err: fmt.Errorf("%w after %v", errNotDone, a.patience)}
	}
	return o
}

// attempts bounds the draws for one valid cell. Some combinations of keys have no meaning, and are refused.
const attempts = 50

func (a audit) test(ctx context.Context, f family, index uint64) (o outcome, err error) {
	var attempt uint64
	read := func(unit float64, seed uint64) (*study.Experiment, string, error) {
		d := draw{rand.New(rand.NewPCG(a.seed, index*attempts+attempt)), unit}
		keys := f.keys(d) + fmt.Sprintf("seed = %d\nsamples = %v\n", seed, d.whole(1e3, 1e5))
		e, err := studytest.Read(f.study, keys)
		return e, strings.ReplaceAll(strings.TrimSpace(keys), "\n", "; "), err
	}
	e, keys, err := read(1, a.seed)
	for ; err != nil && attempt < attempts-1; e, keys, err = read(1, a.seed) {
		attempt++
	}
	if o = (outcome{study: f.study.Name, keys: keys}); err != nil {
		return o, err
	}
	if !a.affords(e) {
		e.Samples = 0
	}
	if err := (studytest.Calculator{}).Compute(ctx, e); err != nil {
		return o, err
	}
	cell := e.Cells[0]
	if f.study.Exact == nil && e.Samples > 0 {
		other, _, _ := read(1, a.seed+1)
		err = studytest.Calculator{}.Compute(ctx, other)
		cell = against(cell, other.Cells[0])
	}
	o.numbers = agreement.Numbers(f.study, &cell)
	if twin, _, invalid := read(otherUnit, a.seed); f.powers != nil && invalid == nil && err == nil {
		twin.Samples = 0
		err = studytest.Calculator{}.Compute(ctx, twin)
		o.exact = f.gaps(cell.Exact, twin.Cells[0].Exact)
	}
	return o, err
}

// affords reports whether the first chunk of an experiment's cell is within the budget, and lowers its samples to it.
func (a audit) affords(e *study.Experiment) bool {
	if e.Samples == 0 {
		return false
	}
	sim, err := e.Study.Simulator(e.Cells[0].Params)
	if err != nil {
		return true // computing the cell reports it
	}
	sizes := sim.Chunking()
	e.Samples = max(1, min(e.Samples, int64(float64(a.budget)/10/sizes.Cost)))
	return float64(sizes.First)*sizes.Cost <= float64(a.budget)
}

// against returns a cell whose exact values are another seed's estimates, with the errors of the differences.
func against(c, other study.Cell) study.Cell {
	c.Simulated = model.Result{Quantities: slices.Clone(c.Simulated.Quantities)}
	for i := range c.Simulated.Quantities {
		q := &c.Simulated.Quantities[i]
		rival := other.Simulated.Quantity(q.Name)
		q.Error = math.Hypot(q.Error, rival.Error)
		c.Exact.Quantities = append(c.Exact.Quantities, model.Quantity{Name: q.Name, Value: rival.Value})
	}
	return c
}

// gaps returns, by declared quantity, the greatest gap between a result and its twin in the other unit, over both errors.
func (f family) gaps(r, twin model.Result) map[string]float64 {
	gaps := map[string]float64{}
	for _, q := range r.Quantities {
		name := f.study.Quantity(q.Name).Name
		power, scales := f.powers[name]
		other, factor := twin.Quantity(q.Name), math.Pow(otherUnit, power)
		bound := q.Error + other.Error/factor + agreement.Rounding*math.Abs(q.Value)
		if gap := math.Abs(q.Value-other.Value/factor) / bound; scales && !math.IsNaN(gap) {
			gaps[name] = max(gaps[name], gap)
		}
	}
	return gaps
}
