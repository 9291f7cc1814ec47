package slurm

import (
	"context"
	"fmt"
	"regexp"

	"esrepro/experiments/exhibit"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/execute"
)

// Slurm's words for a request whose answer was lost, and for one that a limit on jobs refuses.
var (
	unanswered  = regexp.MustCompile(`Socket timed out|Zero Bytes were transmitted|\(receive failure\)`)
	tooManyJobs = regexp.MustCompile(`MaxSubmitJob|job submit limit`)
)

func (r *run) submit(ctx context.Context, units []execute.Unit) error {
	if len(units) == 0 {
		return nil
	}
	limit := maxArraySize(ctx)
	if limit == 0 {
		r.console.Printf("slurm: this cluster allows no job arrays (MaxArraySize is 0), so one task does all")
	}
	tasks := pack(units, min(taskCount(r.config.Slurm, units), max(limit, 1)))
	entries := make([]cache.Name, len(units))
	for i, u := range units {
		entries[i] = r.runner.Entry(u)
	}
	j, err := newJob(r.runner.Cache.Dir)
	if err != nil {
		return err
	}
	if err := j.write(r.binary, r.config.Frozen, tasks, entries); err != nil {
		j.remove()
		return err
	}
	r.jobs = append(r.jobs, j) // before sbatch, which Ctrl-C may stop just after Slurm took the job
	id, warnings, err := sbatch(ctx, sbatchArgs(j, min(len(tasks), limit), r.config.Slurm))
	if err != nil {
		id, err = r.recover(ctx, j, err)
	} else if warnings != "" {
		r.console.Printf("%s", warnings)
	}
	switch {
	case err == nil:
		r.console.Printf("slurm: submitted job %s with %s", id, exhibit.Count(len(tasks), "task"))
	case len(tasks) > 1 && tooManyJobs.MatchString(err.Error()):
		err = fmt.Errorf("%w\nEach of the %d tasks counts as a job: set a lower `tasks` in [slurm]", err, len(tasks))
	}
	return err
}

// recover returns the id of a job that Slurm has taken although sbatch failed. The job's folder goes
// only after a clear refusal, since a busy controller may get to a request long after its time is up.
func (r *run) recover(ctx context.Context, j job, failure error) (id string, err error) {
	lost := unanswered.MatchString(failure.Error())
	var q queue
	if !lost {
		q, err = squeue(ctx, []job{j})
	} else if err = sleep(ctx, minQueuePause); err == nil {
		q, err = r.ask(ctx, []job{j})
	}
	switch {
	case len(q) > 0:
		r.console.Printf("slurm: %v, but the job was accepted", failure)
		return q.id(j), nil
	case lost:
		return "", fmt.Errorf("%w\nShould the job turn up after all, the same command picks it up", failure)
	case err == nil:
		j.remove()
	}
	return "", failure
}
