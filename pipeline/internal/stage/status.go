package stage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/results"
	"esrepro/pipeline/internal/schedule"
	"esrepro/pipeline/internal/summary"
)

// Status writes what a run of all stages would do, and why. It changes nothing.
func (p *Project) Status(ctx context.Context, out io.Writer, names []string) error {
	r, err := p.open(names, p.planRun)
	if err != nil {
		return err
	}
	if previous, _ := r.otherConfig(); previous != "" {
		fmt.Fprintf(out, "%s holds the results of %s\n", p.Results, previous)
	}
	definite, unsolved, err := r.definiteIfCached(ctx, r.chosen)
	if err != nil {
		return err
	}
	forecast, err := r.engine.Forecast(ctx, definite)
	if err != nil {
		return err
	}
	if err := r.survey(ctx); err != nil {
		return err
	}
	plan := results.Checksum(summary.Plan(r.all, r.engine.ID).Bytes())
	fault := r.folder.Check(summary.PlanPath)
	if fault == nil && r.folder.Record.Files[summary.PlanPath] != plan {
		fault = errors.New("changed cells or samples")
	}
	tell(out, Generate, fault)

	tell(out, Simulate, workOf(forecast, unsolved))
	previous, _ := readTable(r.folder, summary.PlanPath) // without it, every cell is new
	planned := summary.Planned(previous)
	for _, e := range unsolved {
		fmt.Fprintf(out, "  %s: keys to find, and then its cells\n", e.Name)
	}
	for _, e := range definite {
		for _, line := range r.account(e, forecast.Reasons, planned[e.Name]) {
			fmt.Fprintf(out, "  %s: %s\n", e.Name, line)
		}
	}

	for stage := Aggregate; stage <= Render; stage++ {
		fault := r.folder.Current(stage.String(), r.recipeOf(stage))
		if stage == Render && fault == nil {
			fault = r.folder.RecordFault
		}
		tell(out, stage, fault)
	}
	if strays := p.strays(r.folder); len(strays) > 0 {
		fmt.Fprintf(out, "in %s, but not in the config: %s\n", p.Results, console.Some(strays))
	}
	return nil
}

// definiteIfCached returns the planned experiments that the cache alone makes definite, and the others.
func (r *run) definiteIfCached(
	ctx context.Context, planned []*study.Experiment,
) (definite, unsolved []*study.Experiment, err error) {
	for i, e := range planned {
		one, err := r.definite(ctx, r.engine.Lookup(), planned[i:i+1])
		switch {
		case errors.Is(err, schedule.ErrUncached):
			unsolved = append(unsolved, e)
		case err != nil:
			return nil, nil, err
		default:
			definite = append(definite, one...)
		}
	}
	return definite, unsolved, nil
}

// workOf says how much there is to simulate, or is nil.
func workOf(f schedule.Forecast, unsolved []*study.Experiment) error {
	cells := len(f.Reasons)
	for _, e := range unsolved {
		cells += len(e.Cells)
	}
	if cells == 0 {
		return nil
	}
	bound := "roughly"
	if f.Open || len(unsolved) > 0 {
		bound = "at least"
	}
	return fmt.Errorf("%s, %s %s of CPU time", exhibit.Count(cells, "cell"), bound, console.Duration(f.Cost))
}

func tell(out io.Writer, stage Stage, reason error) {
	if reason == nil {
		fmt.Fprintf(out, "%v: up to date\n", stage)
	} else {
		fmt.Fprintf(out, "%v: would run: %v\n", stage, reason)
	}
}

// account counts an experiment's cells by the reason that they would be computed.
func (r *run) account(e *study.Experiment, reasons map[*study.Cell]error, planned map[summary.PlannedCell]string) []string {
	// The cells that the experiment has lost since the last run tell a changed key from a new cell.
	lost := maps.Clone(planned)
	for i := range e.Cells {
		delete(lost, summary.PlannedCell{ID: execute.ID(e.Study, e.Cells[i].Params), Seed: e.Cells[i].Seed})
	}
	changed := changedKeys(e, lost)
	_, aggregated := r.folder.Record.Experiments[e.Name]
	counts := map[string]int{}
	for i := range e.Cells {
		c := &e.Cells[i]
		_, known := planned[summary.PlannedCell{ID: execute.ID(e.Study, c.Params), Seed: c.Seed}]
		known = known && aggregated
		switch reason := reasons[c]; {
		case reason == nil:
		case known || !errors.Is(reason, schedule.ErrUncached):
			counts[reason.Error()]++
		case len(lost) > 0:
			counts["changed key"+changed]++
		default:
			counts["new cell"]++
		}
	}
	var lines []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		lines = append(lines, fmt.Sprintf("%d of %s: %s", counts[reason], exhibit.Count(len(e.Cells), "cell"), reason))
	}
	return lines
}

// changedKeys names the keys in which a lost cell differs from the nearest of an experiment's cells.
func changedKeys(e *study.Experiment, lost map[summary.PlannedCell]string) string {
	if len(lost) == 0 {
		return ""
	}
	was := slices.Min(slices.Collect(maps.Values(lost)))
	was = ", " + strings.Trim(was, "{ ") // each key now follows a comma, and ends before one or " }"
	var nearest []string
	for i, c := range e.Cells {
		var keys []string
		for line := range strings.SplitSeq(strings.TrimSpace(c.Typed), "\n") {
			if !strings.Contains(was, ", "+line+",") && !strings.HasSuffix(was, ", "+line+" }") {
				key, _, _ := strings.Cut(line, " =")
				keys = append(keys, key)
			}
		}
		if i == 0 || len(keys) < len(nearest) {
			nearest = keys
		}
	}
	if nearest == nil {
		return " or input file"
	}
	return " " + strings.Join(nearest, ", ")
}
