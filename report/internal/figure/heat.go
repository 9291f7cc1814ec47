package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"esrepro/experiments/exhibit"
)

// The colour bar stands to the right of its panel.
const (
	barGap   vg.Length = 5
	barThick vg.Length = 7
	barSteps           = 48
	// seam is how far a tile reaches under the next, or the paper would show between them.
	seam vg.Length = 0.5
)

var (
	noValue = color.RGBA{0xb0, 0xb0, 0xb0, 0xff}
	neutral = color.RGBA{0xf8, 0xf8, 0xf4, 0xff}
)

func (p *panel) measureHeat() {
	heat := newScale(exhibit.Axis{Label: p.Heat.Label})
	for _, column := range p.Heat.Z {
		for _, z := range column {
			heat.include(z)
		}
	}
	p.x.span(p.x.edges(p.Heat.X))
	p.y.span(p.y.edges(p.Heat.Y))
	p.heat, heat.tight, p.x.tight, p.y.tight = &heat, true, true, true
}

// colourAt deepens to blue above the level and to red below it. With all values on one side, it deepens as they grow.
func (p panel) colourAt(z float64) color.RGBA {
	switch lo, hi, level := p.heat.lo, p.heat.hi, p.Heat.Level; {
	case !p.heat.holds(z):
		return noValue
	case level <= lo || level >= hi:
		return blend(neutral, colourOf("blue"), p.heat.unit(z))
	case z < level:
		return blend(neutral, colourOf("red"), (level-z)/(level-lo))
	default:
		return blend(neutral, colourOf("blue"), (z-level)/(hi-level))
	}
}

func (p panel) drawHeat(c draw.Canvas) {
	xs, ys, size := p.x.edges(p.Heat.X), p.y.edges(p.Heat.Y), c.Size()
	for i, column := range p.Heat.Z {
		for j, z := range column {
			right, top := p.x.at(xs[i+1])+float64(seam/size.X), p.y.at(ys[j+1])+float64(seam/size.Y)
			if corners := p.rectangle(c, p.x.at(xs[i]), right, p.y.at(ys[j]),
				top); !math.IsNaN(float64(corners[0].Dot(corners[2]))) {
				c.FillPolygon(p.colourAt(z), corners)
			}
		}
	}
	c.Min.X, c.Max.X = c.Max.X+barGap, c.Max.X+barGap+barThick
	for i := range barSteps {
		from, to := float64(i)/barSteps, float64(i+1)/barSteps
		c.FillPolygon(p.colourAt(p.heat.lo+(from+to)/2*(p.heat.hi-p.heat.lo)),
			p.rectangle(c, 0, 1, from, to+float64(seam/size.Y)))
	}
	frame := p.rectangle(c, 0, 1, 0, 1)
	c.StrokeLines(draw.LineStyle{Color: ink, Width: 0.4}, append(frame, frame[0]))
	for _, t := range p.barTicks {
		at := vg.Point{X: c.Max.X, Y: c.Y(t.Value)}
		c.StrokeLine2(axisStyle, at.X, at.Y, at.X+2, at.Y)
		c.FillText(textStyle(smallSize, text.XLeft, text.YCenter), at.Add(vg.Point{X: 3.5, Y: 1}), t.Label)
	}
	label := textStyle(labelSize, text.XCenter, text.YTop)
	label.Rotation = math.Pi / 2
	c.FillText(label, vg.Point{X: c.Max.X + p.barTicksWidth(), Y: c.Center().Y},
		wrap(p.Heat.Label, labelSize, size.Y, 1))
}

func (p panel) barTicksWidth() (w vg.Length) {
	for _, t := range p.barTicks {
		w = max(w, width(t.Label, smallSize))
	}
	return w + 4
}

// GlyphBoxes implements plot.GlyphBoxer. It makes room for the colour bar.
func (p panel) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	if p.heat == nil {
		return nil
	}
	room := vg.Point{X: barGap + barThick + p.barTicksWidth() + labelSize*(ascent+descent) + 1, Y: smallSize / 2}
	return []plot.GlyphBox{{X: 1, Y: 1, Rectangle: vg.Rectangle{Max: room}}}
}
