package summary

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
)

// Restore fills in the results of an experiment's cells from the tables that Quantities and Curves
// made of them.
func Restore(e *study.Experiment, quantities, curves Table) error {
	key := func(fields []string) string { return strings.Join(fields[:min(len(e.Swept), len(fields))], "\n") }
	cells := map[string]*study.Cell{}
	for i := range e.Cells {
		c := &e.Cells[i]
		c.Simulated, c.Exact = model.Result{}, model.Result{}
		cells[key(settings(e.Values(*c)))] = c
	}
	for _, row := range slices.Concat(quantities.Rows, curves.Rows) {
		if cells[key(row)] == nil {
			return fmt.Errorf("the summary of experiment %s has a cell that the config lacks", e.Name)
		}
	}
	for _, row := range quantities.Rows {
		restoreQuantity(e, cells[key(row)], func(column string) string { return quantities.Field(row, column) })
	}
	for _, row := range curves.Rows {
		var p point
		copy(p[:], row[len(e.Columns()):])
		simulatedRoute.read(p, &cells[key(row)].Simulated)
		exactRoute.read(p, &cells[key(row)].Exact)
	}
	return nil
}

// restoreQuantity adds a row to a cell. A row does not say which route its note came from, so each
// route that ran gets it.
func restoreQuantity(e *study.Experiment, c *study.Cell, field func(column string) string) {
	note := plain(field("note"))
	if slices.Contains([]string{noEstimate, noStderr, noExact}, note) {
		note = ""
	}
	add := func(r *model.Result, ran bool, value, bound string) {
		if field(value) != "" || ran && note != "" {
			r.Quantities = append(r.Quantities,
				model.Quantity{Name: field("quantity"), Value: cache.Parse(field(value)), Error: cache.Parse(field(bound)), Note: note})
		}
	}
	add(&c.Simulated, e.Samples > 0 && e.Study.Simulator != nil || e.Study.FromData, "estimate", "stderr")
	add(&c.Exact, e.Exact && e.Study.Exact != nil && !e.Study.FromData, "exact", "exact_error")
	c.Samples, _ = strconv.ParseInt(field("samples"), 10, 64)
}

// A Verdict is what the table of claims records of one check.
type Verdict struct {
	Verdict     claim.Verdict
	Evidence    string
	Experiments []string
}

// Verdicts reads the table that Claims made, by id.
func Verdicts(t Table) map[string]Verdict {
	verdicts := map[string]Verdict{}
	for _, row := range t.Rows {
		field := func(column string) string { return plain(t.Field(row, column)) }
		verdicts[field("id")] = Verdict{claim.Verdict(field("verdict")), field("evidence"), strings.Fields(field("experiments"))}
	}
	return verdicts
}

// A PlannedCell identifies a cell of the plan.
type PlannedCell struct {
	ID   string
	Seed uint64
}

// Planned reads the table that Plan made: the Parameters of each cell, by experiment.
func Planned(t Table) map[string]map[PlannedCell]string {
	planned := map[string]map[PlannedCell]string{}
	for _, row := range t.Rows {
		if t.Field(row, "cell") == "" {
			continue
		}
		name := plain(t.Field(row, "experiment"))
		if planned[name] == nil {
			planned[name] = map[PlannedCell]string{}
		}
		seed, _ := strconv.ParseUint(t.Field(row, "seed"), 10, 64)
		planned[name][PlannedCell{t.Field(row, "cell"), seed}] = t.Field(row, "parameters")
	}
	return planned
}
