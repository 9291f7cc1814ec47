package view

import (
	"cmp"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
)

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
	like := slices.DeleteFunc(slices.Clone(fitting), func(o *board) bool { return o.subject != s.y.Label })
	if len(like) > 0 {
		return like
	}
	if len(fitting) > 0 {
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
				b.sampled = append(b.sampled,
					sampled{on.index, len(on.Series), coordinate(s.x.Log), coordinate(s.y.Log)})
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
