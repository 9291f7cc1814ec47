package figure

import (
	"math"
	"slices"
	"sort"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"esrepro/experiments/exhibit/tex"
)

func between(a, b vg.Point, t vg.Length) vg.Point { return a.Add(b.Sub(a).Scale(t)) }

func width(line string, size vg.Length) vg.Length { return typeset(line).width * size }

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
		if path := typeset(line).outline; path != nil {
			c.Fill(mapped(path, func(p vg.Point) vg.Point {
				return at.Add(right.Scale(x + p.X*size)).Add(up.Scale(y + p.Y*size))
			}))
		}
	}
}

func textStyle(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: ink, Font: font.Font{Size: size}, XAlign: x, YAlign: y, Handler: outlines{}}
}

// wrap breaks text into at most some lines of a width, and ends it with … if more is left.
// A formula that no line holds becomes plain text, which can be broken.
func wrap(s string, size, room vg.Length, limit int) string {
	var words, lines []string
	for _, word := range tex.Words(s) {
		if width(word, size) > room {
			words = append(words, strings.Fields(tex.Literal(tex.Plain(word)))...)
		} else {
			words = append(words, word)
		}
	}
	for len(words) > 0 {
		last := len(lines) == limit-1
		n := fitting(words, size, room)
		if last && n < len(words) {
			room -= size // for the ellipsis
			n = fitting(words, size, room)
		}
		if n == 0 {
			runes := []rune(words[0])
			cut := max(sort.Search(len(runes), func(i int) bool { return width(string(runes[:i+1]), size) > room }), 1)
			words, n = slices.Concat([]string{string(runes[:cut])}, strings.Fields(string(runes[cut:])), words[1:]), 1
		} else if n < len(words) && !last {
			n = afterComma(words[:n])
		}
		lines, words = append(lines, strings.Join(words[:n], " ")), words[n:]
		if last && len(words) > 0 {
			return strings.Join(lines, "\n") + "…"
		}
	}
	return strings.Join(lines, "\n")
}

// fitting returns how many words a line holds.
func fitting(words []string, size, room vg.Length) int {
	space := width(" ", size)
	for i, word := range words {
		if room -= width(word, size); room < -1e-9 {
			return i
		}
		room -= space
	}
	return len(words)
}

// afterComma returns how many words to keep so that a line ends with a comma in its second half, if it has one.
func afterComma(words []string) int {
	for n := len(words); 2*n > len(words); n-- {
		if strings.HasSuffix(words[n-1], ",") {
			return n
		}
	}
	return len(words)
}
