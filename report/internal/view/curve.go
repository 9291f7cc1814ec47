package view

import (
	"cmp"
	"math"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/report/internal/sheet"
)

// Lengths as fractions of the extent of a curve.
const (
	tolerance = 0.004     // half a point in a small panel
	widest    = 1.0 / 3.9 // a wider step could hide a feature
	narrowest = 1.0 / 200 // a kink or a jump is located no closer
	roughEnd  = 1.0 / 24  // and no closer than this, the end of a curve, near which solves tend to be slow
	drawnStep = 1.0 / 120 // of the polyline that stands for the curve
)

// tooRough is how many times the tolerance an interpolant may be off, where no cell can be added, and still beat a
// chord.
const tooRough = 10

// widestShare is how many times its own range a curve's axis is taken to span at most, since it may have its own panel.
const widestShare = 3

// A sample is a cell on a track.
type sample struct {
	at     float64
	cell   study.Cell
	rows   []study.Row
	closed bool // no cell can be put between it and the next
}

// A curve is a track with its samples so far. Nothing here depends on how the figure is styled, so restyling asks
// for no other cell.
type curve struct {
	track
	samples []sample
	key     coordinate
	ranges  [][2]float64 // of each row, over all the cells of the design
}

func newCurve(t track) *curve {
	c := &curve{track: t}
	for _, name := range t.rowNames() {
		ends := [2]float64{math.Inf(1), math.Inf(-1)}
		for i := range t.Cells {
			if y := sheet.Row(&t.Cells[i], name).Exact; model.Exists(y) {
				ends = [2]float64{min(ends[0], y), max(ends[1], y)}
			}
		}
		c.ranges = append(c.ranges, ends)
	}
	for _, i := range t.cells {
		s := sample{at: t.along.position(i), cell: t.Cells[i]}
		for _, name := range t.rowNames() {
			s.rows = append(s.rows, sheet.Row(&s.cell, name))
		}
		if model.Exists(s.at) {
			c.samples = append(c.samples, s)
		}
	}
	slices.SortStableFunc(c.samples, func(a, b sample) int { return cmp.Compare(a.at, b.at) })
	c.samples = slices.CompactFunc(c.samples, func(a, b sample) bool { return a.at == b.at })
	var values []float64
	for i, s := range c.samples {
		// Cells that differ in more than the key and what follows from it lie on no one curve.
		if values = append(values, s.at); i > 0 {
			next, err := c.vary(c.samples[i-1].cell, s.at)
			c.samples[i-1].closed = err != nil ||
				c.Searches == nil && next.Params.Canonical() != s.cell.Params.Canonical()
		}
	}
	c.key = suiting(values, logRatioX)
	return c
}

func (c *curve) vary(from study.Cell, at float64) (study.Cell, error) {
	return c.Vary(from, param.Table{{Name: c.along.key.Name, Value: param.Number(at)}})
}

// positions returns where the samples lie, from 0 to 1.
func (c *curve) positions() (us []float64) {
	first, last := c.key.of(c.samples[0].at), c.key.of(c.samples[len(c.samples)-1].at)
	for _, s := range c.samples {
		us = append(us, (c.key.of(s.at)-first)/(last-first))
	}
	return us
}

// roughness returns for each step between samples how many times the tolerance its error may be.
func (c *curve) roughness() []float64 {
	us := c.positions()
	rough := make([]float64, len(us)-1)
	for row := range c.samples[0].rows {
		y := c.component(row)
		for i := range rough {
			width := us[i+1] - us[i]
			switch from, to := model.Exists(y.values[i]), model.Exists(y.values[i+1]); {
			case from != to:
				rough[i] = max(rough[i], width/roughEnd)
			case from && width > widest:
				rough[i] = math.Inf(1)
			case from && width > narrowest && !math.IsInf(y.extent, 1):
				rough[i] = max(rough[i], errEst(us, y.values, i)/y.unit(i)/tolerance)
			}
		}
	}
	return rough
}

func (c *curve) insert(s sample) {
	i, _ := slices.BinarySearchFunc(c.samples, s.at, func(o sample, at float64) int { return cmp.Compare(o.at, at) })
	c.samples = slices.Insert(c.samples, i, s)
}

// trace returns a row at the samples, and between them wherever its interpolant can be trusted.
func (c *curve) trace(row int) (keys, values []float64) {
	us, rough, y := c.positions(), c.roughness(), c.component(row)
	for i, s := range c.samples {
		keys, values = append(keys, s.at), append(values, s.rows[row].Exact)
		if i == len(rough) || rough[i] > tooRough || !model.Exists(y.values[i]+y.values[i+1]) {
			continue
		}
		p, steps := interpolate(us, y.values, i), math.Ceil((us[i+1]-us[i])/drawnStep)
		for k := 1.0; k < steps; k++ {
			value := p.at(us[i] + k/steps*(us[i+1]-us[i]))
			keys = append(keys, c.key.invert(c.key.of(s.at)+k/steps*(c.key.of(c.samples[i+1].at)-c.key.of(s.at))))
			values = append(values, y.invert(y.tamed(value, i)))
		}
	}
	return keys, values
}

// redraw replaces the exact lines of the track in a figure.
func (c *curve) redraw(f *exhibit.Figure) {
	for row, index := range c.series {
		s := &f.Panels[c.board].Series[index]
		if s.X, s.Y = c.trace(row); c.parametric() {
			_, s.X = c.trace(len(c.series) + row)
		}
	}
}
