// Package slurm computes units of work as Slurm job arrays.
//
// Each job has a folder in the cache with copies of the binary and the config, so it depends on
// nothing that the user may change. The folder's name is the job's name, which is how a later run
// finds the job again. Slurm is asked only whether a job has ended; the cache says whether it succeeded.
package slurm

import (
	"context"
	"fmt"
	"os"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
)

// attempts bounds how often one run waits for a unit.
const attempts = 3

// An Executor is a execute.Executor that submits to Slurm.
type Executor struct {
	config  *config.Config
	console *console.Console
	binary  *os.File // held open, since a rebuild replaces the file at its path
}

// New returns the executor for a config. It needs no Slurm until there is work to do.
func New(c *config.Config, messages *console.Console) (*Executor, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	binary, err := os.Open(path)
	return &Executor{c, messages, binary}, err
}

// A run is one call of Execute.
type run struct {
	*Executor
	runner  *execute.Runner
	look    func(context.Context) (holds func(execute.Unit) bool)
	missing []execute.Unit
	done    func(execute.Unit)
	jobs    []job // those being waited for
}

// Execute implements execute.Executor. When ctx ends, it cancels the jobs.
func (e *Executor) Execute(ctx context.Context, runner *execute.Runner, units []execute.Unit, done func(execute.Unit)) error {
	if err := findCommands(); err != nil {
		return err
	}
	r := &run{Executor: e, runner: runner, look: runner.Watch(), missing: slices.Clone(units), done: done}
	err := r.complete(ctx)
	if ctx.Err() != nil {
		r.cancel(context.WithoutCancel(ctx))
		return ctx.Err()
	}
	return err
}

func (r *run) complete(ctx context.Context) error {
	unclaimed, err := r.adopt(ctx)
	if err != nil {
		return err
	}
	for attempt := 1; ; attempt++ {
		if err := r.submit(ctx, unclaimed); err != nil {
			return err
		}
		last, ended, err := r.wait(ctx)
		if err != nil {
			return err
		}
		if len(r.missing) > 0 && attempt == attempts {
			return r.failure(last)
		}
		for _, j := range r.jobs {
			if ended { // else its last task removes it
				j.remove()
			}
		}
		if len(r.missing) == 0 {
			return nil
		}
		r.console.Printf("slurm: tasks ended%s with %s missing; attempt %d of %d", last.endings(), results(r.missing), attempt+1, attempts)
		r.jobs, unclaimed = nil, r.missing
	}
}

// adopt takes on the unfinished jobs of earlier runs that compute some missing unit, and returns
// the missing units that none of them computes.
func (r *run) adopt(ctx context.Context) ([]execute.Unit, error) {
	earlier := jobsIn(r.runner.Cache.Dir)
	q, err := r.ask(ctx, earlier)
	if err != nil {
		return nil, fmt.Errorf("cannot tell whether earlier jobs are still running: %w", err)
	}
	r.collect(ctx) // what they finished since the units were listed
	unclaimed := slices.Clone(r.missing)
	for _, j := range earlier {
		if !q.active(j) {
			if j.abandoned() {
				j.remove()
			}
			continue
		}
		entries, before := j.entries(), len(unclaimed)
		unclaimed = slices.DeleteFunc(unclaimed, func(u execute.Unit) bool { return entries[r.runner.Entry(u)] })
		if len(unclaimed) < before {
			r.jobs = append(r.jobs, j)
			r.console.Printf("slurm: picking up job %s, which an earlier run submitted", q.id(j))
		}
	}
	return unclaimed, nil
}

func (r *run) cancel(ctx context.Context) {
	for _, j := range r.jobs {
		if err := scancel(ctx, j); err != nil {
			r.console.Printf("slurm: %v\nslurm: the job may still be running; try `scancel --name=%s`", err, j.name())
			continue
		}
		j.remove()
		r.console.Printf("slurm: cancelled job %s", j.name())
	}
}

// failure reports the tasks that did not finish, with the log of the first.
func (r *run) failure(last queue) error {
	j := r.jobs[len(r.jobs)-1]
	os.Remove(j.path(binaryFile))
	return fmt.Errorf("%s still missing after %d attempts on Slurm, whose tasks ended%s. Finished chunks are in the cache.\n%s",
		results(r.missing), attempts, last.endings(), j.report())
}

func results(units []execute.Unit) string { return exhibit.Count(len(units), "result") }
