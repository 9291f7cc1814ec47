package figure

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"esrepro/experiments/exhibit"
)

// Font sizes.
const (
	labelSize vg.Length = 9.5
	smallSize vg.Length = 8.5
	smallLine           = smallSize * (ascent + descent)
)

var (
	paper     = color.RGBA{0xff, 0xff, 0xff, 0xff}
	ink       = color.RGBA{0x20, 0x20, 0x20, 0xff}
	gridInk   = color.Gray{0xe0}
	axisStyle = draw.LineStyle{Color: ink, Width: 0.6}

	// palette has the exhibit.Colours. They are Okabe and Ito's, which colour-blind readers tell apart, with a dark
	// wine for the pale yellow. The last, grey, is for reference lines.
	palette = []color.RGBA{
		{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, ink, {0xcc, 0x79, 0xa7, 0xff},
		{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x88, 0x22, 0x55, 0xff}, {0x70, 0x70, 0x70, 0xff},
	}
	// Shapes and dashes tell series apart in grey. With one shape more than series have colours, 72 series differ.
	shapes = []shape{
		{16, 0, 1}, {4, 1.0 / 8, 1.2}, {3, 1.0 / 4, 1.4}, {4, 0, 1.3},
		{3, -1.0 / 4, 1.4}, {5, 1.0 / 4, 1.15}, {3, 0, 1.4}, {3, 1.0 / 2, 1.4}, {5, -1.0 / 4, 1.15},
	}
	// dashes start with the exhibit.Lines.
	dashes = [][]vg.Length{nil, {4.5, 2.2}, {1.2, 1.6}, {6, 1.8, 1.2, 1.8}, {9, 2.5}, {2.5, 2.5},
		{5, 1.5, 1, 1.5, 1, 1.5}}
)

// colourOf reads one of the exhibit.Colours, or "#rrggbb".
func colourOf(name string) color.RGBA {
	if i := slices.Index(exhibit.Colours, name); i >= 0 {
		return palette[i]
	}
	rgb, _ := strconv.ParseUint(name[1:], 16, 24)
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
}

// blend returns the colour that lies a fraction of the way from a to b.
func blend(a, b color.RGBA, t float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + t*(float64(b)-float64(a)))) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}

// A shape is a regular polygon, turned by a fraction of a circle, and enlarged to look as big as a disc.
type shape struct {
	sides      int
	turn, size float64
}

func (s shape) at(centre vg.Point, radius vg.Length) []vg.Point {
	corners := make([]vg.Point, s.sides)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (s.turn + float64(i)/float64(s.sides)))
		corners[i] = centre.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius * vg.Length(s.size)))
	}
	return corners
}

// A style is the look of a series or a rule.
type style struct {
	mark   exhibit.Mark
	colour color.RGBA
	shape  shape
	dashes []vg.Length
	thin   bool
	beaded bool
}

func (s style) line() draw.LineStyle {
	if s.thin {
		return draw.LineStyle{Color: s.colour, Width: 0.7, Dashes: s.dashes}
	}
	return draw.LineStyle{Color: s.colour, Width: 1.1, Dashes: s.dashes}
}

// tint returns the colour at some strength on white.
func (s style) tint(strength float64) color.RGBA { return blend(paper, s.colour, strength) }

func (s style) drawMarker(c draw.Canvas, at vg.Point, radius vg.Length) {
	if s.mark != exhibit.Crosses {
		c.FillPolygon(s.colour, s.shape.at(at, radius))
		return
	}
	rising, falling := vg.Point{X: crossRadius, Y: crossRadius}, vg.Point{X: crossRadius, Y: -crossRadius}
	c.StrokeLines(s.line(), []vg.Point{at.Sub(rising), at.Add(rising)}, []vg.Point{at.Sub(falling), at.Add(falling)})
}

func (s style) drawBead(c draw.Canvas, at vg.Point) {
	s.drawMarker(c, at, markerRadius)
	c.FillPolygon(paper, s.shape.at(at, 0.6*markerRadius))
}

func (s style) drawRegion(c draw.Canvas, corners []vg.Point) { s.drawArea(c, corners, 0.16, 0.45) }

func (s style) drawBar(c draw.Canvas, corners []vg.Point) {
	if size := corners[2].Sub(corners[0]); size.X != 0 && size.Y != 0 {
		s.drawArea(c, corners, 0.3, 0.7)
	}
}

// drawArea fills a polygon and draws its edge, each in a tint of some strength.
func (s style) drawArea(c draw.Canvas, corners []vg.Point, fill, edge float64) {
	if len(corners) > 2 {
		c.FillPolygon(s.tint(fill), corners)
		c.StrokeLines(draw.LineStyle{Color: s.tint(edge), Width: 0.4}, append(corners, corners[0]))
	}
}
