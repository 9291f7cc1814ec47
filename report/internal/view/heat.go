package view

import (
	"cmp"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/report/internal/sheet"
)

// drawHeat makes a heat map of each subject of a design in each small multiple.
func (b *builder) drawHeat(d *design, start int) {
	if d.along == nil || d.up == nil || d.parametric() {
		b.omit("the heat map, since %s and %s do not both vary in its cells", cmp.Or(d.view.X, "x"), d.view.Y)
		return
	}
	sets := d.panelSets()
	for _, group := range d.subjects {
		s := group[0]
		s.y = d.up.axis()
		s.y.Label = cmp.Or(d.view.YLabel, s.y.Label)
		for _, cells := range sets {
			cells.label = join(d.prefix, cells.label)
			on := b.boardsFor(d, s, cells, start)[0]
			on.sets, on.Heat = []set{{cells: cells.cells}}, d.heat(s, cells.cells)
			if on.Heat.Label = first(d.view.Label, s.label); d.along.numeric() && d.up.numeric() {
				b.drawContours(on, d, s.name, cells.cells)
			} else if d.view.Contour != nil {
				b.omit("the contours, which need numbers on both axes")
			}
		}
	}
}

// heat returns the grid of a subject's exact values, or else of its estimates.
func (d *design) heat(s subject, cells []int) *exhibit.Heat {
	h := &exhibit.Heat{X: d.along.positions(cells), Y: d.up.positions(cells)}
	if len(d.view.Contour) == 1 { // of several levels, none is the middle
		h.Level = d.view.Contour[0]
	}
	for range h.X {
		h.Z = append(h.Z, slices.Repeat([]float64{model.None}, len(h.Y)))
	}
	for _, cell := range cells {
		row := sheet.Row(&d.Cells[cell], s.name)
		if !d.shows(exhibit.Exact) {
			row.Exact = model.None
		}
		if !d.shows(exhibit.Simulated) {
			row.Estimate = model.None
		}
		i, foundX := slices.BinarySearch(h.X, d.along.position(cell))
		if j, foundY := slices.BinarySearch(h.Y, d.up.position(cell)); foundX && foundY {
			h.Z[i][j] = sheet.Best(row)
		}
	}
	return h
}

func (b *builder) drawContours(on *board, d *design, name string, cells []int) {
	for i, level := range d.view.Contour {
		c := contour{design: d, name: name, level: level, heat: on.Heat, cell: d.Cells[cells[0]], board: on.index,
			series: len(on.Series)}
		line := exhibit.Series{Label: on.Heat.Label + " = " + exhibit.Number(level).Text, Mark: exhibit.Line}
		line.Colour, line.Line = first(d.view.Colour, "black"), exhibit.Lines[i%len(exhibit.Lines)]
		if line.X, line.Y = c.trace(c.squares()); line.X == nil {
			b.omit("the contour %s where no value crosses it", line.Label)
			continue
		}
		on.Series = append(on.Series, line)
		if !d.view.Straight && d.Local(name) && d.shows(exhibit.Exact) &&
			model.Exists(sheet.Row(&c.cell, name).Exact) && d.dependent == nil {
			b.contours = append(b.contours, c)
		}
	}
}

// first returns the first of a list, if it has any.
func first[T any](list []T, otherwise T) T {
	if len(list) == 0 {
		return otherwise
	}
	return list[0]
}
