package figure

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"slices"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"esrepro/experiments/exhibit"
)

// DPI is the resolution of a PNG.
const DPI = 180

// vgpdf hides its document, so only fpdf's defaults can make the bytes of a PDF repeat.
func init() {
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultCatalogSort(true)
}

// Draw renders a figure as "png", "svg" or "pdf". Equal figures give equal bytes. It is safe for
// concurrent use.
func Draw(f exhibit.Figure, format string) ([]byte, error) {
	s := layOut(f)
	var out bytes.Buffer
	var err error
	switch format {
	case "png":
		c := vgimg.NewWith(vgimg.UseWH(s.size.X, s.size.Y), vgimg.UseDPI(DPI))
		s.draw(draw.New(c))
		err = png.Encode(&out, paletted(c.Image().(*image.RGBA)))
	case "svg":
		c := vgsvg.New(s.size.X, s.size.Y)
		s.draw(draw.New(c))
		_, err = c.WriteTo(&out)
	case "pdf":
		c := vgpdf.New(s.size.X, s.size.Y)
		s.draw(draw.New(c))
		_, err = c.WriteTo(&out)
	default:
		err = fmt.Errorf("unknown format %q: use png, svg or pdf", format)
	}
	return out.Bytes(), err
}

// paletted reduces a drawing to 256 colours, which makes its PNG a third of the size. A drawing
// is a few inks and their blends, so the commonest colours that differ visibly make the palette.
func paletted(img *image.RGBA) *image.Paletted {
	counts := map[uint32]int{}
	eachRun(img, func(rgba uint32, from, to int) { counts[rgba] += to - from })
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})

	out := image.NewPaletted(img.Rect, nil)
	index := map[uint32]uint8{} // by a colour's leading bits
	const leading = 0xf0f0f0f0
	for _, rgba := range commonest {
		if _, known := index[rgba&leading]; known {
			continue
		}
		c := color.RGBA{uint8(rgba), uint8(rgba >> 8), uint8(rgba >> 16), 0xff}
		if len(out.Palette) < 256 {
			out.Palette = append(out.Palette, c)
		}
		index[rgba&leading] = uint8(out.Palette.Index(c))
	}
	eachRun(img, func(rgba uint32, from, to int) {
		entry := index[rgba&leading]
		for i := from; i < to; i++ {
			out.Pix[i] = entry
		}
	})
	return out
}

// eachRun visits the runs of equal pixels.
func eachRun(img *image.RGBA, visit func(rgba uint32, from, to int)) {
	at := func(i int) uint32 { return binary.LittleEndian.Uint32(img.Pix[4*i:]) }
	for from, n := 0, len(img.Pix)/4; from < n; {
		rgba, to := at(from), from+1
		for to < n && at(to) == rgba {
			to++
		}
		visit(rgba, from, to)
		from = to
	}
}
