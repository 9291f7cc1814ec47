package figure

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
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
		s.draw(onPaper(draw.New(c)))
		_, err = c.WriteTo(&out)
	case "pdf":
		c := vgpdf.New(s.size.X, s.size.Y)
		s.draw(onPaper(draw.New(c)))
		_, err = c.WriteTo(&out)
	default:
		err = fmt.Errorf("unknown format %q: use png, svg or pdf", format)
	}
	return out.Bytes(), err
}

// onPaper paints the background, which an image has from the start.
func onPaper(c draw.Canvas) draw.Canvas {
	c.SetColor(paper)
	c.Fill(c.Path())
	return c
}

// paletted reduces a drawing to 256 colours, which makes its PNG a third of the size. A drawing
// is a few inks and their blends, so the commonest colours that differ visibly make the palette.
func paletted(img *image.RGBA) *image.Paletted {
	// A shade is the colours that agree in five bits of each channel. Its longest run stands for it.
	type shade struct {
		rgba            uint32
		pixels, longest int
		entry           uint8
	}
	var shades []*shade
	byBits := make([]*shade, 1<<15)
	shadeOf := func(rgba uint32) **shade { return &byBits[rgba>>3&0x1f|rgba>>6&0x3e0|rgba>>9&0x7c00] }
	eachRun(img, func(rgba uint32, from, to int) {
		s := shadeOf(rgba)
		if *s == nil {
			*s = &shade{}
			shades = append(shades, *s)
		}
		if (*s).pixels += to - from; to-from > (*s).longest {
			(*s).rgba, (*s).longest = rgba, to-from
		}
	})
	slices.SortStableFunc(shades, func(a, b *shade) int { return b.pixels - a.pixels })

	out := image.NewPaletted(img.Rect, nil)
	for i, s := range shades {
		if c := (color.RGBA{uint8(s.rgba), uint8(s.rgba >> 8), uint8(s.rgba >> 16), 0xff}); i < 256 {
			out.Palette, s.entry = append(out.Palette, c), uint8(i)
		} else {
			s.entry = uint8(out.Palette.Index(c))
		}
	}
	eachRun(img, func(rgba uint32, from, to int) {
		if entry := (*shadeOf(rgba)).entry; entry != 0 {
			for i := from; i < to; i++ {
				out.Pix[i] = entry
			}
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
