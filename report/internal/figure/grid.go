package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// An inset is the room that ticks, labels and the title take around the data.
type inset struct{ left, right, below, above vg.Length }

func (in inset) around(r vg.Rectangle) vg.Rectangle {
	return vg.Rectangle{Min: r.Min.Sub(vg.Point{X: in.left, Y: in.below}),
		Max: r.Max.Add(vg.Point{X: in.right, Y: in.above})}
}

// arrange makes a plot of each panel, and the frame to draw it on. Labels must fit the room that
// they leave to the data, so a first guess is refined; and a sheet that leaves too little grows.
// (plot.Align misplaces an incomplete grid.)
func (s *sheet) arrange() {
	n := len(s.panels)
	s.plots, s.frames = make([]*plot.Plot, n), make([]vg.Rectangle, n)
	insets := slices.Repeat([]inset{{left: 0.8 * ticksRoom, below: ticksRoom / 2}}, n)
	fitted := make([]vg.Point, n) // the size of the data for which the labels were made
	for pass, settled := 0, false; !settled && pass < 20; pass++ {
		settled = true
		for i, data := range s.align(insets) {
			size := data.Size()
			// After the guess, labels only ever get less room, so that they cannot swing to and fro.
			if pass >= 2 {
				size = vg.Point{X: min(size.X, fitted[i].X), Y: min(size.Y, fitted[i].Y)}
			}
			if change := size.Sub(fitted[i]); change.Dot(change) > 1 {
				s.plots[i] = s.labelled(i).plot(size, s.nameRoom())
				fitted[i], insets[i] = size, measure(s.plots[i], roomy)
				settled = false
			}
			// Ticks near the ends take more of a small frame than of a large one.
			s.frames[i] = insets[i].around(data)
			found := measure(s.plots[i], s.frames[i])
			settled = settled && math.Abs(float64(found.right-insets[i].right))+math.Abs(float64(found.above-insets[i].above)) < 0.01
			insets[i] = found
		}
	}
}

// roomy is a frame that any labels leave room in.
var roomy = vg.Rectangle{Max: vg.Point{X: maxSide, Y: maxSide}}

func measure(plt *plot.Plot, frame vg.Rectangle) inset {
	data := plt.DataCanvas(draw.Canvas{Rectangle: frame})
	before, after := data.Min.Sub(frame.Min), frame.Max.Sub(data.Max)
	return inset{before.X, after.X, before.Y, after.Y}
}

// align returns the rectangle of each panel's data. They line up, and are of one size unless square.
func (s *sheet) align(insets []inset) []vg.Rectangle {
	cols, rows := make([]inset, s.cols), make([]inset, s.rows)
	for i, in := range insets {
		col, row := &cols[i%s.cols], &rows[i/s.cols]
		col.left, col.right = max(col.left, in.left), max(col.right, in.right)
		row.above, row.below = max(row.above, in.above), max(row.below, in.below)
	}
	lefts, w := divide(&s.size.X, margin, cols, func(in inset) (_, _ vg.Length) { return in.left, in.right })
	tops, h := divide(&s.size.Y, margin+s.legend.height(), rows,
		func(in inset) (_, _ vg.Length) { return in.above, in.below })

	rectangles := make([]vg.Rectangle, len(insets))
	for i, p := range s.panels {
		centre, size := vg.Point{X: lefts[i%s.cols] + w/2, Y: s.size.Y - tops[i/s.cols] - h/2}, vg.Point{X: w, Y: h}
		if across, up := p.axes(); p.Square {
			aspect := vg.Length(math.Abs((across.hi - across.lo) / (up.hi - up.lo)))
			size = vg.Point{X: min(w, h*aspect), Y: min(h, w/aspect)}
		}
		rectangles[i] = vg.Rectangle{Min: centre.Sub(size.Scale(0.5)), Max: centre.Add(size.Scale(0.5))}
	}
	return rectangles
}

// divide shares a side of the sheet equally among the data of some columns or rows, and says where
// each starts. It lengthens a side that is too short.
func divide(length *vg.Length, taken vg.Length, insets []inset,
	sides func(inset) (before, after vg.Length)) (starts []vg.Length, each vg.Length) {
	for _, in := range insets {
		before, after := sides(in)
		starts, taken = append(starts, taken+before), taken+before+after+gutter
	}
	taken += margin - gutter
	*length = max(*length, taken+vg.Length(len(insets))*minData)
	each = (*length - taken) / vg.Length(len(insets))
	for i := range starts {
		starts[i] += vg.Length(i) * each
	}
	return starts, each
}

// labelled returns panel i without the labels that its whole row or column shares.
func (s sheet) labelled(i int) panel {
	p := s.panels[i]
	across, up := p.axes()
	rowLabel, rowNames := i%s.cols > 0, i%s.cols > 0
	columnLabel, columnTitle := i+s.cols < len(s.panels), i >= s.cols
	for j := range s.panels {
		otherAcross, otherUp := s.panels[j].axes()
		if j/s.cols == i/s.cols {
			rowLabel = rowLabel && otherUp.Label == up.Label
			rowNames = rowNames && slices.Equal(otherUp.Categories, up.Categories)
		}
		if j%s.cols == i%s.cols {
			columnLabel = columnLabel && otherAcross.Label == across.Label
			columnTitle = columnTitle && s.panels[j].Title == p.Title
		}
	}
	if rowLabel {
		up.Label = ""
	}
	if rowNames {
		up.Categories = make([]string, len(up.Categories))
	}
	if columnLabel {
		across.Label = ""
	}
	if columnTitle {
		p.Title = ""
	}
	return p
}
