package stage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/console"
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
	case "summary", "curves", summary.ClaimsPath:
		return Aggregate
	case "figures":
		return Plot
	}
	return Render
}

// A run is one pass over the stages.
type run struct {
	*Project
	engine  *schedule.Engine
	folder  *results.Folder
	effort  float64             // of the flag
	efforts map[string]float64  // of the experiments that stay at another
	all     []*study.Experiment // each at its effort
	chosen  []*study.Experiment // those named
	current []*study.Experiment // those, and the others whose results are up to date
	stored  map[string]bool     // the current ones whose results only their summaries hold
	recipe  string              // a hash of all that the outputs depend on
	report  *report.Report      // once it is needed
}

// begin prepares a run, and checks what the user asked for. It reads nothing from the disk.
func (p *Project) begin(names []string) (r *run, err error) {
	r = &run{Project: p, effort: cmp.Or(p.Effort, 1)}
	if r.all, err = p.at(func(string) float64 { return r.effort }); err != nil {
		return nil, err
	}
	if r.chosen, err = p.named(r.all, names); err != nil {
		return nil, err
	}
	r.engine, err = p.engine(cache.In(p.Results))
	return r, err
}

// open reads the results folder. The experiments that were not named stay at the effort of their results.
func (r *run) open() (err error) {
	if r.folder, err = results.Open(r.Results); err != nil || !r.partial() {
		return err
	}
	r.efforts = map[string]float64{}
	for i, e := range r.all {
		if effort := r.folder.Record.Experiments[e.Name].Effort; effort > 0 && effort != r.effort && !slices.Contains(r.chosen, e) {
			r.efforts[e.Name] = effort
			if r.all[i], err = scaled(r.Experiments[i], effort); err != nil {
				return err
			}
		}
	}
	return nil
}

// Run brings a stage and those before it up to date, for the experiments named or else for all.
// The folder's files change only at the very end, when every stage has succeeded.
func (p *Project) Run(ctx context.Context, last Stage, names []string) error {
	r, err := p.begin(names)
	if err != nil {
		return err
	}
	sharded := p.Shard.Count > 0
	unlock, err := results.Lock(ctx, p.Results, sharded, p.Console)
	if err != nil {
		return err
	}
	defer unlock()
	if sharded {
		return r.engine.Ensure(ctx, r.chosen)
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
	return nil, r.engine.Ensure(ctx, r.chosen)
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
	}
	return notes, err
}

func (r *run) commit(last Stage) error {
	var lowered []string
	for _, e := range r.chosen {
		if was := r.folder.Record.Experiments[e.Name].Effort; last >= Aggregate && was > r.effort {
			lowered = append(lowered, fmt.Sprintf("%s (was %g)", e.Name, was))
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

// partial reports whether the run leaves out experiments, whose files must then stay.
func (r *run) partial() bool { return len(r.chosen) < len(r.all) }

// outdated returns the names of the experiments that are not current.
func (r *run) outdated() []string {
	if len(r.current) == len(r.all) {
		return nil
	}
	return namesOf(slices.DeleteFunc(slices.Clone(r.all), func(e *study.Experiment) bool { return slices.Contains(r.current, e) }))
}
