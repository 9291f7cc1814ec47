package view

import (
	"cmp"
	"context"
	"slices"

	"esrepro/experiments/derive"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/report/internal/sheet"
)

// More series or panels than these would be unreadable, so an evenly spaced selection is drawn.
const (
	maxSeries, maxPanels = 8, 16
	maxAskedSeries       = 24 // where the View names the key of the series
)

// A design says what of one experiment goes where, in one layer.
type design struct {
	*sheet.Sheet
	view exhibit.View
	look *look
	lead *design // nil for the first of a panel
	*omissions

	subjects      [][]subject // those of one group share a pair of axes
	along, up     *factor     // the sweep that a series follows, if any; the second of a heat map
	series, panel []*factor
	dependent     []*factor // those that others determine

	prefix       string // of its labels
	nameSubjects bool   // its labels start with their subject
}

// follow makes a design share the x axis and the small multiples of another.
func (d *design) follow(lead *design) {
	if d.lead = lead; d.view.X == "" && d.view.Curve == nil && lead.along != nil {
		d.view.X = lead.along.key.Name
	}
}

func (d *design) prepare(ctx context.Context, v derive.Evaluator, e *study.Experiment) (err error) {
	texts := d.view.Quantity
	if !sheet.IsIndex(d.view.X) && !d.sweptWords(e) {
		texts = append(slices.Clip(texts), d.view.X)
	}
	if d.Sheet, err = sheet.New(ctx, v, e, d.view.Where, texts...); err != nil {
		return err
	}
	if len(d.Cells) == 0 {
		d.omit("all of %s, since no cell meets the condition", e.Name)
		return nil
	}
	free := factors(d.Experiment, d.view)
	if x := d.Setting(&d.Cells[0], d.view.X); isWord(x) && !slices.ContainsFunc(free, named(x.Key)) {
		// One category, which may stand among those of another layer.
		one := &factor{key: param.Key{Name: x.Key}, level: make([]int, len(d.Cells)), labels: []string{tex.Literal(x.Label)}}
		free = append(free, one)
	}
	if i := slices.IndexFunc(free, named(d.view.Y)); i >= 0 {
		d.up = free[i]
		free = slices.Delete(free, i, i+1)
	}
	subjects := d.chooseCurves()
	if subjects == nil {
		subjects = d.chooseQuantities(free)
	}
	d.group(subjects)
	d.assign(d.independent(slices.DeleteFunc(free, func(f *factor) bool { return f == d.along })))
	return nil
}

func isWord(s study.Setting) bool {
	switch s.Value.(type) {
	case param.Text, param.Bool, param.Table, param.Tuple, param.Array:
		return true
	}
	return false
}

// sweptWords reports whether x is a key whose values are no numbers.
func (d *design) sweptWords(e *study.Experiment) bool {
	return slices.ContainsFunc(factors(e, d.view), func(f *factor) bool { return named(d.view.X)(f) && !f.numeric() })
}

// group lets the subjects that have the same axis labels share their axes.
func (d *design) group(subjects []subject) {
	v := d.view
	if d.lead != nil {
		v = d.lead.view
	}
	for i := range subjects {
		s := &subjects[i]
		s.x.Label, s.y.Label = cmp.Or(v.XLabel, s.x.Label), cmp.Or(v.YLabel, s.y.Label)
	}
	groups := study.GroupBy(subjects, func(s subject) [3]string {
		if d.up != nil {
			return [3]string{s.name}
		}
		return [3]string{1: s.x.Label, 2: s.y.Label}
	})
	d.subjects = selection(d, groups, maxPanels, "quantities")
}

// crowd returns the most subjects that share a pair of axes.
func (d *design) crowd() int {
	n := 1
	for _, group := range d.subjects {
		n = max(n, min(len(group), maxSeries))
	}
	return n
}

// independent returns the factors without the numeric ones that another determines, as mu = "lambda / 2".
func (d *design) independent(free []*factor) []*factor {
	slices.SortStableFunc(free, byMerit)
	for i := len(free) - 1; i >= 0; i-- {
		f := free[i]
		determines := func(g *factor) bool { return g != nil && g != f && g.determines(f) }
		asked := named(d.view.Series)(f) || named(d.view.Panel)(f)
		if f.numeric() && !asked && (determines(d.along) || slices.ContainsFunc(free, determines)) {
			d.dependent, free = append(d.dependent, f), slices.Delete(free, i, i+1)
		}
	}
	return free
}

// assign makes each factor tell either series or panels apart.
func (d *design) assign(free []*factor) {
	take := func(key string) (taken []*factor) {
		if i := slices.IndexFunc(free, named(key)); i >= 0 {
			taken = []*factor{free[i]}
			free = slices.Delete(free, i, i+1)
		}
		return taken
	}
	if d.lead != nil {
		for _, f := range d.lead.panel {
			d.panel = append(d.panel, take(f.key.Name)...)
		}
		d.panel = append(d.panel, take(d.view.Panel)...)
		d.series = append(take(d.view.Series), free...)
		return
	}
	if d.up != nil {
		d.panel = append(take(d.view.Panel), free...)
		return
	}
	count := d.crowd()
	if d.series = take(d.view.Series); d.series != nil {
		count *= len(d.series[0].labels)
	}
	d.panel = take(d.view.Panel)
	panelGiven := d.panel != nil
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
		mark := d.simulatedMark(d.subjects[0][0])
		return (f.numeric() || len(d.subjects) > 1) && mark != exhibit.Scatter && mark != exhibit.Bars
	}
	return f.numeric() || len(f.labels) <= maxSeries
}

// panelSets returns the cells of each small multiple.
func (d *design) panelSets() []set {
	cells := make([]int, len(d.Cells))
	for i := range cells {
		cells[i] = i
	}
	return selection(d, split(cells, d.panel), maxPanels/len(d.subjects), "panels")
}

// seriesSets returns the cells of each series in a panel that has some subjects.
func (d *design) seriesSets(cells []int, subjects int) []set {
	most := maxSeries
	if len(d.series) == 1 && named(d.view.Series)(d.series[0]) && subjects == 1 {
		most = maxAskedSeries
	}
	return selection(d, split(cells, d.series), most/max(subjects, 1), "series")
}

// present returns those of a group of subjects that some cells have. Of too many it takes few,
// since other panels may take others.
func (d *design) present(group []subject, cells []int) []subject {
	has := map[string]bool{}
	for _, i := range cells {
		sheet.EachQuantity(d.Cells[i], func(name string) { has[name] = true })
		sheet.EachCurve(d.Cells[i], func(name string) { has[name] = true })
	}
	found := slices.DeleteFunc(slices.Clone(group), func(s subject) bool { return !has[s.name] })
	if len(found) > maxSeries {
		return selection(d, found, 3, "quantities")
	}
	return found
}

// selection returns at most n evenly spaced items, and notes if that is not all.
func selection[T any](d *design, items []T, n int, what string) []T {
	if len(items) > max(n, d.thinned[what][1]) {
		d.thinned[what] = [2]int{n, len(items)}
	}
	return exhibit.Spread(items, n)
}
