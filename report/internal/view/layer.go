package view

import (
	"cmp"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/experiments/model"
	"esrepro/report/internal/sheet"
)

// A look hands out the labels, colours and lines of a layer to its series, in the order in which they come.
type look struct {
	exhibit.View
	seen []string
}

// of returns the series, without points, that has some label of our own making.
func (l *look) of(label string) exhibit.Series {
	i := slices.Index(l.seen, label)
	if i < 0 {
		i, l.seen = len(l.seen), append(l.seen, label)
	}
	pick := func(list []string) string {
		if list == nil {
			return ""
		}
		return list[i%len(list)]
	}
	switch {
	case len(l.Label) == 1:
		label = join(l.Label[0], label)
	case i < len(l.Label):
		label = l.Label[i]
	}
	return exhibit.Series{Label: label, Colour: pick(l.Colour), Line: pick(l.Line)}
}

// name decides what the labels of a panel's designs must tell, beside their series: whatever differs between
// those that the user's labels do not tell apart.
func name(designs []*design) {
	for _, d := range designs {
		d.nameSubjects = d.crowd() > 1
		for _, o := range designs {
			if o == d || o.look != d.look && (o.view.Label != nil || d.view.Label != nil) {
				continue
			}
			switch {
			case o.look != d.look && o.subjects[0][0].label != d.subjects[0][0].label:
				d.nameSubjects = true
			case o.Experiment.Name != d.Experiment.Name:
				d.prefix = d.Experiment.Name
			case d.prefix == "":
				common := sheet.Shared(d.Sheet, o.Sheet)
				own := slices.DeleteFunc(sheet.Shared(d.Sheet), func(label string) bool { return slices.Contains(common, label) })
				d.prefix = tex.Literal(strings.Join(own, ", "))
			}
		}
	}
}

// draw adds the series of a design to the boards of its panel, which start at some index.
func (b *builder) draw(d *design, first int) {
	sets := d.panelSets()
	for _, group := range d.subjects {
		for _, set := range sets {
			shown := d.present(group, set.cells)
			lines := d.seriesSets(set.cells, len(shown))
			for _, board := range b.boardsFor(d, group[0], set, first) {
				if board.lead == d {
					board.sets = lines
				}
				for _, line := range lines {
					b.drawSet(board, d, shown, line)
				}
			}
		}
	}
}

// boardsFor returns where a subject goes in some cells. A later layer joins the boards whose settings its cells
// have, and of those, if it can, the ones with its own subject. What fits nowhere gets a new board.
func (b *builder) boardsFor(d *design, s subject, cells set, first int) []*board {
	cell := &d.Cells[cells.cells[0]]
	fitting := slices.DeleteFunc(slices.Clone(b.boards[first:]), func(o *board) bool {
		for key, label := range o.settings {
			if own := d.Setting(cell, key).Label; own != "" && own != label {
				return true
			}
		}
		return d.lead == nil
	})
	if like := slices.DeleteFunc(slices.Clone(fitting), func(o *board) bool { return o.subject != s.y.Label }); len(like) > 0 {
		return like
	} else if len(fitting) > 0 {
		return fitting
	}
	v := cmp.Or(d.lead, d).view
	made := &board{
		Panel: exhibit.Panel{Title: join(v.Title, cells.label), X: s.x, Y: s.y, Square: v.Square},
		index: len(b.boards), settings: map[string]string{}, subject: s.y.Label, lead: d,
	}
	for _, f := range d.panel {
		for _, column := range f.columns {
			made.settings[cell.Settings[column].Key] = cell.Settings[column].Label
		}
	}
	b.boards = append(b.boards, made)
	return []*board{made}
}

