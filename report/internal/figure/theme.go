package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"esrepro/experiments/exhibit"
)

// Font sizes.
const (
	labelSize vg.Length = 9
	smallSize vg.Length = 8
	smallLine           = smallSize * (ascent + descent)
)

var (
	paper     = color.White
	ink       = color.Gray{0x20}
	ruleInk   = color.Gray{0x70}
	gridInk   = color.Gray{0xe0}
	axisStyle = draw.LineStyle{Color: ink, Width: 0.6}

	// palette is Okabe and Ito's, which colour-blind readers tell apart, with a dark wine for its pale yellow.
	palette = []color.RGBA{
		{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0x20, 0x20, 0x20, 0xff},
		{0xcc, 0x79, 0xa7, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x88, 0x22, 0x55, 0xff},
	}
	// Shapes and dashes tell series apart in grey. With one shape more than there are colours,
	// 72 series differ.
	shapes = []shape{
		{16, 0, 1}, {4, 1.0 / 8, 1.2}, {3, 1.0 / 4, 1.4}, {4, 0, 1.3},
		{3, -1.0 / 4, 1.4}, {5, 1.0 / 4, 1.15}, {3, 0, 1.4}, {3, 1.0 / 2, 1.4}, {5, -1.0 / 4, 1.15},
	}
	dashes = [][]vg.Length{{4.5, 2.2}, {1.2, 1.6}, {6, 1.8, 1.2, 1.8}, {9, 2.5}, {2.5, 2.5}, {5, 1.5, 1, 1.5, 1, 1.5}}
)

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

// A style is the look of all the series, or all the rules, of one label.
type style struct {
	label  string
	rule   bool
	marks  []exhibit.Mark
	colour color.RGBA
	shape  shape
	dashes []vg.Length
	beaded bool // some series of it is
}

func (s *style) has(m exhibit.Mark) bool { return slices.Contains(s.marks, m) }

func (s *style) line(m exhibit.Mark) draw.LineStyle {
	switch {
	case s.rule:
		return draw.LineStyle{Color: ruleInk, Width: 0.7, Dashes: s.dashes}
	case m == exhibit.Line:
		return draw.LineStyle{Color: s.colour, Width: 1.1}
	case m == exhibit.Dashed:
		return draw.LineStyle{Color: s.colour, Width: 1.1, Dashes: s.dashes}
	case m == exhibit.Region:
		return draw.LineStyle{Color: s.tint(0.45), Width: 0.5}
	default:
		return draw.LineStyle{Color: s.colour, Width: 0.7}
	}
}

// tint returns the colour at some strength on white.
func (s *style) tint(strength float64) color.RGBA {
	mix := func(c uint8) uint8 { return uint8(0xff - strength*float64(0xff-c)) }
	return color.RGBA{mix(s.colour.R), mix(s.colour.G), mix(s.colour.B), 0xff}
}

// A theme gives each label of a figure its style.
type theme struct {
	series, rules map[string]*style
	entries       []*style // of the legend
}

func newTheme(panels []exhibit.Panel) theme {
	t := theme{series: map[string]*style{}, rules: map[string]*style{"": {rule: true}}}
	for _, p := range panels {
		for _, s := range p.Series {
			if t.series[s.Label] == nil {
				i := len(t.series)
				t.series[s.Label] = &style{label: s.Label, colour: palette[i%len(palette)], shape: shapes[i%len(shapes)]}
				t.entries = append(t.entries, t.series[s.Label])
			}
			style := t.series[s.Label]
			style.beaded = style.beaded || beaded(p, s)
			if !style.has(s.Mark) && len(drawable(p, s).X) > 0 {
				style.marks = append(style.marks, s.Mark)
			}
		}
	}
	t.varyDashes()
	for _, p := range panels {
		for _, r := range p.Rules {
			if t.rules[r.Label] == nil {
				t.rules[r.Label] = &style{label: r.Label, rule: true, marks: []exhibit.Mark{exhibit.Dashed}, dashes: dashes[len(t.rules)%len(dashes)]}
				t.entries = append(t.entries, t.rules[r.Label])
			}
		}
	}
	t.entries = slices.DeleteFunc(t.entries, func(s *style) bool { return s.label == "" || s.marks == nil })
	return t
}

// varyDashes gives a pattern of its own to each label that has nothing else to tell it by in grey.
func (t theme) varyDashes() {
	var n int
	for _, s := range t.entries {
		s.dashes = dashes[0]
		if s.has(exhibit.Dashed) && !s.has(exhibit.Line) && !s.has(exhibit.Points) {
			s.dashes = dashes[n%len(dashes)]
			n++
		}
	}
}

// beaded reports whether a series is a graph among others with no points to tell it by in grey.
// It then carries a few open markers.
func beaded(p exhibit.Panel, s exhibit.Series) bool {
	graph := func(s exhibit.Series) bool { return s.Mark == exhibit.Line && slices.IsSorted(s.X) }
	return graph(s) &&
		slices.ContainsFunc(p.Series, func(o exhibit.Series) bool { return o.Label != s.Label && graph(o) }) &&
		!slices.ContainsFunc(p.Series, func(o exhibit.Series) bool { return o.Label == s.Label && o.Mark == exhibit.Points })
}
