package figure

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"esrepro/experiments/exhibit"
	"esrepro/report/internal/notation"
)

const (
	maxEntries           = 24
	swatch     vg.Length = 20 // the width of an entry's sample
	swatchGap  vg.Length = 4
	entryGap   vg.Length = 12
)

// A legend lies above the panels, where it can cover no data, in as many columns as fit.
type legend struct {
	entries []*entry
	labels  []string
	columns []vg.Length // their widths
	row     vg.Length   // the height of each
}

func newLegend(entries []*entry, room vg.Length) legend {
	if more := len(entries) - (maxEntries - 1); more > 1 {
		entries = append(slices.Clone(entries[:maxEntries-1]), &entry{label: fmt.Sprintf("and %d more", more)})
	}
	l := legend{entries: entries}
	font := textStyle(smallSize, text.XLeft, text.YCenter)
	for _, e := range entries {
		label := wrap(notation.Typeset(e.label), smallSize, room-swatch-swatchGap, 2)
		l.labels = append(l.labels, label)
		l.row = max(l.row, font.Height(label)+2.5)
	}
	for rows := 1; rows <= len(entries); rows++ {
		l.columns = make([]vg.Length, (len(entries)+rows-1)/rows)
		for i, label := range l.labels {
			column := &l.columns[i%len(l.columns)]
			*column = max(*column, swatch+swatchGap+font.Width(label)+entryGap)
		}
		if l.left(len(l.columns))-entryGap <= room {
			break
		}
	}
	return l
}

// left returns the offset of a column.
func (l legend) left(column int) (x vg.Length) {
	for _, w := range l.columns[:column] {
		x += w
	}
	return x
}

func (l legend) height() vg.Length {
	if len(l.entries) == 0 {
		return 0
	}
	return vg.Length((len(l.entries)+len(l.columns)-1)/len(l.columns))*l.row + 5
}

func (l legend) draw(c draw.Canvas) {
	n := len(l.columns)
	for i, e := range l.entries {
		from := vg.Point{
			X: c.Center().X - (l.left(n)-entryGap)/2 + l.left(i%n),
			Y: c.Max.Y - (vg.Length(i/n)+0.5)*l.row,
		}
		for _, mark := range layers {
			for _, s := range e.styles {
				if s.mark == mark {
					s.drawSwatch(c, from, from.Add(vg.Point{X: swatch}))
				}
			}
		}
		label := from.Add(vg.Point{X: swatch + swatchGap, Y: 0.5 * descent * smallSize})
		c.FillText(textStyle(smallSize, text.XLeft, text.YCenter), label, l.labels[i])
	}
}

func (s style) drawSwatch(c draw.Canvas, from, to vg.Point) {
	centre, up := between(from, to, 0.5), vg.Point{Y: smallLine / 3}
	corners := []vg.Point{from.Sub(up), from.Add(up), to.Add(up), to.Sub(up)}
	switch s.mark {
	case exhibit.Region:
		s.drawRegion(c, corners)
	case exhibit.Bars:
		s.drawBar(c, corners)
	case exhibit.Points, exhibit.Crosses:
		s.drawMarker(c, centre, markerRadius)
	case exhibit.Scatter:
		s.drawMarker(c, centre, 1.6)
	default:
		c.StrokeLines(s.line(), []vg.Point{from, to})
	}
	if s.beaded {
		s.drawBead(c, centre)
	}
}
