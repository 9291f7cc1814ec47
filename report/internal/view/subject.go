package view

import (
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/report/internal/sheet"
)

// The places of the routes, in the order of the legend.
const (
	exact = iota
	simulated
	published
)

var routeNames = [...]exhibit.Route{exact: exhibit.Exact, simulated: exhibit.Simulated, published: exhibit.Published}

// routes are one series for each route.
type routes [len(routeNames)]exhibit.Series

// A subject is a quantity or a curve to draw.
type subject struct {
	name  string
	label string // among the subjects that share its axes
	about string // for the caption
	x, y  exhibit.Axis
	curve bool
	mark  exhibit.Mark // of its simulated values
	// series returns the subject in some cells.
	series func(cells []int) routes
}

// chooseCurves returns the curves to draw, or nil if quantities are to be drawn. Where no quantity
// has a value, a curve stands in.
func (d *design) chooseCurves() (subjects []subject) {
	present := sheet.Distinct(d.Cells, sheet.EachCurve)
	names := d.found(d.view.Curve, present)
	if names == nil && d.lead == nil && sheet.Principal(d.Experiment) == nil {
		names = present[:min(len(present), 1)]
	}
	for _, name := range names {
		declared := study.Curve{Name: name, XLabel: "x", YLabel: name}
		if i := slices.IndexFunc(d.Study.Curves,
			func(c study.Curve) bool { return study.Declares(c.Name, name) }); i >= 0 {
			declared = d.Study.Curves[i]
		}
		subjects = append(subjects, subject{
			name:   name,
			label:  strings.ReplaceAll(name, "_", " "),
			about:  describe(declared.YLabel, declared.Help),
			x:      exhibit.Axis{Label: declared.XLabel, Log: declared.LogX},
			y:      exhibit.Axis{Label: declared.YLabel, Log: declared.LogY},
			curve:  true,
			mark:   declared.Mark,
			series: func(cells []int) routes { return curveSeries(d.Cells[cells[0]], name, declared.Mark) },
		})
	}
	return subjects
}

// found returns the present names that some quantities, formulas or curves stand for, and notes those that have none.
func (d *design) found(wanted, present []string) (names []string) {
	for _, text := range wanted {
		covered := sheet.Covered([]string{d.Name(text)}, present)
		if names = append(names, covered...); covered == nil {
			d.omit("%s, which has no value in %s", text, d.Experiment.Name)
		}
	}
	return names
}

func curveSeries(c study.Cell, name string, mark exhibit.Mark) routes {
	line := exhibit.Line
	if mark == exhibit.Dashed || mark == exhibit.Region {
		line = mark
	}
	e, s := c.Exact.Curve(name), c.Simulated.Curve(name)
	return routes{exact: {Mark: line, X: e.X, Y: e.Y}, simulated: {X: s.X, Y: s.Y, Error: s.Error}}
}

// exactOnly drops from a help text what the marks show.
var exactOnly = strings.NewReplacer("exact only: ", "", "; exact only", "")

// describe returns a symbol with its explanation.
func describe(symbol, help string) string {
	if help == "" {
		return symbol
	}
	return symbol + " (" + strings.TrimSuffix(exactOnly.Replace(help), ".") + ")"
}
