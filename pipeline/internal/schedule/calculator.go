package schedule

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/journal"
)

// A calculator is an engine that computes in this process, whatever the shard, and quietly.
type calculator struct {
	engine Engine

	mu   sync.Mutex
	busy map[cache.Shelf]chan struct{} // closed when the call that works on the shelf has ended
}

// Calculator returns what computes further cells into the engine's cache. However many goroutines
// call it, at most Jobs units run at a time, and each cell is computed once.
func (e *Engine) Calculator() study.Calculator {
	quiet := *e
	quiet.Executor, quiet.Console = announced{execute.Local{Jobs: e.Jobs}, e.Console}, console.New(io.Discard)
	if quiet.Shard.Count > 0 {
		quiet.Shard = Shard{1, 1} // all of the work, but still one of several writers
	}
	return &calculator{engine: quiet, busy: map[cache.Shelf]chan struct{}{}}
}

// announced is an executor that speaks only of long work, which would otherwise look like a hang.
type announced struct {
	execute.Executor
	console *console.Console
}

func (a announced) Execute(
	ctx context.Context, r *execute.Runner, units []execute.Unit, done func(execute.Unit),
) error {
	work := round{units: units, cost: execute.Cost(units)}
	if work.cost < worthMentioning {
		return a.Executor.Execute(ctx, r, units, done)
	}
	a.console.Printf("further cells: computing %v", work)
	advance, stop := a.console.Progress("further cells", work.cost)
	defer stop()
	return a.Executor.Execute(ctx, r, units, func(u execute.Unit) {
		advance(u.Cost)
		done(u)
	})
}

func (c *calculator) Compute(ctx context.Context, experiments ...*study.Experiment) error {
	goals, err := c.engine.goals(experiments...)
	if err == nil {
		err = c.engine.Journal.Note(journal.Further, entries(goals))
	}
	if err != nil {
		return err
	}
	if err := c.engine.load(ctx, goals); !uncached(err) {
		return err
	}
	release, err := c.reserve(ctx, goals)
	if err != nil {
		return err
	}
	defer release()
	if err := c.engine.reach(ctx, goals); err != nil {
		return err
	}
	return c.engine.load(ctx, goals)
}

func uncached(err error) bool {
	return errors.Is(err, cache.ErrMissing) || errors.Is(err, cache.ErrDamaged)
}

// reserve waits until no other call works on the shelves of some goals. It takes them all at once,
// so two calls never wait for each other.
func (c *calculator) reserve(ctx context.Context, goals []*goal) (release func(), err error) {
	ended := make(chan struct{})
	for other := c.take(goals, ended); other != nil; other = c.take(goals, ended) {
		select {
		case <-other:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		for _, g := range goals {
			delete(c.busy, g.shelf)
		}
		close(ended)
	}, nil
}

// take marks the goals' shelves as busy, or returns the channel of a call that holds one.
func (c *calculator) take(goals []*goal, ended chan struct{}) chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(goals, func(g *goal) bool { return c.busy[g.shelf] != nil }); i >= 0 {
		return c.busy[goals[i].shelf]
	}
	for _, g := range goals {
		c.busy[g.shelf] = ended
	}
	return nil
}

type lookup struct{ engine *Engine }

// Lookup returns a calculator for commands that change nothing. It fails with ErrUncached where
// it would have to compute.
func (e *Engine) Lookup() study.Calculator { return lookup{e} }

func (l lookup) Compute(ctx context.Context, experiments ...*study.Experiment) error {
	goals, err := l.engine.goals(experiments...)
	if err == nil {
		err = l.engine.load(ctx, goals)
	}
	if uncached(err) {
		return ErrUncached
	}
	return err
}
