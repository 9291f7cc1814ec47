package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"esrepro/experiments/exhibit/tex"
	"esrepro/report/internal/notation"
)

// nameLines is the most lines that the name of a category takes.
const nameLines = 3

// plot returns the panel, with labels that fit data of some size. The names of categories on the
// vertical axis may be nameRoom wide.
func (p panel) plot(data vg.Point, nameRoom vg.Length) *plot.Plot {
	plt := plot.New()
	plt.BackgroundColor = nil
	across, up := p.axes()
	var xTicks, yTicks []plot.Tick
	height := data.Y * vg.Length(1-p.floor())
	if len(p.series) > 0 || p.heat != nil {
		xTicks, yTicks = across.tickMarks(data.X, true, across.slot(data.X)-4), up.tickMarks(height, false, nameRoom)
	}
	if p.heat != nil {
		p.barTicks = p.heat.ticks(height, false)
	}
	up.dress(&plt.Y, height, p.withStrip(yTicks))
	plt.Y.Label.TextStyle.Handler = outlines{shift: vg.Point{Y: (data.Y - height) / 2}}
	left := measure(plt, roomy).left
	// A label must not stick out on the left. And for one longer than its axis, gonum/plot divides by zero.
	across.dress(&plt.X, data.X, slices.DeleteFunc(xTicks, func(t plot.Tick) bool {
		return width(t.Label, smallSize) > min(data.X, 2*(left+vg.Length(t.Value)*data.X))
	}))
	plt.X.Tick.Label.Handler = outlines{shift: vg.Point{Y: -1.5}} // exponents would touch the ticks

	plt.Title.Text = wrap(p.letter+" "+notation.Typeset(p.Title), smallSize, data.X+min(left, 25), 3)
	plt.Title.TextStyle = textStyle(smallSize, text.XCenter, text.YTop)
	plt.Title.Padding = 4

	grid := plotter.NewGrid()
	grid.Horizontal = draw.LineStyle{Color: gridInk, Width: 0.4}
	grid.Vertical = grid.Horizontal
	plt.Add(grid, p)
	return plt
}

func (s scale) dress(a *plot.Axis, length vg.Length, ticks []plot.Tick) {
	a.Min, a.Max, a.Padding = 0, 1, 0
	a.Width = 0 // the panel draws the line, over its regions
	a.Label.Text, a.Label.Padding = wrap(s.Label, labelSize, length, 3), 3
	a.Label.TextStyle = textStyle(labelSize, text.XCenter, text.YBottom)
	a.Tick.LineStyle, a.Tick.Length = axisStyle, 3.5
	a.Tick.Label = textStyle(smallSize, a.Tick.Label.XAlign, a.Tick.Label.YAlign)
	a.Tick.Marker = plot.ConstantTicks(ticks)
}

// slot returns the length that each category has.
func (s scale) slot(length vg.Length) vg.Length { return length / vg.Length(max(len(s.Categories), 1)) }

// tickMarks returns the numbers on an axis, or as many names of categories as have room.
func (s scale) tickMarks(length vg.Length, horizontal bool, nameRoom vg.Length) (ticks []plot.Tick) {
	if len(s.Categories) == 0 {
		return s.ticks(length, horizontal)
	}
	lines, stride := nameLines, 1
	if fit := float64(s.slot(max(length, 1)) / smallLine); !horizontal {
		lines, stride = min(max(int(fit), 1), nameLines), int(math.Ceil(1/fit))
	}
	for i := 0; i < len(s.Categories); i += stride {
		if at := s.unit(float64(i)); at >= 0 && at <= 1 {
			ticks = append(ticks, plot.Tick{Value: at,
				Label: wrap(notation.Typeset(s.Categories[i]), smallSize, nameRoom, lines)})
		}
	}
	return ticks
}

// namesFit reports whether every category can be wrapped at its spaces to some lines of a width.
func (s scale) namesFit(room vg.Length, lines int) bool {
	return !slices.ContainsFunc(s.Categories, func(name string) bool {
		name = notation.Typeset(name)
		return !slices.Equal(tex.Words(wrap(name, smallSize, room, lines)), tex.Words(name))
	})
}

// placeTitle moves a title from the top of the canvas to just above the middle of the data.
func placeTitle(plt *plot.Plot, c draw.Canvas) {
	data, size := plt.DataCanvas(c), plt.Title.TextStyle.Rectangle(plt.Title.Text).Size()
	plt.Title.TextStyle.Handler = outlines{shift: vg.Point{
		X: min(data.Center().X-c.Center().X, (c.Size().X-size.X)/2),
		Y: data.Max.Y + plt.Title.Padding + size.Y - c.Max.Y,
	}}
}
