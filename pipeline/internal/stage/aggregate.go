package stage

import (
	"context"
	"fmt"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/schedule"
	"esrepro/pipeline/internal/summary"
)

func (r *run) aggregate(ctx context.Context) ([]string, error) {
	if err := r.survey(ctx); err != nil {
		return nil, err
	}
	return r.step(Aggregate, func() (paths, notes []string, err error) {
		r.Console.Printf("aggregate: %s and %s", exhibit.Count(len(r.current), "experiment"), exhibit.Count(len(r.claims()), "claim"))
		if err := r.load(ctx); err != nil {
			return nil, nil, err
		}
		for _, e := range r.report.Experiments {
			files, err := r.putSummary(ctx, e)
			if err != nil {
				return nil, nil, err
			}
			paths, notes = append(paths, files...), slices.Concat(notes, warnCapped(e), warnRefused(e), countPrinted(e))
		}
		files, err := r.putClaims()
		notes = slices.Concat(notes, r.closing(), disagreements(r.report.Routes))
		return append(paths, files...), notes, err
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
	if e.Published == nil {
		return paths, nil
	}
	path := summary.PublishedPath(e.Name)
	return append(paths, path), r.folder.Put(path, summary.Published(e).Bytes())
}

// countPrinted sums up the verdicts on an experiment's printed numbers, unless all agree.
func countPrinted(e *study.Experiment) []string {
	checked := e.Checked()
	if !slices.ContainsFunc(checked, func(c study.Checked) bool { return c.Verdict != study.Agrees }) {
		return nil
	}
	return []string{fmt.Sprintf("experiment %s: %s", e.Name, summary.CountVerdicts(checked))}
}

// warnRefused returns a warning for the first cell whose data give no result.
func warnRefused(e *study.Experiment) []string {
	for i, c := range e.Cells {
		if why := c.Simulated.Quantity(study.Refusal).Note; why != "" {
			return []string{fmt.Sprintf("warning: %s: %s", execute.Describe(&e.Cells[i]), why)}
		}
	}
	return nil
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
