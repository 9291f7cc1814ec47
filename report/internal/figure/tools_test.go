//go:build tools

package figure

import (
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"esrepro/report/internal/fixture"
)

// difference returns the greatest gap between two pictures' mean colours in a block, from 0 to 1.
func difference(a, b image.Image) (worst float64) {
	const block = 20
	for top := 0; top+block <= a.Bounds().Dy(); top += block {
		for left := 0; left+block <= a.Bounds().Dx(); left += block {
			var red, blue float64
			for i := range block * block {
				r1, _, b1, _ := a.At(left+i%block, top+i/block).RGBA()
				r2, _, b2, _ := b.At(left+i%block, top+i/block).RGBA()
				red, blue = red+float64(r1)-float64(r2), blue+float64(b1)-float64(b2)
			}
			worst = max(worst, math.Abs(red), math.Abs(blue))
		}
	}
	return worst / (block * block * 0xffff)
}

func TestFormatsLookTheSame(t *testing.T) {
	dir, f := t.TempDir(), sample()
	f.Width, f.Height = 6, 3
	for _, format := range []string{"svg", "pdf"} {
		data, err := Draw(f, format)
		if err != nil {
			t.Fatal(err)
		}
		fixture.Write(t, dir, "figure."+format, data)
	}
	fixture.Write(t, dir, "page.html", fmt.Appendf(nil, `<body style="margin: 0"><img src="figure.svg" width="%d">`,
		6*DPI))
	fixture.Chromium(t, dir, "--window-size=1200,800", "--screenshot=svg.png", "page.html")
	fixture.Run(t, dir, "pdftoppm", "-png", "-singlefile", "-r", fmt.Sprint(DPI), "figure.pdf", "pdf")

	right := picture(t, f)
	f.Panels[0].Title = "λ = 10³"
	wrong := picture(t, f)
	for _, name := range []string{"svg.png", "pdf.png"} {
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		got, err := png.Decode(file)
		file.Close()
		if err != nil {
			t.Fatal(err)
		}
		const tolerance = 0.04 // renderers round the width of thin lines differently
		if same, other := difference(right, got), difference(wrong, got); same > tolerance || other <= tolerance {
			t.Errorf("%s differs by %.3f from the PNG, and by %.3f from one that lacks a minus sign", name, same, other)
		}
	}
}
