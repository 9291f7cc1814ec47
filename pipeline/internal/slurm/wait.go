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

const (
	minPause, maxPause = 250 * time.Millisecond, 30 * time.Second // between two looks at the queue
	statusPause        = 10 * time.Second                         // between two messages about it
	maxOutage          = 15 * time.Minute                         // of Slurm's controller
)

// wait returns the last state of the queue once no unit is missing, or the jobs have ended.
func (r *run) wait(ctx context.Context) (queue, error) {
	var last queue
	var status string
	start, answered, shown := time.Now(), time.Now(), time.Now()
	for {
		// The queue comes first, so that whatever an ended job wrote is there to collect.
		q, err := squeue(ctx, r.jobs)
		now := fmt.Sprintf("%v; trying again", err)
		if err == nil {
			last, now, answered = q, q.String(), time.Now()
		}
		ended := err == nil && !slices.ContainsFunc(r.jobs, q.active)
		if ended {
			r.refresh()
		}
		began := time.Now()
		r.collect(ctx)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case ended || len(r.missing) == 0:
			return last, nil
		case err != nil && time.Since(answered) > maxOutage:
			return nil, fmt.Errorf("%w\nThe jobs were left as they are: the same command picks them up", err)
		case now != status && time.Since(shown) > statusPause:
			status, shown = now, time.Now()
			r.console.Printf("slurm: %s", status)
		}

		// A long wait spares the controller, and a large one the file system.
		pause := max(min(time.Since(start)/10, maxPause), minPause, 5*time.Since(began))
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}

// collect strikes off the units that are whole in the cache.
func (r *run) collect(ctx context.Context) {
	r.missing = slices.DeleteFunc(r.missing, func(u execute.Unit) bool {
		if ctx.Err() != nil || r.runner.Check(u) != nil {
			return false
		}
		r.done(u)
		return true
	})
}

// refresh opens the folders of the missing units, from the top. An NFS client otherwise remembers
// for up to a minute that a file was not there.
func (r *run) refresh() {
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
