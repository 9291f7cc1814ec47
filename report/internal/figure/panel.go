package figure

import (
	"math"

	"esrepro/experiments/exhibit"
)

// A panel is an exhibit.Panel with its drawable points and its scales.
type panel struct {
	exhibit.Panel
	x, y     scale
	theme    theme
	sideways bool // x runs down the page, where long names of categories have room
}

func newPanels(described []exhibit.Panel, t theme) []panel {
	panels := make([]panel, len(described))
	var xs, ys []*scale
	for i, d := range described {
		p := &panels[i]
		*p = panel{Panel: d, x: newScale(d.X), y: newScale(d.Y), theme: t}
		p.Series = nil
		for _, s := range d.Series {
			if s = drawable(d, s); len(s.X) > 0 {
				p.Series = append(p.Series, s)
			}
		}
		p.measure()
		xs, ys = append(xs, &p.x), append(ys, &p.y)
	}
	share(xs)
	share(ys)
	for i := range panels {
		panels[i].settle()
	}
	return panels
}

// drawable returns a series without the points that have no place on the panel's axes. Its Error
// is 0 where a point has none.
func drawable(p exhibit.Panel, s exhibit.Series) exhibit.Series {
	x, y := newScale(p.X), newScale(p.Y)
	kept := exhibit.Series{Label: s.Label, Mark: s.Mark}
	for i := range min(len(s.X), len(s.Y)) {
		if !x.holds(s.X[i]) || !y.holds(s.Y[i]) {
			continue
		}
		var stderr float64
		if i < len(s.Error) && y.holds(s.Error[i]) {
			stderr = math.Abs(s.Error[i])
		}
		kept.X, kept.Y, kept.Error = append(kept.X, s.X[i]), append(kept.Y, s.Y[i]), append(kept.Error, stderr)
	}
	return kept
}

// measure fits each scale to the data that the other's limits leave in view.
func (p *panel) measure() {
	for _, s := range p.Series {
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
	}
	for _, r := range p.Rules {
		if r.Vertical {
			p.x.include(r.At)
		} else {
			p.y.include(r.At)
		}
	}
}

// settle fixes the ranges. Those of a square panel are widened until it is no mere strip.
func (p *panel) settle() {
	p.x.settle()
	p.y.settle()
	// Lengths compare only on axes of one kind.
	if p.Square = p.Square && p.x.Log == p.y.Log && p.X.Categories == nil && p.Y.Categories == nil; !p.Square {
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
