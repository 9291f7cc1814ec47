package execute

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/parallel"
)

// Local is the Executor that computes in this process. A cluster's tasks use it too.
type Local struct{ Jobs int }

// Execute implements Executor. Each worker takes a cell of its own while there are any, so that
// none waits for another to build tables. Then they join in on the cells that are still running.
func (l Local) Execute(ctx context.Context, r *Runner, units []Unit, done func(Unit)) error {
	queues := byCell(r, units)
	drain := func(ctx context.Context, q *queue) error {
		for {
			u, simulator := q.take()
			if simulator == nil {
				return nil
			}
			if err := r.run(ctx, u, simulator, &q.shelf); err != nil {
				return err
			}
			done(u)
		}
	}
	helpers := min(l.Jobs-1, len(units))
	return parallel.Each(ctx, l.Jobs, len(queues)+helpers, func(ctx context.Context, i int) error {
		turn := queues
		if i < len(queues) {
			turn = queues[i : i+1]
		}
		for _, q := range turn {
			if err := drain(ctx, q); err != nil {
				return err
			}
		}
		return nil
	})
}

// A queue holds the units of one route of one cell, and their simulator until the last is taken.
type queue struct {
	shelf sync.Mutex // held while a chunk is stored

	mu        sync.Mutex
	units     []Unit
	simulator func() (model.Simulator, error)
}

func byCell(r *Runner, units []Unit) []*queue {
	var queues []*queue
	for _, group := range study.GroupBy(units, r.Shelf) {
		// The small chunks go last, so that the workers finish together.
		slices.SortStableFunc(group, func(a, b Unit) int { return cmp.Compare(b.Cost, a.Cost) })
		simulator := sync.OnceValues(func() (model.Simulator, error) { return r.Simulator(group[0].Cell) })
		queues = append(queues, &queue{units: group, simulator: simulator})
	}
	return queues
}

// take returns the next unit, or a nil simulator if there is none.
func (q *queue) take() (Unit, func() (model.Simulator, error)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.units) == 0 {
		return Unit{}, nil
	}
	u, simulator := q.units[0], q.simulator
	if q.units = q.units[1:]; len(q.units) == 0 {
		q.simulator = nil
	}
	return u, simulator
}
