package main

import (
	"flag"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var redraw = flag.Bool("redraw", false, "write the pictures of docs/gallery anew")

func readPicture(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	check(t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	check(t, err)
	return picture
}

// changedPixels counts those that differ by more than rounding on another machine would explain.
func changedPixels(a, b image.Image) (n int) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			redA, _, blueA, _ := a.At(x, y).RGBA()
			redB, _, blueB, _ := b.At(x, y).RGBA()
			if math.Abs(float64(redA)-float64(redB))+math.Abs(float64(blueA)-float64(blueB)) > 0xffff/2 {
				n++
			}
		}
	}
	return n
}

func TestTheGalleryShowsWhatItsBlocksDraw(t *testing.T) {
	t.Parallel()
	const page = "docs/figures.md"
	config := strings.Join(blocks(t, page, "toml"), "\n")
	dir := workspace(t, config)
	if output := run(t, dir, "plot"); strings.Contains(output, "leaves out") {
		t.Errorf("an example is incomplete:\n%s", output)
	}
	text, err := os.ReadFile(page)
	check(t, err)
	for _, link := range regexp.MustCompile(`\(gallery/(.*)\)`).FindAllStringSubmatch(string(text), -1) {
		shown, drawn := filepath.Join("docs/gallery", link[1]), filepath.Join(dir, "results/figures", link[1])
		if data, err := os.ReadFile(drawn); *redraw && err == nil {
			check(t, os.WriteFile(shown, data, 0o666))
		}
		const speck = 20 // pixels; a marker has about 100
		if a, b := readPicture(t, shown), readPicture(t, drawn); a.Bounds() != b.Bounds() ||
			changedPixels(a, b) > speck {
			t.Errorf("%s is out of date; look at it after `go test -run Gallery -redraw`", shown)
		}
	}

	cached := func() (bytes int64) {
		paths, err := filepath.Glob(filepath.Join(dir, "results/cache/*/*/*.csv"))
		check(t, err)
		for _, path := range paths {
			info, err := os.Stat(path)
			check(t, err)
			bytes += info.Size()
		}
		return bytes
	}
	before := cached()
	restyled := strings.Replace(config, "residuals = true", `yscale = "log", xlim = [0.3, 1], color = "red"`, 1)
	check(t, os.WriteFile(filepath.Join(dir, "experiments.toml"), []byte(restyled), 0o666))
	if output := run(t, dir, "plot"); !strings.Contains(output, "drew 1 of") || cached() != before {
		t.Errorf("restyling took the cache from %d to %d bytes:\n%s", before, cached(), output)
	}
}

func TestTheManualsPivotTable(t *testing.T) {
	t.Parallel()
	dir := workspace(t, blocks(t, "docs/latex.md", "toml")[0])
	run(t, dir, "report")
	table, err := os.ReadFile(filepath.Join(dir, "results/tables/pivot.csv"))
	check(t, err)
	if want := "λ,θ = π/8,θ = π/4\n5,0.275,0.687\n"; !strings.HasPrefix(string(table), want) {
		t.Errorf("got\n%s", table)
	}
}
