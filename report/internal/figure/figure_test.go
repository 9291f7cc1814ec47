package figure

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
	"pgregory.net/rapid"

	"esrepro/experiments/exhibit"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// sample has every mark.
func sample() exhibit.Figure {
	x := []float64{1, 10, 100, 1000}
	p := exhibit.Panel{
		Title: "λ = 10⁻³", X: exhibit.Axis{Label: "θ", Log: true}, Y: exhibit.Axis{Label: "E δₜ"},
		Rules: []exhibit.Rule{{Label: "limit", At: 2}},
	}
	for mark := range exhibit.Crosses + 1 {
		y := float64(mark)
		p.Series = append(p.Series, exhibit.Series{Label: fmt.Sprint("mark ", mark), Mark: mark, X: x,
			Y: []float64{y, y + 2, y + 1, y}, Error: []float64{1, 0.5, 0, 1}})
	}
	return exhibit.Figure{Panels: []exhibit.Panel{p, p}}
}

func picture(t *testing.T, f exhibit.Figure) image.Image {
	t.Helper()
	data, err := Draw(f, "png")
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// inked returns the bounds of what a figure draws on its background, and the size of the page.
func inked(f exhibit.Figure) (bounds vg.Rectangle, size vg.Point) {
	var r recorder.Canvas
	s := layOut(f)
	s.draw(draw.NewCanvas(&r, s.size.X, s.size.Y))
	var paths []vg.Path
	for _, action := range r.Actions {
		switch a := action.(type) {
		case *recorder.Fill:
			paths = append(paths, a.Path)
		case *recorder.Stroke:
			paths = append(paths, a.Path)
		}
	}
	bounds.Min = s.size
	for _, part := range slices.Concat(paths...) {
		if part.Type != vg.CloseComp {
			bounds.Min = vg.Point{X: min(bounds.Min.X, part.Pos.X), Y: min(bounds.Min.Y, part.Pos.Y)}
			bounds.Max = vg.Point{X: max(bounds.Max.X, part.Pos.X), Y: max(bounds.Max.Y, part.Pos.Y)}
		}
	}
	return bounds, s.size
}

var (
	awkward = rapid.OneOf(rapid.Float64Range(-10, 10), rapid.Float64(), rapid.SampledFrom([]float64{
		0, 1, math.Nextafter(1, 2), -1, 1e17, 1e90, 1e-300, 5e-324, math.MaxFloat64, math.NaN(), math.Inf(1), math.Inf(-1),
	}))
	label = rapid.SampledFrom([]string{"", "θ", "中文\n\t", strings.Repeat("clayton, p = 2, normal × laplace ", 9),
		strings.Repeat("W", 200)})
)

func anyFigure(t *rapid.T) (f exhibit.Figure) {
	inches := rapid.SampledFrom([]float64{0, 0, 1, 3.4, 30})
	f.Width, f.Height = inches.Draw(t, "width"), inches.Draw(t, "height")
	numbers := rapid.SliceOfN(awkward, 0, 4)
	axis := func() exhibit.Axis {
		a := exhibit.Axis{Label: label.Draw(t, "label"), Log: rapid.Bool().Draw(t, "log")}
		switch rapid.IntRange(0, 4).Draw(t, "kind") {
		case 3:
			a.Limits = rapid.SliceOfN(awkward, 2, 2).Draw(t, "limits")
		case 4:
			a.Categories = rapid.SliceOfN(label, 1, 40).Draw(t, "categories")
		}
		return a
	}
	for range rapid.IntRange(0, 5).Draw(t, "panels") {
		p := exhibit.Panel{Title: label.Draw(t, "title"), X: axis(), Y: axis(), Square: rapid.Bool().Draw(t, "square")}
		for range rapid.IntRange(0, 3).Draw(t, "series") {
			p.Series = append(p.Series, exhibit.Series{
				Label: label.Draw(t, "series"), Mark: rapid.SampledFrom(layers).Draw(t, "mark"),
				X: numbers.Draw(t, "x"), Y: numbers.Draw(t, "y"), Error: numbers.Draw(t, "error"),
			})
		}
		for _, at := range numbers.Draw(t, "rules") {
			p.Rules = append(p.Rules, exhibit.Rule{Label: label.Draw(t, "rule"), At: at,
				Vertical: rapid.Bool().Draw(t, "vertical")})
		}
		f.Panels = append(f.Panels, p)
	}
	return f
}

func TestNothingLeavesThePage(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		// NaN fails these comparisons too.
		if b, size := inked(anyFigure(t)); !(b.Min.X >= 0 && b.Min.Y >= 0 && b.Max.X <= size.X && b.Max.Y <= size.Y) {
			t.Fatalf("ink covers %v of %v", b, size)
		}
	})
}

