package view

import (
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// The routes, in the order of drawing.
const (
	exact = iota
	simulated
)

// A subject is a quantity or a curve to draw.
type subject struct {
	name  string
	label string // among the subjects that share its axes
	about string // for the caption
	x, y  exhibit.Axis
	curve bool
	mark  exhibit.Mark
	// series returns the subject by both routes, in some cells.
	series func(cells []int) [2]exhibit.Series
}

// chooseCurves returns the curves to draw, or nil if quantities are to be drawn. Where no quantity
// has a value, a curve stands in.
func chooseCurves(e *study.Experiment) (subjects []subject) {
	wanted, present := e.Figure.Curve, distinct(e, eachCurve)
	if covered(wanted, present) == nil && Quantities(e) == nil {
		wanted = present[:min(len(present), 1)]
	}
	for _, name := range covered(wanted, present) {
		declared := study.Curve{Name: name, XLabel: "x", YLabel: name}
		if i := slices.IndexFunc(e.Study.Curves, func(c study.Curve) bool { return study.Declares(c.Name, name) }); i >= 0 {
			declared = e.Study.Curves[i]
		}
		subjects = append(subjects, subject{
			name:   name,
			label:  strings.ReplaceAll(name, "_", " "),
			about:  describe(declared.YLabel, declared.Help),
			x:      exhibit.Axis{Label: declared.XLabel, Log: declared.LogX},
			y:      exhibit.Axis{Label: declared.YLabel, Log: declared.LogY},
			curve:  true,
			mark:   declared.Mark,
			series: func(cells []int) [2]exhibit.Series { return curveSeries(e.Cells[cells[0]], name, declared.Mark) },
		})
	}
	return subjects
}

func curveSeries(c study.Cell, name string, mark exhibit.Mark) [2]exhibit.Series {
	line := exhibit.Line
	if mark == exhibit.Dashed || mark == exhibit.Region {
		line = mark
	}
	e, s := c.Exact.Curve(name), c.Simulated.Curve(name)
	return [2]exhibit.Series{exact: {Mark: line, X: e.X, Y: e.Y}, simulated: {Mark: mark, X: s.X, Y: s.Y, Error: s.Error}}
}

// Quantities returns the names of the quantities that an experiment is about: those that its View
// asks for, or else the study's main ones, or else the first few. Each has a value in some cell.
func Quantities(e *study.Experiment) []string {
	present := distinct(e, eachQuantity)
	var main, all []string
	for _, q := range e.Study.Quantities {
		if q.Main {
			main = append(main, q.Name)
		}
		if len(all) < 3 && covered([]string{q.Name}, present) != nil {
			all = append(all, q.Name)
		}
	}
	for _, wanted := range [][]string{e.Figure.Quantity, main, all} {
		if names := covered(wanted, present); names != nil {
			return names
		}
	}
	return nil
}

func eachQuantity(c study.Cell, visit func(name string)) {
	for _, route := range []model.Result{c.Exact, c.Simulated} {
		for _, q := range route.Quantities {
			if model.Exists(q.Value) {
				visit(q.Name)
			}
		}
	}
}

func eachCurve(c study.Cell, visit func(name string)) {
	for _, curve := range slices.Concat(c.Exact.Curves, c.Simulated.Curves) {
		if len(curve.X) > 0 {
			visit(curve.Name)
		}
	}
}

// distinct collects names from every cell, in the order in which they first appear.
func distinct(e *study.Experiment, each func(study.Cell, func(string))) (names []string) {
	seen := map[string]bool{}
	for _, c := range e.Cells {
		each(c, func(name string) {
			if !seen[name] {
				seen[name] = true
				names = append(names, name)
			}
		})
	}
	return names
}

// covered returns the present names that some declared names stand for.
func covered(wanted, present []string) (names []string) {
	for _, declared := range wanted {
		for _, name := range present {
			if study.Declares(declared, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// describe returns a symbol with its explanation.
func describe(symbol, help string) string {
	if help == "" {
		return symbol
	}
	return symbol + " — " + strings.TrimSuffix(help, ".")
}
