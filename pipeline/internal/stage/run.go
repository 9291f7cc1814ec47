package stage

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/journal"
	"esrepro/pipeline/internal/results"
	"esrepro/pipeline/internal/schedule"
	"esrepro/pipeline/internal/summary"
	"esrepro/report"
)

// A Stage is a step of the pipeline.
type Stage int

// The stages, in order.
const (
	Generate Stage = iota
	Simulate
	Aggregate
	Plot
	Render
)

func (s Stage) String() string {
	return [...]string{"generate", "simulate", "aggregate", "plot", "render"}[s]
}

// maker returns the stage that writes a file.
func maker(path string) Stage {
	switch first, _, _ := strings.Cut(path, "/"); first {
	case summary.PlanPath:
		return Generate
	case "summary", "curves", "published", summary.ClaimsPath:
		return Aggregate
	case "claims":
		if strings.HasSuffix(path, ".csv") {
			return Aggregate
		}
	case "figures":
		return Plot
	}
	return Render
}

// A run is one pass over the stages: a plan, and the folder and the cache that it is carried out in.
type run struct {
	*Project
	plan
	folder     *results.Folder
	engine     *schedule.Engine
	calculator study.Calculator

	basis                 // from the aggregate stage on
	report *report.Report // once a stage needs it
}

// open reads the results folder, and plans a run in it. It changes nothing.
func (p *Project) open(names []string, planner func(results.Record, []string) (plan, error)) (r *run, err error) {
	r = &run{Project: p}
	if r.folder, err = results.Open(p.Results); err != nil {
		return nil, err
	}
	if r.plan, err = planner(r.folder.Record, names); err != nil {
		return nil, err
	}
	if r.engine, err = p.engine(cache.In(p.Results)); err != nil {
		return nil, err
	}
	r.engine.Journal = journal.Open(r.engine.Cache.Dir, p.identity())
	r.calculator = r.engine.Calculator()
	return r, nil
}

// Run brings a stage and those before it up to date, for the experiments named or else for all.
// The folder's files change only at the very end, when every stage has succeeded.
func (p *Project) Run(ctx context.Context, last Stage, names []string) error {
	if _, err := p.planRun(results.Record{}, names); err != nil {
		return err // before the lock makes a folder
	}
	sharded := p.Shard.Count > 0
	unlock, err := results.Lock(ctx, p.Results, sharded, p.Console)
	if err != nil {
		return err
	}
	defer unlock()
	r, err := p.open(names, p.planRun)
	if err != nil {
		return err
	}
	defer r.engine.Cache.Close()
	if sharded {
		_, err := r.simulate(ctx)
		return cmp.Or(err, r.engine.Cache.Close())
	}
	if err := r.takeFolder(); err != nil {
		return err
	}
	var notes []string
	for _, stage := range []func(context.Context) ([]string, error){r.generate, r.simulate, r.aggregate, r.plot, r.render}[:last+1] {
		more, err := stage(ctx)
		if err = cmp.Or(err, ctx.Err(), r.refuseForeign()); err != nil {
			return err
		}
		notes = append(notes, more...)
	}
	if err := r.engine.Cache.Tidy(ctx); err != nil {
		return err
	}
	if err := r.commit(last); err != nil {
		return err
	}
	for _, note := range notes {
		p.Console.Printf("%s", note)
	}
	if last == Render {
		p.Console.Printf("report: %s and %s", r.folder.Path("report.md"), r.folder.Path("report.html"))
	}
	return failOnDisagreement(notes)
}

func (r *run) generate(context.Context) ([]string, error) {
	plan := summary.Plan(r.all, r.engine.ID)
	r.Console.Printf("generate: %s in %s", exhibit.Count(len(plan.Rows), "cell"), exhibit.Count(len(r.all), "experiment"))
	return nil, r.folder.Put(summary.PlanPath, plan.Bytes())
}

func (r *run) simulate(ctx context.Context) ([]string, error) {
	experiments, err := r.definite(ctx, r.calculator, r.chosen)
	if err != nil {
		return nil, err
	}
	return nil, r.engine.Ensure(ctx, experiments)
}

// step runs a stage unless its files are up to date.
func (r *run) step(stage Stage, run func() (paths, notes []string, err error)) ([]string, error) {
	ran := false
	notes, err := r.folder.Do(stage.String(), r.recipeOf(stage), func() ([]string, []string, error) {
		ran = true
		return run()
	})
	if !ran {
		r.Console.Printf("%v: up to date", stage)
	} else if err == nil && stage == Plot && !r.partial() {
		err = r.engine.Journal.Renew(journal.Further) // formulas, checks and figures have all asked again
	}
	return notes, err
}

func (r *run) commit(last Stage) error {
	var lowered []string
	for _, e := range r.chosen {
		if was := r.folder.Record.Experiments[e.Name].Effort; last >= Aggregate && was > r.effort() {
			lowered = append(lowered, fmt.Sprintf("%s (was %g)", e.Name, was))
		}
	}
	if last >= Aggregate && !r.partial() {
		if err := r.engine.Journal.Renew(journal.Planned); err != nil {
			return err
		}
	}
	r.record(last)
	// A run by name answers only for the curves of its experiments, which may have none any more.
	curves := map[string]bool{}
	for _, e := range r.current {
		_, path := summary.Paths(e.Name)
		curves[path] = true
	}
	changes, err := r.folder.Commit(func(path string) bool { return maker(path) <= last && (!r.partial() || curves[path]) })
	if err != nil {
		return err
	}
	list := func(format string, names []string) {
		if len(names) > 0 {
			r.Console.Printf(format, console.Some(names))
		}
	}
	list("lowered the effort of %s; the cache keeps the other chunks until `esrepro clean`", lowered)
	list("rebuilt what was missing or damaged: %s", changes.Rebuilt)
	list("removed what the config and flags no longer give: %s", changes.Removed)
	list("kept what is outdated, since it was edited: %s", changes.Spared)
	return nil
}
