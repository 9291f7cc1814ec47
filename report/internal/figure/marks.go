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

const (
	markerRadius vg.Length = 2.2
	crossRadius  vg.Length = 3.2 // a cross shows beyond the marker that it agrees with
)

// layers is the order in which marks are drawn.
var layers = []exhibit.Mark{
	exhibit.Region, exhibit.Bars, exhibit.Scatter, exhibit.Path, exhibit.Line, exhibit.Dashed, exhibit.Crosses, exhibit.Points,
}

// Plot implements plot.Plotter.
func (p panel) Plot(c draw.Canvas, _ *plot.Plot) {
	if p.strip != nil {
		p.drawStrip(c)
		c = band(c, p.floor(), 1)
	}
	if p.heat != nil {
		p.drawHeat(c)
	} else if !p.shows() {
		message := wrap("no value in view", smallSize, c.Size().X, 3)
		c.FillText(textStyle(smallSize, text.XCenter, text.YCenter), c.Center(), message)
	}
	p.drawData(c)
}

func (p panel) drawData(c draw.Canvas) {
	for _, mark := range layers {
		for _, s := range p.series {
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
			c.StrokeLines(p.theme.ofRule(r).line(), c.ClipLinesXY(line)...)
		}
	}
}

func (p panel) drawSeries(c draw.Canvas, s series) {
	length := c.Size().Dot(p.alongX(1))
	shift, fraction := p.dodge(s.Label)
	points := make([]vg.Point, len(s.X))
	for i := range points {
		points[i] = p.place(c, p.x.unit(s.X[i]+shift), p.y.unit(s.Y[i]))
	}
	switch s.Mark {
	case exhibit.Region:
		s.drawRegion(c, c.ClipPolygonXY(points))
	case exhibit.Bars:
		p.drawBars(c, s)
	case exhibit.Scatter:
		radius := vg.Length(min(max(25/math.Sqrt(float64(len(points))), 0.65), 1.6))
		for _, i := range distinct(c, points) {
			s.drawMarker(c, points[i], radius)
		}
	case exhibit.Points, exhibit.Crosses:
		extent := length * vg.Length(math.Abs(p.x.unit(slices.Max(s.X))-p.x.unit(slices.Min(s.X))))
		radius := markerRadius
		if len(points) > 15 {
			radius = min(max(0.45*extent/vg.Length(len(points)), 1.5), markerRadius)
		}
		for _, i := range distinct(c, points) {
			p.drawErrorBar(c, s.style, p.x.unit(s.X[i]+shift), p.y.unit(s.Y[i]-s.Error[i]), p.y.unit(s.Y[i]+s.Error[i]),
				radius)
			s.drawMarker(c, points[i], radius)
		}
	default:
		p.drawLine(c, s, points, min(p.x.slot(length)*vg.Length(fraction)/2, 10))
	}
}

// drawLine draws a level, of twice some length, for each category, since nothing lies between them, and for a line
// too short to see.
func (p panel) drawLine(c draw.Canvas, s series, points []vg.Point, level vg.Length) {
	far := func(at vg.Point) bool { return at.Sub(points[0]).Dot(at.Sub(points[0])) > 4*grain*grain }
	if p.X.Categories == nil && slices.ContainsFunc(points, far) {
		c.StrokeLines(s.line(), c.ClipLinesXY(thinned(points))...)
	} else if p.heat == nil {
		for _, i := range distinct(c, points) {
			c.StrokeLines(s.line(), c.ClipLinesXY([]vg.Point{points[i].Sub(p.alongX(level)),
				points[i].Add(p.alongX(level))})...)
		}
	}
	if s.beaded {
		for _, at := range beads(c, points) {
			s.drawBead(c, at)
		}
	}
}

// drawBars fills a histogram. Where several overlap, it draws only their outlines, so that none hides another.
func (p panel) drawBars(c draw.Canvas, s series) {
	alone := !slices.ContainsFunc(p.series, func(o series) bool { return o.Mark == exhibit.Bars && o.Label != s.Label })
	edges, base := p.x.edges(s.X), p.y.unit(0)
	if p.X.Categories != nil {
		shift, fraction := p.dodge(s.Label)
		for i, x := range s.X {
			left, right, top := p.x.unit(x+shift-fraction/2), p.x.unit(x+shift+fraction/2), p.y.unit(s.Y[i])
			s.drawBar(c, p.rectangle(c, left, right, base, top))
			if x := p.x.unit(x + shift); s.Error[i] > 0 && top >= 0 && top <= 1 && x >= 0 && x <= 1 {
				p.drawErrorBar(c, s.style, x, p.y.unit(s.Y[i]-s.Error[i]), p.y.unit(s.Y[i]+s.Error[i]), markerRadius)
			}
		}
		return
	}
	var outline []vg.Point
	for i, y := range s.Y {
		corners := p.rectangle(c, p.x.at(edges[i]), p.x.at(edges[i+1]), base, p.y.unit(y))
		if outline = append(outline, corners[1], corners[2]); alone {
			s.drawBar(c, corners)
		}
	}
	if !alone {
		c.StrokeLines(s.line(), c.ClipLinesXY(outline)...)
	}
}

// rectangle returns corners in view, of which the second and third are at the top.
func (p panel) rectangle(c draw.Canvas, left, right, bottom, top float64) []vg.Point {
	corner := func(x, y float64) vg.Point { return p.place(c, min(max(x, 0), 1), min(max(y, 0), 1)) }
	return []vg.Point{corner(left, bottom), corner(left, top), corner(right, top), corner(right, bottom)}
}

// dodge sets the labels side by side within a category. It returns the shift of one, and the
// fraction of a category that each has.
func (p panel) dodge(label string) (shift, fraction float64) {
	if p.X.Categories == nil {
		return 0, 1
	}
	var labels []string
	for _, s := range p.series {
		if (s.Mark == exhibit.Points || s.Mark == exhibit.Bars) && !slices.Contains(labels, s.Label) {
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

// drawErrorBar leaves the cap off an end that is out of view, as one below 0 on a log axis is.
func (p panel) drawErrorBar(c draw.Canvas, look style, x, lower, upper float64, radius vg.Length) {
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
	c.StrokeLines(look.line(), lines...)
}
