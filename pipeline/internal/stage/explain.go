package stage

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"text/tabwriter"

	"esrepro/experiments/claim"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/summary"
	"esrepro/report"
)

// shownRows bounds the cells and the rows of numbers that an explanation prints of an experiment.
const shownRows = 60

// An explanation is written from the config and the results folder, without computing anything.
type explanation struct {
	*run
	out io.Writer
}

// Explain writes where the numbers of a claim or an experiment come from.
func (p *Project) Explain(ctx context.Context, out io.Writer, id string) error {
	r, err := p.open(nil, p.planAsRecorded)
	if err != nil {
		return err
	}
	x := explanation{r, out}
	named, err := p.planAsRecorded(r.folder.Record, []string{id})
	experiments := named.chosen
	c := p.Catalogue.Claim(id)
	if c == nil && err != nil { // no experiment either, so perhaps a claim that the config does not list
		catalogue, err := p.Catalogue.Read()
		if err != nil {
			return err
		}
		c = catalogue.Claim(id)
	}
	if c != nil {
		x.claim(ctx, c, experiments)
		return nil
	}
	if err != nil {
		return err
	}
	x.experiment(ctx, experiments[0])
	x.commands(experiments)
	return nil
}

func (x explanation) claim(ctx context.Context, c *claim.Claim, experiments []*study.Experiment) {
	fmt.Fprintf(x.out, "Claim %s\n", strings.Join(slices.Compact([]string{c.ID, c.Title}), ": "))
	x.field("source", string(c.Source))
	x.field("place", c.Place)
	x.field("statement", c.Statement)
	table, _ := readTable(x.folder, summary.ClaimsPath) // without it there is no verdict
	verdict := summary.Verdicts(table)[c.ID]
	x.field("verdict", cmp.Or(string(verdict.Verdict), "none in "+x.Results+" yet"))
	x.field("evidence", verdict.Evidence)
	if c.Studies != nil {
		x.field("retest", fmt.Sprintf("claims = [%q] in an experiment of %s", c.ID, strings.Join(c.Studies, " or ")))
	}
	x.files(c.ID, summary.ClaimsPath)
	if c.TOML != "" {
		fmt.Fprintf(x.out, "\nWhat it tests. To change it, copy this into your config with a new id:\n\n%s\n", c.TOML)
	} else {
		x.field("hypotheses", c.Hypotheses)
		for _, hypothesis := range c.Where {
			x.field("where", hypothesis.String())
		}
		for _, test := range c.Tests {
			x.field("holds", test.Formula())
		}
	}
	x.numbers("Comparisons", summary.ClaimPath(c.ID))
	for _, e := range experiments {
		fmt.Fprintln(x.out)
		x.experiment(ctx, e)
	}
	if len(experiments) > 0 {
		x.commands(experiments)
	}
}

func (x explanation) experiment(ctx context.Context, e *study.Experiment) {
	fmt.Fprintf(x.out, "Experiment %s\n", e.Name)
	x.field("title", e.Title)
	x.field("study", e.Study.Name+": "+e.Study.Help)
	x.field("claims", strings.Join(e.Claims, ", "))
	samples := fmt.Sprintf("%d in each cell, rounded up to whole chunks", e.Samples)
	if e.Precision > 0 {
		samples = fmt.Sprintf("until the relative standard error is %g, at most %d in each cell", e.Precision, e.Samples)
	}
	x.field("samples", samples)
	switch recorded, ok := x.folder.Record.Experiments[e.Name]; {
	case !ok:
		x.field("results", "none in "+x.Results+" yet")
	case recorded.Inputs != inputs(x.engine, e):
		x.field("results", outdatedReason)
	default:
		x.field("results", fmt.Sprintf("up to date, from %s at effort %g", recorded.Build, recorded.Effort))
	}
	x.files(e.Name)

	fmt.Fprintln(x.out, "\nCells, with the names of their exact values and their chunks in the cache:")
	if solved, err := x.definite(ctx, x.engine.Lookup(), []*study.Experiment{e}); err == nil {
		e = solved[0] // or else its keys are yet to be found
	}
	shelves := x.engine.Shelves(e)
	for i := range e.Cells[:min(len(e.Cells), shownRows)] {
		c := &e.Cells[i]
		fmt.Fprintf(x.out, "  %s\n    %s\n", summary.Parameters(c), strings.Join(shelves[c], "  "))
	}
	x.more(len(e.Cells), summary.PlanPath)
	file, _ := summary.Paths(e.Name)
	x.numbers("Numbers", file)
	if p := e.Published; p != nil {
		x.numbers("Printed numbers of "+cmp.Or(p.Source, p.File, "its table"), summary.PublishedPath(e.Name))
	}
}

func (x explanation) numbers(heading, file string) {
	table, err := readTable(x.folder, file)
	if err != nil {
		return
	}
	fmt.Fprintf(x.out, "\n%s:\n", heading)
	if err := x.folder.Check(file); err != nil {
		fmt.Fprintf(x.out, "  warning: %v\n", err)
	}
	w := tabwriter.NewWriter(x.out, 0, 0, 2, ' ', 0)
	for _, row := range append([][]string{table.Header}, table.Rows[:min(len(table.Rows), shownRows)]...) {
		fmt.Fprintln(w, "  "+strings.Join(row, "\t"))
	}
	w.Flush()
	x.more(len(table.Rows), file)
}

func (x explanation) more(rows int, file string) {
	if rows > shownRows {
		fmt.Fprintf(x.out, "  and %d more in %s\n", rows-shownRows, x.folder.Path(file))
	}
}

// files lists the files of the folder that bear a name, and some others.
func (x explanation) files(name string, others ...string) {
	var files []string
	for _, file := range slices.Sorted(maps.Keys(x.folder.Record.Files)) {
		dir, base := path.Split(file)
		if dir != "" && base == name+path.Ext(base) || slices.Contains(others, file) {
			files = append(files, x.folder.Path(file))
		}
	}
	x.field("files", strings.Join(files, "  "))
}

func (x explanation) commands(experiments []*study.Experiment) {
	flags := x.configFlags()
	if x.Results != DefaultResults {
		flags = append(flags, "-o", x.Results)
	}
	fmt.Fprintln(x.out, "\nBring it up to date:")
	byEffort := map[float64][]string{}
	for _, e := range experiments {
		effort := x.efforts[e.Name]
		byEffort[effort] = append(byEffort[effort], e.Name)
	}
	for _, effort := range slices.Sorted(maps.Keys(byEffort)) {
		args := slices.Concat([]string{"report"}, byEffort[effort], flags)
		if effort != 1 {
			args = append(args, "--effort", fmt.Sprint(effort))
		}
		fmt.Fprintln(x.out, " ", report.Command(args...))
	}
	fmt.Fprintln(x.out, "Recompute it without the cache, and compare:")
	fmt.Fprintln(x.out, " ", report.Command(slices.Concat([]string{"verify"}, namesOf(experiments), flags)...))
}

func (x explanation) field(name, value string) {
	if value != "" {
		fmt.Fprintf(x.out, "  %-11s %s\n", name, value)
	}
}
