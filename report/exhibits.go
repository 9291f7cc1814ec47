package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/derive"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/report/internal/figure"
	"esrepro/report/internal/sheet"
	"esrepro/report/internal/table"
	"esrepro/report/internal/view"
)

// Exhibits are the figures and tables at the top level of the config, and all that Build makes.
type Exhibits struct {
	Views    []exhibit.View
	Listings []exhibit.Listing

	figures []Figure
	tables  map[string][]table.Table // those that the config declares, by their path without the extension
}

// A Figure is one picture of the report. Its exact values are joined straight, until it is Refined.
type Figure struct {
	Path string // under the results folder, without the extension
	exhibit.Figure
	Experiments []string // that it reads
	built       *view.Figure
}

// Refined returns the figure with true curves for its exact lines, for which it computes further cells.
func (f Figure) Refined(ctx context.Context) (_ Figure, err error) {
	if f.built != nil {
		f.Figure, err = f.built.Refined(ctx)
	}
	return f, err
}

// Content returns a text that, with the code of the studies, decides how the Refined figure looks.
func (f Figure) Content() string {
	var b strings.Builder
	for _, p := range f.Panels {
		heat := p.Heat
		p.Heat = nil // whose address would be printed
		fmt.Fprintf(&b, "%#v %#v", p, heat)
	}
	fmt.Fprintf(&b, "%v %v %v %q %v %v", f.Columns, f.NoLetters, f.NoLegend, f.Order, f.Width, f.Height)
	if f.built != nil {
		fmt.Fprint(&b, f.built.Refinable())
	}
	return b.String()
}

// Draw renders a figure as "png", "svg" or "pdf". It is safe for concurrent use.
func (f Figure) Draw(format string) ([]byte, error) { return figure.Draw(f.Figure, format) }

// Figures returns the figures of the experiments, of the config's top level, and of the claims.
func (r *Report) Figures() []Figure { return r.figures }

// Build makes the figures and the declared tables whose experiments are all up to date. It must come before Figures
// and Documents. Without a calculator, formulas can read only the experiments' own cells.
func (r *Report) Build(ctx context.Context, calculator study.Calculator) error {
	r.figures, r.tables = []Figure{}, map[string][]table.Table{}
	v := derive.Evaluator{Calculator: calculator, Experiments: r.Experiments}
	type job struct {
		name string
		exhibit.Declared
		own []*study.Experiment // stand for those of the same names
	}
	var jobs []job
	for _, e := range r.Experiments {
		jobs = append(jobs, job{name: e.Name, Declared: exhibit.Declared{Figure: &e.Figure, Tables: e.Tables}})
	}
	for _, declared := range r.Views {
		jobs = append(jobs, job{name: declared.Name, Declared: exhibit.Declared{Figure: &declared}})
	}
	for _, l := range r.Listings {
		jobs = append(jobs, job{name: l.Name, Declared: exhibit.Declared{Tables: []exhibit.Listing{l}}})
	}
	for _, c := range r.Claims {
		jobs = append(jobs, job{claimFile(c), c.Claim.Exhibits, c.Exhibits})
	}
	for _, j := range jobs {
		v.Experiments = slices.Concat(j.own, r.Experiments)
		if err := r.buildFigure(ctx, v, "figures/"+j.name, j.Figure); err != nil {
			return fmt.Errorf("the figure %s: %w", j.name, err)
		}
		if err := r.buildTables(ctx, v, "tables/"+j.name, j.Tables); err != nil {
			return fmt.Errorf("the table %s: %w", j.name, err)
		}
	}
	return nil
}

func (r *Report) buildFigure(ctx context.Context, v derive.Evaluator, path string, declared *exhibit.View) error {
	if declared == nil || declared.Off {
		return nil
	}
	names := declared.ExperimentNames()
	if _, current := sheet.Find(v.Experiments, names); !current {
		return nil
	}
	built, err := view.Build(ctx, v, *declared)
	if err == nil {
		r.figures = append(r.figures, Figure{path, built.Figure, names, built})
	}
	return err
}

func (r *Report) buildTables(ctx context.Context, v derive.Evaluator, path string, listings []exhibit.Listing) error {
	outdated := func(value exhibit.Value) bool {
		_, current := sheet.Find(v.Experiments, value.Experiments)
		return !current
	}
	for _, l := range listings {
		if slices.ContainsFunc(l.Values, outdated) {
			continue
		}
		t, err := table.Build(ctx, v, l)
		if err != nil {
			return err
		}
		r.tables[path] = append(r.tables[path], t)
	}
	return nil
}
