package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
)

// A Worker is the binary on a node.
type Worker struct {
	Runner  func(context.Context, config.Frozen, cache.Dir) (*execute.Runner, error)
	Local   execute.Local
	Console *console.Console // goes to the task's log
}

// Run computes what the cache still lacks of one task of the job in a folder. The last task to
// finish removes the folder, since the run that submitted the job may be gone.
func (w Worker) Run(ctx context.Context, folder, index string) error {
	j := job(folder)
	if !jobName.MatchString(j.name()) {
		return fmt.Errorf("%s is not the folder of a job", folder)
	}
	var frozen config.Frozen
	var units []execute.Unit
	if err := errors.Join(j.load(configFile, &frozen), j.load(index+unitsSuffix, &units)); err != nil {
		return err
	}
	r, err := w.Runner(ctx, frozen, j.cache())
	if err != nil {
		return err
	}
	r.Cache.Apart = true
	units = slices.DeleteFunc(units, r.Watch()(ctx))
	w.Console.Printf("task %s: computing %s on %s", index, results(units), exhibit.Count(w.Local.Jobs, "CPU"))
	if err := w.Local.Execute(ctx, r, units, func(execute.Unit) {}); err != nil {
		return err
	}
	if err := os.Remove(j.path(index + unitsSuffix)); err != nil {
		return err
	}
	if tasks, err := j.unfinished(); err == nil && tasks == nil {
		j.remove()
	}
	return nil
}
