package slurm

import (
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"time"

	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/execute"
)

// The queue is asked rarely, since each call loads the controller for everyone (squeue(1), under
// Performance). The cache, which tells of success, is looked at more often.
const (
	minQueuePause, maxQueuePause = 2 * time.Second, time.Minute
	minCachePause, maxCachePause = 250 * time.Millisecond, 30 * time.Second
	statusPause                  = 10 * time.Second // between two messages about the queue
	maxOutage                    = 15 * time.Minute // of Slurm's controller
)

func queuePause(waited time.Duration) time.Duration {
	return min(max(waited/2, minQueuePause), maxQueuePause)
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pause):
		return nil
	}
}

// ask returns the state of some jobs, and waits out an outage of the controller.
func (r *run) ask(ctx context.Context, jobs []job) (queue, error) {
	for start, shown := time.Now(), ""; ; {
		q, err := squeue(ctx, jobs)
		switch {
		case err == nil || ctx.Err() != nil:
			return q, ctx.Err()
		case time.Since(start) > maxOutage:
			return nil, fmt.Errorf("%w\nAny jobs were left as they are: the same command picks them up", err)
		case err.Error() != shown:
			shown = err.Error()
			r.console.Printf("slurm: %v; trying again for %.0f minutes", err, maxOutage.Minutes())
		}
		if err := sleep(ctx, queuePause(time.Since(start))); err != nil {
			return nil, err
		}
	}
}

// wait returns once no unit is missing, or the jobs have ended. In that case it returns their last state.
func (r *run) wait(ctx context.Context) (last queue, ended bool, err error) {
	var status string
	start := time.Now()
	due, shown := start.Add(minQueuePause), start
	for {
		// The queue comes first, so that whatever an ended job wrote is there to collect.
		if time.Now().After(due) {
			if last, err = r.ask(ctx, r.jobs); err != nil {
				return nil, false, err
			}
			due = time.Now().Add(queuePause(time.Since(start)))
			if ended = !slices.ContainsFunc(r.jobs, last.active); ended {
				r.refresh()
			} else if last.String() != status && time.Since(shown) > statusPause {
				status, shown = last.String(), time.Now()
				r.console.Printf("slurm: %s", status)
			}
		}
		began := time.Now()
		if r.collect(ctx); ended || len(r.missing) == 0 {
			return last, ended, ctx.Err()
		}
		// A large job spares the file system.
		pause := max(min(time.Since(start)/10, maxCachePause), minCachePause, 5*time.Since(began))
		if err := sleep(ctx, pause); err != nil {
			return nil, false, err
		}
	}
}

// collect strikes off the units that are whole in the cache.
func (r *run) collect(ctx context.Context) {
	holds := r.look(ctx)
	r.missing = slices.DeleteFunc(r.missing, func(u execute.Unit) bool {
		if !holds(u) {
			return false
		}
		r.done(u)
		return true
	})
}

// refresh opens the folders of the missing units, from the top. An NFS client otherwise remembers
// for up to a minute that a file was not there. It may also have shown a write in progress with gaps,
// so the next look reads everything again.
func (r *run) refresh() {
	r.look = r.runner.Watch()
	opened := map[string]bool{}
	for _, u := range r.missing {
		cell := path.Dir(string(r.runner.Entry(u)))
		for _, folder := range []string{".", path.Dir(cell), cell} {
			if opened[folder] {
				continue
			}
			opened[folder] = true
			if f, err := os.Open(r.runner.Cache.Path(cache.Name(folder))); err == nil {
				f.Close()
			}
		}
	}
}