// drawSet adds the series of some subjects in one set of cells.
func (b *builder) drawSet(on *board, d *design, subjects []subject, cells set) {
	t := track{design: d, cells: cells.cells, board: on.index}
	for _, s := range subjects {
		label := join(d.prefix, cells.label)
		if d.nameSubjects {
			label = join(s.label, label)
		}
		routes, style := s.series(cells.cells), d.look.of(label)
		routes[simulated].Mark = d.simulatedMark(s)
		if s.x.Categories != nil && d != on.lead {
			on.align(routes[:], s.x.Categories)
		}
		if cmp.Or(d.lead, d).view.Residuals {
			z := residuals(routes[simulated], routes[exact])
			z.Label, z.Colour = cmp.Or(style.Label, string(exhibit.Simulated)), style.Colour
			on.Residuals = append(on.Residuals, exhibit.Drawn(z)...)
		}
		for route, series := range d.styled(routes, style) {
			if !slices.ContainsFunc(series.Y, model.Exists) {
				continue
			}
			if route == exact && s.curve && series.Mark != exhibit.Region && !d.view.Straight {
				b.sampled = append(b.sampled, sampled{on.index, len(on.Series), coordinate(s.x.Log), coordinate(s.y.Log)})
			} else if route == exact && !s.curve {
				t.names, t.series = append(t.names, s.name), append(t.series, len(on.Series))
			}
			on.Series = append(on.Series, d.borrowColour(on, series, cells.label))
		}
	}
	if t.refinable() {
		b.tracks = append(b.tracks, t)
	}
}

// align moves series from the categories of their own axis to the board's, which gains those that it lacks.
func (on *board) align(series []exhibit.Series, categories []string) {
	for _, s := range series {
		for i, x := range s.X {
			category := categories[int(x)]
			if !slices.Contains(on.X.Categories, category) {
				on.X.Categories = append(slices.Clip(on.X.Categories), category)
			}
			s.X[i] = float64(slices.Index(on.X.Categories, category))
		}
	}
}

func (d *design) simulatedMark(s subject) exhibit.Mark {
	if mark, ok := exhibit.MarkNames[d.view.Mark]; ok {
		return mark
	}
	return s.mark
}

// styled returns the routes that the layer shows, in a style. Without a label, the legend tells the routes apart.
// Simulated points without a line under them are joined, for the eye to follow.
func (d *design) styled(routes routes, style exhibit.Series) []exhibit.Series {
	all := routes[:]
	for i := range all {
		s, route := &all[i], routeNames[i]
		if s.Label, s.Colour, s.Line = cmp.Or(style.Label, string(route)), style.Colour, style.Line; !d.shows(route) {
			s.X, s.Y = nil, nil
		}
	}
	if source := &all[published]; d.Published != nil {
		source.MarkLabel = tex.Literal(cmp.Or(d.Published.Source, string(exhibit.Published)))
		if style.Label == "" {
			source.Label, source.MarkLabel, source.Colour = source.MarkLabel, "", cmp.Or(style.Colour, "red")
		} else if len(d.view.Show) == 1 && d.view.Label != nil {
			source.MarkLabel = ""
		}
	}
	alone := !slices.ContainsFunc(all[exact].Y, model.Exists)
	if dots := all[simulated]; alone && dots.Mark == exhibit.Points && style.Label != "" && d.along != nil && d.along.numeric() {
		dots.Mark, dots.Error = exhibit.Path, nil
		all = append(all, dots)
	}
	return all
}

func (d *design) shows(route exhibit.Route) bool {
	return d.view.Show == nil || slices.Contains(d.view.Show, route)
}

// borrowColour gives a patterned line of a later layer the colour of the series that it goes with, and the layer
// one entry in the legend.
func (d *design) borrowColour(on *board, s exhibit.Series, set string) exhibit.Series {
	patterned := s.Mark == exhibit.Dashed || s.Mark == exhibit.Line && s.Line != "" && s.Line != "solid"
	if own, ok := strings.CutSuffix(s.Label, ", "+set); ok && patterned && s.Colour == "" && d != on.lead {
		if label := on.labelOf(set); label != "" {
			s.Label, s.MarkLabel = label, own
		}
	}
	return s
}

// labelOf returns the label under which the board's first design drew a set of cells, or "".
func (on *board) labelOf(set string) string {
	if own := join(on.lead.prefix, set); set != "" && slices.Contains(on.lead.look.seen, own) {
		return on.lead.look.of(own).Label
	}
	return ""
}

// residuals returns (simulated − exact)/stderr wherever both routes have a point.
func residuals(simulated, exact exhibit.Series) (z exhibit.Series) {
	at := map[float64]float64{}
	for i, x := range exact.X {
		at[x] = exact.Y[i]
	}
	for i, stderr := range simulated.Error {
		if y, ok := at[simulated.X[i]]; ok && model.Exists((simulated.Y[i]-y)/stderr) {
			z.X, z.Y = append(z.X, simulated.X[i]), append(z.Y, (simulated.Y[i]-y)/stderr)
		}
	}
	return z
}
