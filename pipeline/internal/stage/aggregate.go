package stage

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/parallel"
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
		warnings := make([][]string, len(r.current))
		err = parallel.Each(ctx, r.Jobs, len(r.current), func(_ context.Context, i int) error {
			warnings[i] = warn(r.current[i])
			return nil
		})
		if err != nil {
			return nil, nil, err
		}
		for _, e := range r.current {
			files, err := r.putSummary(ctx, e)
			if err != nil {
				return nil, nil, err
			}
			paths = append(paths, files...)
		}
		paths = append(paths, summary.ClaimsPath)
		notes = slices.Concat(append(warnings, r.closing())...)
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
	claims := r.claims()
	tested := make([]claim.Tested, len(claims))
	err := parallel.Each(ctx, r.Jobs, len(claims), func(_ context.Context, i int) (err error) {
		tested[i], err = test(claims[i], r.current)
		return err
	})
	// The commands in the documents leave out -o, so that a report is the same in any folder.
	r.report = &report.Report{Parts: r.Catalogue.Parts, Claims: tested, Experiments: r.current, Outdated: r.outdated(),
		Effort: r.effort, Efforts: r.efforts, Flags: r.configFlags()}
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

func test(c *claim.Claim, experiments []*study.Experiment) (tested claim.Tested, err error) {
	err = parallel.Guard("claim "+c.ID, func() error {
		tested = c.Test(experiments)
		return nil
	})
	return tested, err
}

// warn returns the warnings of an experiment: cells whose routes disagree or that miss their precision.
func warn(e *study.Experiment) []string {
	var warnings, capped []string
	for i := range e.Cells {
		c := &e.Cells[i]
		if schedule.Capped(*c) {
			capped = append(capped, "("+c.Label()+")")
		}
		rows := e.Study.Rows(*c)
		if i := slices.IndexFunc(rows, study.Row.Disagrees); i >= 0 {
			warning := fmt.Sprintf("warning: %s: simulated %s is %v, more than 5 standard errors from the exact %v",
				execute.Describe(c), rows[i].Quantity, exhibit.Estimate(rows[i].Estimate, rows[i].Stderr), exhibit.Number(rows[i].Exact))
			if chance := study.ByChance(len(rows) * len(e.Cells)); chance > 0.01 {
				warning += fmt.Sprintf(" (chance alone gives about %v such rows in an experiment of this size)", exhibit.Digits(chance, 1))
			}
			warnings = append(warnings, warning)
		}
	}
	if len(warnings) > shownDifferences {
		warnings = append(warnings[:shownDifferences],
			fmt.Sprintf("warning: experiment %s: likewise in %s more", e.Name, exhibit.Count(len(warnings)-shownDifferences, "cell")))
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

// closing sums up the verdicts.
func (r *run) closing() []string {
	var lines, counts []string
	if outdated := r.report.Outdated; len(outdated) > 0 {
		lines = append(lines, fmt.Sprintf("not up to date, and left out of the claims and the report until a run without names: %s. "+
			"Any summaries and figures of theirs stay.", console.Some(outdated)))
	}
	tested := slices.DeleteFunc(slices.Clone(r.report.Claims), func(c claim.Tested) bool { return len(c.Experiments) == 0 })
	for _, verdict := range []claim.Verdict{claim.Supported, claim.Refuted, claim.Inconclusive} {
		var ids []string
		for _, c := range tested {
			if c.Verdict == verdict {
				ids = append(ids, c.ID)
			}
		}
		counts = append(counts, fmt.Sprintf("%d %s", len(ids), verdict))
		if ids != nil && verdict != claim.Supported {
			lines = append(lines, fmt.Sprintf("%s: %s", verdict, strings.Join(ids, ", ")))
		}
	}
	if untested := len(r.report.Claims) - len(tested); untested > 0 {
		counts = append(counts, fmt.Sprintf("%d without an experiment that is up to date", untested))
	}
	if len(r.report.Claims) > 0 {
		lines = append(lines, "claims: "+strings.Join(counts, ", "))
	}
	return lines
}
