package stage

import (
	"context"
	"fmt"
	"slices"

	"esrepro/experiments/agreement"
	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/schedule"
	"esrepro/pipeline/internal/summary"
	"esrepro/report"
)

func (r *run) aggregate(ctx context.Context) ([]string, error) {
	if err := r.survey(); err != nil {
		return nil, err
	}
	return r.step(Aggregate, func() (paths, notes []string, err error) {
		r.Console.Printf("aggregate: %s and %s", exhibit.Count(len(r.current), "experiment"), exhibit.Count(len(r.claims()), "claim"))
		if err := r.load(ctx); err != nil {
			return nil, nil, err
		}
		for _, e := range r.current {
			files, err := r.putSummary(ctx, e)
			if err != nil {
				return nil, nil, err
			}
			paths, notes = append(paths, files...), append(notes, warnCapped(e)...)
		}
		paths = append(paths, summary.ClaimsPath)
		notes = slices.Concat(notes, r.closing(), disagreements(r.report.Routes))
		return paths, notes, r.folder.Put(summary.ClaimsPath, summary.Claims(r.report.Claims).Bytes())
	})
}

// putSummary stages the files of an experiment, and returns their paths.
func (r *run) putSummary(ctx context.Context, e *study.Experiment) (paths []string, err error) {
	quantities, curves := summary.Paths(e.Name)
	for i, path := range []string{quantities, curves} {
		data, rows, err := summary.Encode(ctx, r.Jobs, e, [...]summary.Layout{summary.Quantities, summary.Curves}[i])
		if err == nil && path == curves && rows == 0 {
			break
		}
		if err == nil && r.stored[e.Name] {
			data, err = r.folder.Read(path)
		}
		if err == nil {
			err = r.folder.Put(path, data)
		}
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// load reads the results of the current experiments and tests the claims, once in a run.
func (r *run) load(ctx context.Context) error {
	if r.report != nil {
		return nil
	}
	var cached []*study.Experiment
	for _, e := range r.current {
		if !r.stored[e.Name] {
			cached = append(cached, e)
		} else if err := r.restore(e); err != nil {
			return err
		}
	}
	if err := r.engine.Load(ctx, cached...); err != nil {
		return err
	}
	data := claim.Data{Experiments: r.current, Routes: agreement.Of(r.current)}
	tested, err := r.test(ctx, data)
	// The commands in the documents leave out -o, so that a report is the same in any folder.
	r.report = &report.Report{Parts: r.Catalogue.Parts, Claims: tested, Experiments: r.current, Outdated: r.outdated(),
		Effort: r.effort, Efforts: r.efforts, Routes: data.Routes, Flags: r.configFlags()}
	return err
}

// restore reads an experiment's results back from its summary.
func (r *run) restore(e *study.Experiment) error {
	quantitiesPath, curvesPath := summary.Paths(e.Name)
	quantities, err := readTable(r.folder, quantitiesPath)
	var curves summary.Table
	if err == nil && r.folder.Record.Files[curvesPath] != "" {
		curves, err = readTable(r.folder, curvesPath)
	}
	if err != nil {
		return err
	}
	return summary.Restore(e, quantities, curves)
}

// warnCapped returns a warning if cells of an experiment miss their precision.
func warnCapped(e *study.Experiment) []string {
	var warnings, capped []string
	for _, c := range e.Cells {
		if schedule.Capped(c) {
			capped = append(capped, "("+c.Label()+")")
		}
	}
	if capped != nil {
		warning := fmt.Sprintf("warning: experiment %s: the cap of %d samples stopped %s short of precision %g",
			e.Name, e.Samples, exhibit.Count(len(capped), "cell"), e.Precision)
		if len(e.Swept) > 0 {
			warning += ": " + console.Some(capped)
		}
		warnings = append(warnings, warning)
	}
	return warnings
}
