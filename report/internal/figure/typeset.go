package figure

import (
	"strings"
	"sync"

	"gonum.org/v1/plot/vg"

	"esrepro/experiments/exhibit/tex"
)

// The measures of a formula, in ems, close to those of TeX's text style.
const (
	scriptSize = 0.72
	raise      = 0.38 // of a superscript
	lower      = 0.18 // of a subscript
	mathAxis   = 0.26 // the height of a fraction's bar
	barWidth   = 0.05
	clearance  = 0.08 // between a bar or an accent and what it spans
	mathSpace  = 0.2  // around an operator
	slant      = 0.06 // how far an italic letter leans out of its box
)

// A box is typeset text: outlines in ems, from the origin on the baseline.
type box struct {
	outline vg.Path
	width   vg.Length
}

// mapped returns a path with every point moved.
func mapped(path vg.Path, move func(vg.Point) vg.Point) vg.Path {
	out := make(vg.Path, len(path))
	controls := make([]vg.Point, 0, 2*len(path))
	for i, part := range path {
		for _, c := range part.Control {
			controls = append(controls, move(c))
		}
		out[i] = vg.PathComp{Type: part.Type, Pos: move(part.Pos), Control: controls[len(controls)-len(part.Control):]}
	}
	return out
}

// put adds another box at some size and place, and widens b to hold it.
func (b *box) put(other box, size, x, y vg.Length) {
	b.outline = append(b.outline, mapped(other.outline, func(p vg.Point) vg.Point {
		return vg.Point{X: x + size*p.X, Y: y + size*p.Y}
	})...)
	b.width = max(b.width, x+size*other.width)
}

func (b *box) append(other box) { b.put(other, 1, b.width, 0) }

// ink returns the bounds of the outline's points.
func (b box) ink() (r vg.Rectangle) {
	for i, part := range b.outline {
		if i == 0 {
			r = vg.Rectangle{Min: part.Pos, Max: part.Pos}
		}
		r.Min = vg.Point{X: min(r.Min.X, part.Pos.X), Y: min(r.Min.Y, part.Pos.Y)}
		r.Max = vg.Point{X: max(r.Max.X, part.Pos.X), Y: max(r.Max.Y, part.Pos.Y)}
	}
	return r
}

// polygon returns a filled shape from its corners' coordinates.
func polygon(xys ...vg.Length) (b box) {
	b.outline.Move(vg.Point{X: xys[0], Y: xys[1]})
	for ; len(xys) > 0; xys = xys[2:] {
		b.outline.Line(vg.Point{X: xys[0], Y: xys[1]})
		b.width = max(b.width, xys[0])
	}
	return b
}

func bar(length vg.Length) box { return polygon(0, 0, length, 0, length, barWidth, 0, barWidth) }

var lines sync.Map // from string to box

// typeset sets one line of plain text and formulas.
func typeset(line string) box {
	if b, ok := lines.Load(line); ok {
		return b.(box)
	}
	var b box
	spans, _ := tex.Parse(line)
	for _, s := range spans {
		if s.Math == nil {
			s.Math = tex.FromUnicode(s.Text)
		}
		b.append(formula(s.Math, true))
	}
	lines.Store(line, b)
	return b
}

// formula sets nodes side by side. As in TeX, scripts and fractions have no space around their operators.
func formula(nodes []tex.Node, spaced bool) (b box) {
	var nucleus vg.Length // where the scripts start
	for i, n := range nodes {
		if tex.Spaced(nodes, i) && (spaced || n.Kind == tex.Function || nodes[i-1].Kind == tex.Function) {
			b.width += mathSpace
		}
		if i > 0 && nodes[i-1].Kind == n.Kind {
			nucleus = b.width
		}
		switch n.Kind {
		case tex.Subscript:
			b.put(formula(n.Body, false), scriptSize, nucleus, -lower)
		case tex.Superscript:
			b.put(formula(n.Body, false), scriptSize, nucleus+slant/2, raise)
		default:
			b.append(atom(n, spaced))
			nucleus = b.width
		}
	}
	return b
}

func atom(n tex.Node, spaced bool) (b box) {
	switch n.Kind {
	case tex.Group:
		return formula(n.Body, spaced)
	case tex.Fraction:
		return fraction(formula(n.Body, false), formula(n.Under, false))
	case tex.Root:
		return root(formula(n.Body, spaced), formula(n.Under, false))
	case tex.Accent:
		return accented(formula(n.Body, spaced), []rune(n.Text)[0])
	}
	for _, r := range n.Text {
		if n.Kind == tex.Symbol {
			r = inFace(r, n.Face)
		} else if strings.ContainsRune("αβγδεζηθικλμνξπρστυφχψω", r) { // symbols, even in plain text
			r = inFace(r, tex.Italic)
		}
		b.append(glyphOf(r))
		if n.Kind == tex.Symbol { // the italic correction
			b.width = max(b.width, b.ink().Max.X)
		}
	}
	return b
}

func fraction(over, under box) (b box) {
	length := scriptSize*max(over.width, under.width) + clearance
	b.put(bar(length), 1, clearance, mathAxis-barWidth/2)
	b.put(over, scriptSize, clearance+(length-scriptSize*over.width)/2,
		mathAxis+clearance-scriptSize*min(over.ink().Min.Y, 0))
	b.put(under, scriptSize, clearance+(length-scriptSize*under.width)/2,
		mathAxis-clearance-scriptSize*under.ink().Max.Y)
	b.width += clearance
	return b
}

func root(body, degree box) (b box) {
	const sign, degreeSize = 0.6, 0.55 // the sign's width; the size of the degree
	ink := body.ink()
	top, bottom := max(ink.Max.Y, 0.6)+clearance, min(ink.Min.Y, 0)-clearance
	hook := bottom + 0.45
	b.put(degree, degreeSize, 0, hook+clearance)
	left := max(b.width-sign/2, 0)
	b.put(polygon(0.03, hook-0.08, 0.06, hook-0.11, 0.13, hook-0.06, 0.31, bottom, 0.35, bottom, sign+0.02,
		top+barWidth,
		sign-0.03, top+barWidth, 0.34, bottom+0.14, 0.19, hook+0.03), 1, left, 0)
	b.put(bar(body.width+slant), 1, left+sign, top)
	b.put(body, 1, left+sign+slant/2, 0)
	return b
}

func accented(body box, mark rune) (b box) {
	accent := glyphOf(mark)
	if mark == '\u0305' {
		accent = bar(body.width)
	}
	under, over := body.ink(), accent.ink()
	b.append(body)
	b.put(accent, 1, (under.Min.X+under.Max.X-over.Min.X-over.Max.X+slant)/2, under.Max.Y+clearance-over.Min.Y)
	b.width = body.width
	return b
}
