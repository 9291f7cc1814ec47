package report

import (
	"context"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/report/internal/figure"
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

// A Figure is one picture of the report.
type Figure struct {
	Path string // under the results folder, without the extension
	exhibit.Figure
}

// Draw renders a figure as "png", "svg" or "pdf". It is safe for concurrent use.
func (f Figure) Draw(format string) ([]byte, error) { return figure.Draw(f.Figure, format) }

// Figures returns the figures of the experiments, of the config's top level, and of the claims.
func (r *Report) Figures() []Figure { return r.figures }

// Build makes the figures and the declared tables. It must come before Figures and Documents.
func (r *Report) Build(context.Context, study.Calculator) error {
	r.figures, r.tables = nil, map[string][]table.Table{}
	for _, e := range r.Experiments {
		r.figures = append(r.figures, Figure{"figures/" + e.Name, view.Figure(e)})
	}
	for _, c := range r.Claims {
		if c.Figure != nil {
			r.figures = append(r.figures, Figure{"figures/" + claimFile(c), *c.Figure})
		}
	}
	return nil
}
