package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot"

	"esrepro/experiments/exhibit"
)

// A panel is an exhibit.Panel with its drawable points and its scales.
type panel struct {
	exhibit.Panel
	series   []series
	x, y     scale
	strip    *panel      // of the residuals
	heat     *scale      // of a heat map's colours
	barTicks []plot.Tick // of its colour bar
	letter   string
	theme    *theme
	sideways bool // x runs down the page, where long names of categories have room
}

// A series has drawable points only, each with an Error.
type series struct {
	exhibit.Series
	style
}

func newPanels(described []exhibit.Panel, t *theme) []panel {
	panels := make([]panel, len(described))
	var xs, ys, heats []*scale
	for i, d := range described {
		panels[i] = newPanel(d, t)
		p := &panels[i]
		if xs, ys = append(xs, &p.x), append(ys, &p.y); p.heat != nil {
			heats = append(heats, p.heat)
		}
	}
	share(xs)
	share(ys)
	share(heats)
	for i := range panels {
		panels[i].settle()
	}
	return panels
}

func newPanel(d exhibit.Panel, t *theme) panel {
	p := panel{Panel: d, x: newScale(d.X), y: newScale(d.Y), theme: t}
	for _, s := range d.Series {
		for _, piece := range drawable(d, s) {
			p.series = append(p.series, series{piece, t.ofSeries(d, s)})
		}
	}
	p.measure()
	if d.Heat != nil {
		p.measureHeat()
	}
	if d.Residuals != nil {
		p.strip = newStrip(d, t)
	}
	return p
}

// drawable returns a series without the points that have no place on the panel's axes. A line comes in
// pieces, so that it does not bridge them. Error is 0 where a point has none.
func drawable(p exhibit.Panel, s exhibit.Series) (pieces []exhibit.Series) {
	x, y := newScale(p.X), newScale(p.Y)
	empty, broken := s, true
	empty.X, empty.Y, empty.Error = nil, nil, nil
	for i := range min(len(s.X), len(s.Y)) {
		if !x.holds(s.X[i]) || !y.holds(s.Y[i]) && (s.Mark != exhibit.Bars || s.Y[i] != 0) {
			broken = broken || s.Mark == exhibit.Line || s.Mark == exhibit.Dashed
			continue
		}
		var stderr float64
		if i < len(s.Error) && y.holds(s.Error[i]) {
			stderr = math.Abs(s.Error[i])
		}
		if broken {
			pieces, broken = append(pieces, empty), false
		}
		kept := &pieces[len(pieces)-1]
		kept.X, kept.Y, kept.Error = append(kept.X, s.X[i]), append(kept.Y, s.Y[i]), append(kept.Error, stderr)
	}
	return pieces
}

// measure fits each scale to the data that the other's limits leave in view.
func (p *panel) measure() {
	for _, s := range p.series {
		for i, x := range s.X {
			y := s.Y[i]
			if p.y.shows(y) {
				p.x.include(x)
			}
			if p.x.shows(x) {
				p.y.include(y)
				p.y.include(y + s.Error[i])
				if lower := y - s.Error[i]; !p.y.Log || lower > y/10 {
					p.y.include(lower)
				}
			}
		}
		if s.Mark == exhibit.Bars {
			p.x.span(p.x.edges(s.X))
			p.y.include(0)
			p.y.grounded = true
		}
	}
	for _, r := range p.Rules {
		if r.Vertical {
			p.x.include(r.At)
		} else {
			p.y.include(r.At)
		}
	}
}

// shows reports whether some point, or the step between two, comes within the limits.
func (p panel) shows() bool {
	return slices.ContainsFunc(p.series, func(s series) bool {
		for i := range s.X {
			before := max(i-1, 0)
			if s.Mark == exhibit.Points {
				before = i
			}
			if p.x.meets(s.X[before], s.X[i]) && p.y.meets(s.Y[before], s.Y[i]) {
				return true
			}
		}
		return false
	})
}

// settle fixes the ranges. Those of a square panel are widened until it is no mere strip.
func (p *panel) settle() {
	p.x.settle()
	p.y.settle()
	if p.heat != nil {
		p.heat.settle()
	}
	// Lengths compare only on axes of one kind.
	if p.Square = p.Square && p.x.Log == p.y.Log && p.X.Categories == nil && p.Y.Categories == nil &&
		p.strip == nil; !p.Square {
		return
	}
	dx, dy := p.x.hi-p.x.lo, p.y.hi-p.y.lo
	p.x.widen(max(0, 0.4*dy-dx) / 2)
	p.y.widen(max(0, 0.3*dx-dy) / 2)
}

// axes returns the scales as they lie on the page.
func (p *panel) axes() (across, up *scale) {
	if p.sideways {
		return &p.y, &p.x
	}
	return &p.x, &p.y
}
