package figure

import (
	"math"
	"strings"
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// The vertical metrics of DejaVu Sans, in ems.
const ascent, descent = 0.93, 0.24

// typeface is DejaVu Sans, which has the Greek, subscripts and operators that plot's own font lacks.
var typeface = sync.OnceValue(func() *sfnt.Font {
	f, err := sfnt.Parse(dejavusans.TTF)
	if err != nil {
		panic(err)
	}
	return f
})

// A glyph is the outline of a character, in ems.
type glyph struct {
	outline vg.Path
	advance vg.Length
}

var glyphs sync.Map // from rune to glyph

func glyphOf(r rune) glyph {
	g, ok := glyphs.Load(r)
	if !ok {
		g, _ = glyphs.LoadOrStore(r, loadGlyph(r))
	}
	return g.(glyph)
}

// loadGlyph gives a character that the font lacks its plain form, as G for 𝒢, or else a box.
func loadGlyph(r rune) (g glyph) {
	index, _ := typeface().GlyphIndex(nil, r)
	if index == 0 {
		index, _ = typeface().GlyphIndex(nil, []rune(norm.NFKC.String(string(r)))[0])
	}
	const ppem = 256 << 6 // more would overflow the font's fixed-point arithmetic
	advance, _ := typeface().GlyphAdvance(nil, index, ppem, xfont.HintingNone)
	segments, _ := typeface().LoadGlyph(nil, index, ppem, nil)
	point := func(p fixed.Point26_6) vg.Point { return vg.Point{X: vg.Length(p.X) / ppem, Y: -vg.Length(p.Y) / ppem} }
	var pen vg.Point
	for _, s := range segments {
		switch p := point(s.Args[0]); s.Op {
		case sfnt.SegmentOpMoveTo:
			pen = p
			g.outline.Move(pen)
		case sfnt.SegmentOpLineTo:
			pen = p
			g.outline.Line(pen)
		default: // quadratic, which PDF has only as a cubic
			from := pen
			pen = point(s.Args[1])
			g.outline.CubeTo(between(from, p, 2.0/3), between(pen, p, 2.0/3), pen)
		}
	}
	g.advance = vg.Length(advance) / ppem
	return g
}

func between(a, b vg.Point, t vg.Length) vg.Point { return a.Add(b.Sub(a).Scale(t)) }

func width(line string, size vg.Length) (w vg.Length) {
	for _, r := range line {
		w += glyphOf(r).advance * size
	}
	return w
}

// outlines is a text.Handler that fills the outlines of glyphs. It places text as text.Plain does.
type outlines struct {
	shift vg.Point
}

func (outlines) Cache() *font.Cache      { return font.DefaultCache }
func (outlines) Lines(s string) []string { return strings.Split(s, "\n") }

func (outlines) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: ascent * f.Size, Descent: descent * f.Size, Height: (ascent + descent) * f.Size}
}

func (outlines) Box(line string, f font.Font) (w, height, depth vg.Length) {
	return width(line, f.Size), ascent * f.Size, descent * f.Size
}

func (o outlines) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	size, lines := style.Font.Size, o.Lines(s)
	sin, cos := math.Sincos(style.Rotation)
	right, up := vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}, vg.Point{X: vg.Length(-sin), Y: vg.Length(cos)}
	at = at.Add(o.shift)
	c.SetColor(style.Color)
	for i, line := range lines {
		x := vg.Length(style.XAlign) * width(line, size)
		y := vg.Length(style.YAlign)*style.Height(s) + size*(1-ascent+vg.Length(len(lines)-1-i)*(ascent+descent))
		place := func(p vg.Point) vg.Point { return at.Add(right.Scale(x + p.X*size)).Add(up.Scale(y + p.Y*size)) }
		var path vg.Path
		for _, r := range line {
			g := glyphOf(r)
			for _, part := range g.outline {
				placed := vg.PathComp{Type: part.Type, Pos: place(part.Pos)}
				for _, control := range part.Control {
					placed.Control = append(placed.Control, place(control))
				}
				path = append(path, placed)
			}
			x += g.advance * size
		}
		if path != nil {
			c.Fill(path)
		}
	}
}

func textStyle(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: ink, Font: font.Font{Size: size}, XAlign: x, YAlign: y, Handler: outlines{}}
}

// wrap breaks text into at most some lines of a width, and ends it with … if more is left.
func wrap(s string, size, room vg.Length, limit int) string {
	var lines []string
	rest := strings.Join(strings.Fields(s), " ")
	for width(rest, size) > room {
		if len(lines) == limit-1 {
			rest = rest[:fitting(rest, size, room-size)] + "…"
			break
		}
		end := breakBefore(rest, fitting(rest, size, room))
		lines, rest = append(lines, rest[:end]), strings.TrimSpace(rest[end:])
	}
	return strings.Join(append(lines, rest), "\n")
}

// fitting returns the length in bytes of the longest start of s that fits.
func fitting(s string, size, room vg.Length) int {
	for i, r := range s {
		if room -= glyphOf(r).advance * size; room < 0 {
			return i
		}
	}
	return len(s)
}

// breakBefore returns where a line that has room for s[:end] should end: after a comma in its
// second half, or else at a space.
func breakBefore(s string, end int) int {
	head := s[:min(end+1, len(s))]
	if comma := strings.LastIndex(head, ", "); comma > end/2 {
		return comma + 1
	}
	if space := strings.LastIndexByte(head, ' '); space > 0 {
		return space
	}
	return end
}
