package figure

import (
	"strings"
	"sync"

	"codeberg.org/go-fonts/stix/stix2mathregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/vg"

	"esrepro/experiments/exhibit/tex"
)

// The room of a line above and below its baseline, in ems.
const ascent, descent = 0.9, 0.27

// typeface is STIX Two Math, a serif of the Times family with text, Greek, operators and math alphabets in one file.
var typeface = sync.OnceValue(func() *sfnt.Font {
	f, err := sfnt.Parse(stix2mathregular.TTF)
	if err != nil {
		panic(err)
	}
	return f
})

var glyphs sync.Map // from rune to box

func glyphOf(r rune) box {
	g, ok := glyphs.Load(r)
	if !ok {
		g, _ = glyphs.LoadOrStore(r, loadGlyph(r))
	}
	return g.(box)
}

// glyphIndex takes a character that the font lacks in its plain form, as ﬁ or a thin space. The result is 0, a box,
// if it lacks that too.
func glyphIndex(r rune) sfnt.GlyphIndex {
	index, _ := typeface().GlyphIndex(nil, r)
	if index == 0 {
		index, _ = typeface().GlyphIndex(nil, []rune(norm.NFKC.String(string(r)))[0])
	}
	return index
}

// Lacks returns the characters of a text that a figure shows as boxes.
func Lacks(text string) (missing []rune) {
	for _, r := range strings.Join(strings.Fields(tex.Plain(text)), "") {
		if glyphIndex(r) == 0 {
			missing = append(missing, r)
		}
	}
	return missing
}

func loadGlyph(r rune) (g box) {
	const ppem = 256 << 6 // more would overflow the font's fixed-point arithmetic
	index := glyphIndex(r)
	advance, _ := typeface().GlyphAdvance(nil, index, ppem, xfont.HintingNone)
	segments, _ := typeface().LoadGlyph(nil, index, ppem, nil)
	point := func(p fixed.Point26_6) vg.Point { return vg.Point{X: vg.Length(p.X) / ppem, Y: -vg.Length(p.Y) / ppem} }
	for _, s := range segments {
		switch p := point(s.Args[0]); s.Op {
		case sfnt.SegmentOpMoveTo:
			g.outline.Move(p)
		case sfnt.SegmentOpLineTo:
			g.outline.Line(p)
		default: // the font has cubic curves only
			g.outline.CubeTo(p, point(s.Args[1]), point(s.Args[2]))
		}
	}
	g.width = vg.Length(advance) / ppem
	return g
}

// An alphabet is a run of Unicode's mathematical letters. Those that older blocks already held are exceptions.
type alphabet struct {
	capitals, small, greek rune   // where A, a and α lie, or 0
	exceptions             string // pairs of a letter and its form
}

var alphabets = map[tex.Face]alphabet{
	tex.Italic:     {'𝐴', '𝑎', '𝛼', "hℎϵ𝜖ϑ𝜗ϕ𝜙ϱ𝜚"},
	tex.Bold:       {'𝐀', '𝐚', '𝜶', ""},
	tex.Script:     {'𝒜', '𝑎', '𝛼', "hℎBℬEℰFℱHℋIℐLℒMℳRℛ"},
	tex.Blackboard: {'𝔸', '𝕒', 0, "CℂHℍNℕPℙQℚRℝZℤ"},
}

// inFace returns the form that a letter has in a face.
func inFace(r rune, face tex.Face) rune {
	a := alphabets[face]
	for pairs := []rune(a.exceptions); len(pairs) > 0; pairs = pairs[2:] {
		if pairs[0] == r {
			return pairs[1]
		}
	}
	switch {
	case a.capitals != 0 && 'A' <= r && r <= 'Z':
		return a.capitals + r - 'A'
	case a.small != 0 && 'a' <= r && r <= 'z':
		return a.small + r - 'a'
	case a.greek != 0 && 'α' <= r && r <= 'ω':
		return a.greek + r - 'α'
	}
	return r
}
