// Package figure draws an exhibit.Figure with gonum/plot, in one theme and for any data.
//
// PNG, SVG and PDF look the same because all three get nothing but opaque paths: text is drawn as
// the outlines of its glyphs.
package figure

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"esrepro/experiments/exhibit"
)

const (
	margin    vg.Length = 5
	gutter    vg.Length = 10
	ticksRoom vg.Length = 45 // about what the ticks and the label of an axis take
	textWidth           = 6.5 * vg.Inch
	minColumn           = 1.6 * vg.Inch
	minData             = 0.6 * vg.Inch // the least side of a pair of axes
	maxSide             = 30 * vg.Inch
)

// A sheet is a figure that has been laid out.
type sheet struct {
	size       vg.Point
	rows, cols int
	panels     []panel
	legend     legend
	plots      []*plot.Plot   // one for each panel
	frames     []vg.Rectangle // where each is drawn
}

func layOut(f exhibit.Figure) sheet {
	if len(f.Panels) == 0 {
		f.Panels = []exhibit.Panel{{}}
	}
	styles := newTheme(f)
	s := sheet{panels: newPanels(f.Panels, styles), cols: min(cmp.Or(f.Columns, columns(f.Panels)), len(f.Panels))}
	for i := 0; len(s.panels) > 1 && !f.NoLetters && i < len(s.panels); i++ {
		s.panels[i].letter = exhibit.Letter(i)
	}
	s.size.X = max(side(f.Width, min(vg.Length(s.cols)*5*vg.Inch, textWidth)), minColumn)
	if f.Columns == 0 {
		s.cols = min(s.cols, int(s.size.X/minColumn))
	}
	s.rows = (len(s.panels) + s.cols - 1) / s.cols

	s.legend = newLegend(styles.entries, s.size.X-2*margin)
	tile := s.size.X / vg.Length(s.cols)
	row := 0.45*tile + 0.7*vg.Inch
	if slices.ContainsFunc(f.Panels, func(p exhibit.Panel) bool { return p.Square }) {
		row = min(tile, 4*vg.Inch)
	}
	if slices.ContainsFunc(f.Panels, func(p exhibit.Panel) bool { return p.Residuals != nil }) {
		row *= 1.25
	}
	row = max(row, s.turnSideways(tile))
	s.size.Y = side(f.Height, vg.Length(s.rows)*row+ticksRoom/2+s.legend.height())
	s.arrange()
	return s
}

// turnSideways turns the panels whose categories have no room for their names under a tile, and
// returns the height that a row then needs.
func (s sheet) turnSideways(tile vg.Length) (height vg.Length) {
	for i := range s.panels {
		p := &s.panels[i]
		if p.sideways = p.strip == nil && p.heat == nil &&
			!p.x.namesFit(p.x.slot(tile-ticksRoom)-6, nameLines); p.sideways {
			p.x.lo, p.x.hi = p.x.hi, p.x.lo
		}
	}
	for _, p := range s.panels {
		_, up := p.axes()
		lines := 1
		for lines < nameLines && !up.namesFit(s.nameRoom(), lines) {
			lines++
		}
		height = max(height, vg.Length(len(up.Categories))*(vg.Length(lines)*smallLine+5)+ticksRoom)
	}
	return min(height, 8*vg.Inch/vg.Length(s.rows))
}

// nameRoom returns the width for names on a vertical axis, in every column unless all have the same.
func (s sheet) nameRoom() vg.Length {
	_, first := s.panels[0].axes()
	named := 1
	for _, p := range s.panels {
		if _, up := p.axes(); !slices.Equal(up.Categories, first.Categories) {
			named = s.cols
		}
	}
	spare := s.size.X - vg.Length(s.cols)*(ticksRoom+gutter+minData)
	return min(0.45*s.size.X, spare/vg.Length(named))
}

// columns returns the width of the grid, with a row for each quantity, or for each first setting in the
// titles, where that fits.
func columns(panels []exhibit.Panel) int {
	n := len(panels)
	run := slices.IndexFunc(panels, func(p exhibit.Panel) bool { return p.Y.Label != panels[0].Y.Label })
	if first, _, nested := strings.Cut(panels[0].Title, ", "); run < 0 && nested {
		run = slices.IndexFunc(panels, func(p exhibit.Panel) bool { return !strings.HasPrefix(p.Title, first+", ") })
	}
	switch {
	case run >= 2 && run <= 4 && n%run == 0 && n/run <= 4:
		return run
	case n <= 3:
		return n
	case n == 4:
		return 2
	case n <= 12:
		return 3
	default:
		return 4
	}
}

func side(inches float64, otherwise vg.Length) vg.Length {
	if inches > 0 {
		return min(vg.Length(inches)*vg.Inch, maxSide)
	}
	return otherwise
}

func (s sheet) draw(c draw.Canvas) {
	s.legend.draw(draw.Crop(c, 0, 0, 0, -margin))
	for i, plt := range s.plots {
		frame := draw.Canvas{Canvas: c.Canvas, Rectangle: s.frames[i]}
		placeTitle(plt, frame)
		plt.Draw(frame)
	}
}
