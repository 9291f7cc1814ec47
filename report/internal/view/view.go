// Package view designs the figure of an experiment. It follows the experiment's exhibit.View, and
// chooses from the sweeps and the results whatever the View leaves open.
package view

import (
	"cmp"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
)

// More series or panels than these would be unreadable, so an evenly spaced selection is drawn.
const maxSeries, maxPanels = 8, 16

// A design says what goes where.
type design struct {
	*study.Experiment
	subjects      [][]subject // those of one group share a pair of axes
	along         *factor     // the sweep that a series follows, if any
	series, panel []*factor
	partial       bool // only a selection is drawn
}

// Figure returns the figure of an experiment whose cells have their results.
func Figure(e *study.Experiment) exhibit.Figure {
	d := design{Experiment: e}
	free := factors(e)
	subjects := chooseCurves(e)
	if subjects == nil {
		subjects, d.along = chooseQuantities(e, free)
	}
	d.group(subjects)
	d.assign(slices.DeleteFunc(free, func(f *factor) bool { return f == d.along }))

	f := exhibit.Figure{Panels: d.panels(), Width: e.Figure.Width, Height: e.Figure.Height}
	if len(e.Cells) == 1 && len(f.Panels) == 1 && len(f.Panels[0].X.Categories) == 1 {
		f.Width, f.Height = cmp.Or(f.Width, 3), cmp.Or(f.Height, 2.4) // enough for one point
	}
	f.Caption = d.caption(f.Panels)
	return f
}

// group lets the subjects that have the same axis labels share their axes.
func (d *design) group(subjects []subject) {
	v := d.Figure
	index := map[[2]string]int{}
	for _, s := range subjects {
		s.x.Label, s.y.Label = cmp.Or(v.XLabel, s.x.Label), cmp.Or(v.YLabel, s.y.Label)
		labels := [2]string{s.x.Label, s.y.Label}
		if _, ok := index[labels]; !ok {
			index[labels] = len(d.subjects)
			d.subjects = append(d.subjects, nil)
		}
		d.subjects[index[labels]] = append(d.subjects[index[labels]], s)
	}
	d.subjects = selection(d, d.subjects, maxPanels)
}

// crowd returns the most subjects that share a pair of axes.
func (d *design) crowd() int {
	n := 1
	for _, group := range d.subjects {
		n = max(n, min(len(group), maxSeries))
	}
	return n
}

// assign makes each factor tell either series or panels apart.
func (d *design) assign(free []*factor) {
	count := d.crowd()
	if i := slices.IndexFunc(free, named(d.Figure.Series)); i >= 0 {
		d.series, count = []*factor{free[i]}, count*len(free[i].labels)
		free = slices.Delete(free, i, i+1)
	}
	if i := slices.IndexFunc(free, named(d.Figure.Panel)); i >= 0 {
		d.panel = []*factor{free[i]}
		free = slices.Delete(free, i, i+1)
	}
	panelGiven := d.panel != nil
	slices.SortStableFunc(free, byMerit)
	for _, f := range free {
		if count == 1 && d.overlays(f) || panelGiven && count*len(f.labels) <= maxSeries {
			d.series, count = append(d.series, f), count*len(f.labels)
		} else {
			d.panel = append(d.panel, f)
		}
	}
}

// overlays reports whether the levels of a factor read well on one pair of axes.
func (d *design) overlays(f *factor) bool {
	if len(d.subjects) > 0 && d.subjects[0][0].curve {
		return (f.numeric() || len(d.subjects) > 1) && d.subjects[0][0].mark != exhibit.Scatter
	}
	return f.numeric() || len(f.labels) <= maxSeries
}

// panels draws up the small multiples: for each group of subjects, one for each set of cells.
func (d *design) panels() (panels []exhibit.Panel) {
	cells := make([]int, len(d.Cells))
	for i := range cells {
		cells[i] = i
	}
	sets := selection(d, split(cells, d.panel), maxPanels/max(len(d.subjects), 1))
	for _, group := range d.subjects {
		first := len(panels)
		for _, set := range sets {
			p := exhibit.Panel{Title: set.label, X: group[0].x, Y: group[0].y}
			shown := d.present(group, set.cells)
			for _, line := range selection(d, split(set.cells, d.series), maxSeries/max(len(shown), 1)) {
				for _, s := range shown {
					label := line.label
					if d.crowd() > 1 {
						label = join(s.label, label)
					}
					p.Series = append(p.Series, d.labelled(s.series(line.cells), label)...)
				}
			}
			panels = append(panels, p)
		}
		scale(panels[first:], d.Figure, !group[0].curve)
	}
	return panels
}

// present returns those of a group of subjects that some cells have. Of too many it takes few,
// since other panels may take others.
func (d *design) present(group []subject, cells []int) []subject {
	has := map[string]bool{}
	for _, i := range cells {
		eachQuantity(d.Cells[i], func(name string) { has[name] = true })
		eachCurve(d.Cells[i], func(name string) { has[name] = true })
	}
	found := slices.DeleteFunc(slices.Clone(group), func(s subject) bool { return !has[s.name] })
	if len(found) > maxSeries {
		return selection(d, found, 3)
	}
	return found
}

// labelled names the routes of a series. Where it is the only one, the legend tells the routes apart.
// Simulated points without a line under them are joined, for the eye to follow.
func (d *design) labelled(routes [2]exhibit.Series, label string) (series []exhibit.Series) {
	for i, s := range routes {
		if s.Label = cmp.Or(label, [...]string{exact: "exact", simulated: "simulated"}[i]); len(s.X) > 0 {
			series = append(series, s)
		}
	}
	if len(series) == 1 && series[0].Mark == exhibit.Points && label != "" && d.along != nil && d.along.numeric() && d.along.key.Name != "seed" {
		series = append(series, exhibit.Series{Label: label, Mark: exhibit.Path, X: series[0].X, Y: series[0].Y})
	}
	return series
}

// selection returns at most n evenly spaced items, and notes if that is not all.
func selection[T any](d *design, items []T, n int) []T {
	d.partial = d.partial || len(items) > n
	return exhibit.Spread(items, n)
}
