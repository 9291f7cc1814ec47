package stage

import (
	"context"
	"slices"

	"esrepro/experiments/derive"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/summary"
	"esrepro/report"
)

// load makes the report: the current experiments with their results, and the claims tested on them.
// It does so once in a run, when the first stage that is not up to date asks.
func (r *run) load(ctx context.Context) error {
	if r.report != nil {
		return nil
	}
	experiments, err := r.results(ctx)
	if err != nil {
		return err
	}
	tested, routes, err := r.judge(ctx, r.calculator, experiments)
	// The commands in the documents leave out -o, so that a report is the same in any folder.
	r.report = &report.Report{Article: r.Article, Parts: r.Catalogue.Parts, Claims: tested, Experiments: experiments, Routes: routes,
		Outdated: r.outdated(), Effort: r.effort(), Efforts: r.otherEfforts(), Flags: r.configFlags(),
		Exhibits: report.Exhibits{Views: r.Figures, Listings: r.Tables}}
	return err
}

// results returns the current experiments with their results, from the cache or else from their summaries.
func (r *run) results(ctx context.Context) ([]*study.Experiment, error) {
	stored := func(e *study.Experiment) bool { return r.stored[e.Name] }
	experiments, err := r.definite(ctx, r.calculator, slices.DeleteFunc(slices.Clone(r.current), stored))
	if err == nil {
		err = r.evaluate(ctx, r.calculator, experiments)
	}
	for i, e := range r.current {
		if err == nil && stored(e) {
			experiments = slices.Insert(experiments, i, detached(e))
			err = r.restore(experiments[i])
		}
	}
	return experiments, err
}

// restore reads an experiment's results back from its summary.
func (r *run) restore(e *study.Experiment) error {
	quantitiesPath, curvesPath := summary.Paths(e.Name)
	quantities, err := readTable(r.folder, quantitiesPath)
	var curves summary.Table
	if err == nil && r.folder.Record.Files[curvesPath] != "" {
		curves, err = readTable(r.folder, curvesPath)
	}
	if err == nil {
		err = summary.Restore(e, quantities, curves)
	}
	if err != nil {
		return err
	}
	return derive.Recall(e)
}

// outdated returns the names of the experiments that are not current.
func (r *run) outdated() (names []string) {
	for _, e := range r.all {
		if !slices.Contains(r.current, e) {
			names = append(names, e.Name)
		}
	}
	return names
}

// otherEfforts returns the efforts of the current experiments that are not at that of the flag.
func (r *run) otherEfforts() map[string]float64 {
	efforts := map[string]float64{}
	for _, e := range r.current {
		if r.efforts[e.Name] != r.effort() {
			efforts[e.Name] = r.efforts[e.Name]
		}
	}
	return efforts
}
