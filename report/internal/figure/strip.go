package figure

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"esrepro/experiments/exhibit"
)

// The residuals take the bottom of their panel's axes, and so share its x axis.
const (
	stripTop   = 0.22
	stripFloor = 0.28 // where the panel's own data start
	stripReach = 3.5  // standard errors that a strip shows at least, on either side
)

func newStrip(p exhibit.Panel, t *theme) *panel {
	strip := newPanel(exhibit.Panel{X: p.X, Series: p.Residuals, Rules: []exhibit.Rule{{At: 0}}}, t)
	reach := max(stripReach, -strip.y.lo, strip.y.hi)
	strip.y.lo, strip.y.hi = -1.15*reach, 1.15*reach
	return &strip
}

// floor returns the height in the axes at which the panel's own data start.
func (p panel) floor() float64 {
	if p.strip == nil {
		return 0
	}
	return stripFloor
}

// band returns the part of a canvas between two heights.
func band(c draw.Canvas, from, to float64) draw.Canvas {
	c.Min.Y, c.Max.Y = c.Y(from), c.Y(to)
	return c
}

// withStrip lifts the ticks of the panel's y axis, and adds those of the strip.
func (p panel) withStrip(ticks []plot.Tick) []plot.Tick {
	if p.strip == nil {
		return ticks
	}
	for i := range ticks {
		ticks[i].Value = stripFloor + (1-stripFloor)*ticks[i].Value
	}
	// The greatest round number that the strip reaches: 3 for honest residuals.
	power := int(math.Floor(math.Log10(p.strip.y.hi / 1.15)))
	outer := step{int(p.strip.y.hi / 1.15 / math.Pow10(power)), power}
	for _, t := range linearTicks(-outer.times(1), outer.times(1), outer)[:3] {
		if t.Value == 0 {
			t.Label = ""
		}
		ticks = append(ticks, plot.Tick{Value: stripTop * p.strip.y.unit(t.Value), Label: t.Label})
	}
	return ticks
}

func (p panel) drawStrip(c draw.Canvas) {
	c.FillPolygon(paper, p.rectangle(draw.Crop(c, -grain, 0, 0, 0), 0, 1, stripTop, stripFloor)) // over the grid
	strip := *p.strip
	strip.x, c = p.x, band(c, 0, stripTop)
	strip.drawData(c)
	c.FillText(textStyle(smallSize, text.XRight, text.YCenter),
		vg.Point{X: c.Min.X - 1.6*smallSize, Y: c.Center().Y + 1.5}, "$z$")
}
