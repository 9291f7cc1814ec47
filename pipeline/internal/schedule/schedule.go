// Package schedule is the simulate stage. It finds what the cache lacks for some experiments, has an
// executor compute that, and reduces each cell's chunks to a cached estimate.
package schedule

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/parallel"
)

// roundSize bounds the chunks that one round lists, so that memory does not grow with samples.
const roundSize = 1 << 18

// An Engine computes cells.
type Engine struct {
	*execute.Runner
	Executor execute.Executor
	Shard    Shard
	Jobs     int
	Code     string // the fingerprint of this package, on which estimates depend
	Console  *console.Console
}

// Ensure brings the cache up to date for some experiments. It works in rounds: each lists what the
// cells lack and executes that. Without `precision`, the second round only reduces.
func (e *Engine) Ensure(ctx context.Context, experiments []*study.Experiment) error {
	goals := e.goals(experiments)
	for round := 0; len(goals) > 0; round++ {
		needs := make([][]execute.Unit, len(goals))
		limit := max(roundSize/len(goals), 16)
		var damage damage
		err := parallel.Each(ctx, e.Jobs, len(goals), func(ctx context.Context, i int) error {
			return parallel.Guard(execute.Describe(goals[i].cell), func() (err error) {
				needs[i], err = e.advance(ctx, goals[i], limit, &damage)
				return err
			})
		})
		if err != nil {
			return err
		}
		if len(damage.faults) > 0 {
			slices.Sort(damage.faults)
			e.Console.Printf("simulate: rebuilding %s", console.Some(slices.Compact(damage.faults)))
		}
		goals = slices.DeleteFunc(goals, func(g *goal) bool { return g.finished })
		switch units := distinct(needs); {
		case len(units) > 0:
			if err := e.execute(ctx, units, goals); err != nil {
				return err
			}
		case round == 0:
			e.Console.Printf("simulate: up to date")
		}
	}
	return nil
}

// distinct joins lists of units. Experiments that ask one cell for different samples share chunks.
func distinct(lists [][]execute.Unit) []execute.Unit {
	var units []execute.Unit
	seen := map[execute.Unit]bool{}
	for _, list := range lists {
		for _, u := range list {
			if !seen[u] {
				seen[u] = true
				units = append(units, u)
			}
		}
	}
	return units
}

func (e *Engine) execute(ctx context.Context, units []execute.Unit, open []*goal) error {
	var exact, later int
	var cost float64
	for _, u := range units {
		cost += u.Cost
		if u.Chunk == execute.Exact {
			exact++
		}
	}
	for _, g := range open {
		later += g.target.Chunks - g.listed
	}
	var parts []string
	if exact < len(units) {
		parts = append(parts, exhibit.Count(len(units)-exact, "chunk"))
	}
	if exact > 0 {
		parts = append(parts, "the exact values of "+exhibit.Count(exact, "cell"))
	}
	message := strings.Join(parts, " and ")
	if later > 0 {
		message += fmt.Sprintf(", then up to %d more chunks", later)
	}
	e.Console.Printf("simulate: computing %s", message)
	advance, stop := e.Console.Progress("simulate", cost)
	defer stop()
	return e.Executor.Execute(ctx, e.Runner, units, func(u execute.Unit) { advance(u.Cost) })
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

// Load fills in the results of the experiments' cells from the cache.
func (e *Engine) Load(ctx context.Context, experiments ...*study.Experiment) error {
	goals := e.everyGoal(experiments)
	return parallel.Each(ctx, e.Jobs, len(goals), func(_ context.Context, i int) (err error) {
		g := goals[i]
		if g.exact() {
			g.cell.Exact, _, err = e.Cache.ReadResult(g.entry)
			return err
		}
		var extent cache.Extent
		g.cell.Simulated, extent, err = e.Cache.ReadResult(g.entry)
		g.cell.Samples = extent.Samples
		return err
	})
}

// Holds reports whether the cache has all that Load needs for an experiment.
func (e *Engine) Holds(x *study.Experiment) bool {
	return !slices.ContainsFunc(e.goals([]*study.Experiment{x}), func(g *goal) bool { return e.Cache.Check(g.entry) != nil })
}