func TestDegenerateDataShowOnALogScale(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		y, stderr []float64
		shows     bool
	}{
		"one point":        {y: []float64{3}, shows: true},
		"a constant 1e17":  {y: []float64{1e17, 1e17}, shows: true},
		"one ulp apart":    {y: []float64{1, math.Nextafter(1, 2)}, shows: true},
		"a bar crossing 0": {y: []float64{1, 2}, stderr: []float64{5, 5}, shows: true},
		"all zeros":        {y: []float64{0, 0}},
		"no valid value":   {y: []float64{math.NaN(), math.Inf(1)}},
	} {
		series := []exhibit.Series{{X: []float64{1, 2}, Y: c.y, Error: c.stderr}}
		img := picture(t, exhibit.Figure{Width: 2, Height: 2,
			Panels: []exhibit.Panel{{Y: exhibit.Axis{Log: true}, Series: series}}})
		if shows := slices.Contains(img.(*image.Paletted).Palette, color.Color(palette[0])); shows != c.shows {
			t.Errorf("%s: a point shows: %v", name, shows)
		}
	}
}

func TestBytesRepeatAndHoldNoDate(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"png", "svg", "pdf"} {
		first, err := Draw(sample(), format)
		second, _ := Draw(sample(), format)
		if err != nil || len(first) == 0 || !bytes.Equal(first, second) ||
			regexp.MustCompile(`Date \(D:2`).Match(first) {
			t.Errorf("%s does not repeat (error: %v)", format, err)
		}
	}
	if _, err := Draw(sample(), "gif"); err == nil {
		t.Error("gif is accepted")
	}
}

func TestSizeIsAsGiven(t *testing.T) {
	f := sample()
	f.Width, f.Height = 4, 2.5
	if got := picture(t, f).Bounds().Size(); got != image.Pt(4*DPI, 2.5*DPI) {
		t.Errorf("got %v", got)
	}
}

func TestSquarePanelsHaveOneUnit(t *testing.T) {
	p := exhibit.Panel{Square: true, Series: []exhibit.Series{{X: []float64{0, 3}, Y: []float64{0, 2}}}}
	s := layOut(exhibit.Figure{Panels: []exhibit.Panel{p}})
	if size := s.plots[0].DataCanvas(draw.Canvas{Rectangle: s.frames[0]}).Size(); math.Abs(float64(size.X/size.Y)-1.5) > 1e-3 {
		t.Errorf("the data take %v", size)
	}
}

func TestTheFontHasTheSymbols(t *testing.T) {
	box := typeset("中")
	for _, r := range "λθδψΛ⁻⁰⁹ₖᵢⱼₜᵀ−×≤√∞‖ℝ𝒢…" {
		if g := typeset(string(r)); len(g.outline) == 0 || fmt.Sprint(g) == fmt.Sprint(box) {
			t.Errorf("%c is missing", r)
		}
	}
}

func TestADenseLineKeepsItsExtremes(t *testing.T) {
	points := make([]vg.Point, 100000)
	for i := range points {
		points[i].X = vg.Length(i) / 1000
	}
	points[777].Y, points[778].Y = 9, -9
	if kept := thinned(points); len(kept) > 800 || !slices.Contains(kept, points[777]) ||
		!slices.Contains(kept, points[778]) {
		t.Errorf("%d points are kept, or not the peaks", len(kept))
	}
}

func TestWrap(t *testing.T) {
	room := width("normal, λ = 5, θ", smallSize)
	for limit, want := range map[int]string{1: "normal, λ =…", 2: "normal, λ = 5,\nθ = 1"} {
		if got := wrap("normal,  λ = 5,\nθ = 1", smallSize, room, limit); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func BenchmarkPNG(b *testing.B) {
	for b.Loop() {
		if _, err := Draw(sample(), "png"); err != nil {
			b.Fatal(err)
		}
	}
}

func TestARoleKeepsItsColourInAnyCompany(t *testing.T) {
	for _, labels := range [][]string{{"exact density", "fit", "Eq. 6 as printed"}, {"Eq. 6 as printed", "a", "b", "exact density"}} {
		var p exhibit.Panel
		for _, label := range labels {
			p.Series = append(p.Series, exhibit.Series{Label: label})
		}
		colours := newTheme(exhibit.Figure{Panels: []exhibit.Panel{p}}).colours
		distinct := slices.Compact(slices.Sorted(maps.Values(colours)))
		if colours["exact density"] != "black" || colours["Eq. 6 as printed"] != "red" || len(distinct) != len(labels) {
			t.Errorf("got %v", colours)
		}
	}
}
