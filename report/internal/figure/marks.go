package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"esrepro/experiments/exhibit"
)

const markerRadius vg.Length = 2.2

// layers is the order in which marks are drawn.
var layers = []exhibit.Mark{exhibit.Region, exhibit.Scatter, exhibit.Path, exhibit.Line, exhibit.Dashed, exhibit.Points}

// Plot implements plot.Plotter.
func (p panel) Plot(c draw.Canvas, _ *plot.Plot) {
	if len(p.Series) == 0 {
		c.FillText(textStyle(smallSize, text.XCenter, text.YCenter), c.Center(), wrap("no valid value", smallSize, c.Size().X, 3))
	}
	for _, mark := range layers {
		for _, s := range p.Series {
			if s.Mark == mark {
				p.drawSeries(c, s)
			}
		}
		if mark == exhibit.Scatter {
			p.drawRules(c)
		}
	}
	c.StrokeLines(axisStyle, []vg.Point{{X: c.Min.X, Y: c.Max.Y}, c.Min, {X: c.Max.X, Y: c.Min.Y}})
}

// place returns the point at two positions, each from 0 to 1 along its scale.
func (p panel) place(c draw.Canvas, x, y float64) vg.Point {
	if p.sideways {
		x, y = y, x
	}
	return vg.Point{X: c.X(x), Y: c.Y(y)}
}

// alongX returns a step of some length in the direction of x.
func (p panel) alongX(length vg.Length) vg.Point {
	if p.sideways {
		return vg.Point{Y: length}
	}
	return vg.Point{X: length}
}

func (p panel) drawRules(c draw.Canvas) {
	for _, r := range p.Rules {
		x, y := p.x.unit(r.At), p.y.unit(r.At)
		line, valid := []vg.Point{p.place(c, 0, y), p.place(c, 1, y)}, p.y.holds(r.At)
		if r.Vertical {
			line, valid = []vg.Point{p.place(c, x, 0), p.place(c, x, 1)}, p.x.holds(r.At)
		}
		if valid {
			c.StrokeLines(p.theme.rules[r.Label].line(exhibit.Dashed), c.ClipLinesXY(line)...)
		}
	}
}

func (p panel) drawSeries(c draw.Canvas, s exhibit.Series) {
	look, length := p.theme.series[s.Label], c.Size().Dot(p.alongX(1))
	shift, fraction := p.dodge(s.Label)
	points := make([]vg.Point, len(s.X))
	for i := range points {
		points[i] = p.place(c, p.x.unit(s.X[i]+shift), p.y.unit(s.Y[i]))
	}
	switch {
	case s.Mark == exhibit.Region:
		look.drawRegion(c, c.ClipPolygonXY(points))
	case s.Mark == exhibit.Scatter:
		radius := vg.Length(min(max(25/math.Sqrt(float64(len(points))), 0.65), 1.6))
		for _, i := range distinct(c, points) {
			look.drawMarker(c, points[i], radius)
		}
	case s.Mark == exhibit.Points:
		extent := length * vg.Length(math.Abs(p.x.unit(slices.Max(s.X))-p.x.unit(slices.Min(s.X))))
		radius := markerRadius
		if len(points) > 15 {
			radius = min(max(0.45*extent/vg.Length(len(points)), 1.5), markerRadius)
		}
		for _, i := range distinct(c, points) {
			p.drawErrorBar(c, look, p.x.unit(s.X[i]+shift), p.y.unit(s.Y[i]-s.Error[i]), p.y.unit(s.Y[i]+s.Error[i]), radius)
			look.drawMarker(c, points[i], radius)
		}
	case p.X.Categories != nil || len(points) == 1:
		// Nothing lies between categories, so a line is a level for each.
		half := p.alongX(min(p.x.slot(length)*vg.Length(fraction)/2, 10))
		for _, at := range points {
			c.StrokeLines(look.line(s.Mark), c.ClipLinesXY([]vg.Point{at.Sub(half), at.Add(half)})...)
		}
	default:
		c.StrokeLines(look.line(s.Mark), c.ClipLinesXY(thinned(points))...)
	}
	if beaded(p.Panel, s) {
		for _, at := range beads(c, points) {
			look.drawBead(c, at)
		}
	}
}

// dodge sets the labels side by side within a category. It returns the shift of one, and the
// fraction of a category that each has.
func (p panel) dodge(label string) (shift, fraction float64) {
	if p.X.Categories == nil {
		return 0, 1
	}
	var labels []string
	for _, s := range p.Series {
		if s.Mark == exhibit.Points && !slices.Contains(labels, s.Label) {
			labels = append(labels, s.Label)
		}
	}
	i := slices.Index(labels, label)
	if i < 0 {
		return 0, 0.7
	}
	fraction = 0.7 / float64(len(labels))
	return fraction*(float64(i)+0.5) - 0.35, fraction
}

func (s *style) drawMarker(c draw.Canvas, at vg.Point, radius vg.Length) {
	c.FillPolygon(s.colour, s.shape.at(at, radius))
}

func (s *style) drawBead(c draw.Canvas, at vg.Point) {
	s.drawMarker(c, at, markerRadius)
	c.FillPolygon(paper, s.shape.at(at, 0.6*markerRadius))
}

// drawErrorBar leaves the cap off an end that is out of view, as one below 0 on a log axis is.
func (p panel) drawErrorBar(c draw.Canvas, look *style, x, lower, upper float64, radius vg.Length) {
	from, to := p.place(c, x, max(lower, 0)), p.place(c, x, min(upper, 1))
	if bar := to.Sub(from); bar.Dot(bar) < radius*radius {
		return // the marker covers it
	}
	lines := [][]vg.Point{{from, to}}
	for _, y := range []float64{lower, upper} {
		if end, half := p.place(c, x, y), p.alongX(0.9*radius); y >= 0 && y <= 1 {
			lines = append(lines, []vg.Point{end.Sub(half), end.Add(half)})
		}
	}
	c.StrokeLines(look.line(exhibit.Points), lines...)
}

func (s *style) drawRegion(c draw.Canvas, corners []vg.Point) {
	if len(corners) > 2 {
		c.FillPolygon(s.tint(0.16), corners)
		c.StrokeLines(s.line(exhibit.Region), append(corners, corners[0]))
	}
}
