// Package schedule is the simulate stage. It finds what the cache lacks for some experiments, has an
// executor compute that, and reduces each cell's chunks to a cached estimate.
package schedule

import (
	"context"
	"errors"
	"slices"
	"sync"

	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/journal"
	"esrepro/pipeline/internal/parallel"
)

// An Engine computes cells.
type Engine struct {
	*execute.Runner
	Executor execute.Executor
	Shard    Shard
	Jobs     int
	Code     string           // the fingerprint of this package, on which estimates depend
	Journal  *journal.Journal // may be nil
	Console  *console.Console
}

// Ensure brings the cache up to date for some experiments. No calculator may be at work meanwhile.
func (e *Engine) Ensure(ctx context.Context, experiments []*study.Experiment) error {
	goals, err := e.goals(experiments...)
	if err == nil {
		err = e.Journal.Note(journal.Planned, entries(goals))
	}
	if err != nil {
		return err
	}
	return e.reach(ctx, goals)
}

// reach works in rounds: each lists what the goals lack and executes that. Without `precision`,
// the second round only reduces.
func (e *Engine) reach(ctx context.Context, goals []*goal) error {
	meter := e.Console.Meter("simulate")
	defer meter.Stop()
	open := distinct(goals, entryOf)
	for first := true; len(open) > 0; first = false {
		var damage damage
		err := e.each(ctx, open, func(ctx context.Context, g *goal) error { return e.advance(ctx, g, &damage) })
		if err != nil {
			return err
		}
		if len(damage.faults) > 0 {
			slices.Sort(damage.faults)
			e.Console.Printf("simulate: rebuilding %s", console.Some(slices.Compact(damage.faults)))
		}
		if open = slices.DeleteFunc(open, func(g *goal) bool { return g.finished }); len(open) == 0 {
			if first {
				e.Console.Printf("simulate: up to date")
			}
			break
		}
		round := e.round(ctx, open)
		e.Console.Printf("simulate: computing %v", round)
		meter.Expect(round.cost)
		done := func(u execute.Unit) { meter.Advance(u.Cost) }
		if err := e.Executor.Execute(ctx, e.Runner, round.units, done); err != nil {
			return err
		}
	}
	return e.tidy(ctx, goals)
}

// tidy merges the files that many processes have left on a shelf, and drops their damage.
func (e *Engine) tidy(ctx context.Context, goals []*goal) error {
	if e.Shard.Count > 0 {
		return nil // another may be writing
	}
	untidy := slices.DeleteFunc(slices.Clone(goals), func(g *goal) bool { return !g.untidy })
	untidy = distinct(untidy, func(g *goal) cache.Shelf { return g.shelf })
	return e.each(ctx, untidy, func(ctx context.Context, g *goal) error {
		return e.Cache.Chunks(g.shelf).Merge(ctx)
	})
}

// each calls f for some goals in parallel. An error names its cell.
func (e *Engine) each(ctx context.Context, goals []*goal, f func(context.Context, *goal) error) error {
	return parallel.Each(ctx, e.Jobs, len(goals), func(ctx context.Context, i int) error {
		return parallel.Guard(execute.Describe(goals[i].cell), func() error { return f(ctx, goals[i]) })
	})
}

// damage collects the faults of entries that ought to be in the cache.
type damage struct {
	mu     sync.Mutex
	faults []string
}

// note keeps the fault of a damaged entry, and that of a missing one if it was expected.
func (d *damage) note(err error, expected bool) {
	if errors.Is(err, cache.ErrDamaged) || err != nil && expected {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.faults = append(d.faults, err.Error())
	}
}

// load fills in the results of the goals' cells from the cache.
func (e *Engine) load(ctx context.Context, goals []*goal) error {
	return parallel.Each(ctx, e.Jobs, len(goals), func(_ context.Context, i int) (err error) {
		g := goals[i]
		if g.exact() && !g.experiment.Study.FromData {
			g.cell.Exact, _, err = e.Cache.ReadResult(g.entry)
			return err
		}
		var extent cache.Extent
		g.cell.Simulated, extent, err = e.Cache.ReadResult(g.entry)
		g.cell.Samples = extent.Samples
		return err
	})
}

// Holds reports whether the cache has the results of an experiment.
func (e *Engine) Holds(x *study.Experiment) bool {
	goals, err := e.goals(x)
	return err == nil && !slices.ContainsFunc(goals, func(g *goal) bool { return e.Cache.Check(g.entry) != nil })
}
