package schedule

import (
	"context"
	"io"

	"esrepro/experiments/study"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
)

// A calculator is an engine that computes in this process, as a whole and without a word.
type calculator struct{ engine Engine }

// Calculator returns what computes further cells into the engine's cache. However many goroutines
// call it, at most Jobs of them compute at a time, and each cell is computed once.
func (e *Engine) Calculator() study.Calculator {
	quiet := *e
	quiet.Executor, quiet.Shard, quiet.Console = execute.Local{Jobs: e.Jobs}, Shard{}, console.New(io.Discard)
	return &calculator{quiet}
}

func (c *calculator) Compute(ctx context.Context, experiments ...*study.Experiment) error {
	if err := c.engine.Ensure(ctx, experiments); err != nil {
		return err
	}
	return c.engine.Load(ctx, experiments...)
}

type lookup struct{ engine *Engine }

// Lookup returns a calculator for commands that change nothing. It fails with ErrUncached where
// it would have to compute.
func (e *Engine) Lookup() study.Calculator { return lookup{e} }

func (l lookup) Compute(ctx context.Context, experiments ...*study.Experiment) error {
	for _, x := range experiments {
		if !l.engine.Holds(x) {
			return ErrUncached
		}
	}
	return l.engine.Load(ctx, experiments...)
}
