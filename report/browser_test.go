//go:build tools

package report

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"esrepro/report/internal/fixture"
)

var committed = flag.String("results", "../results", "the results folder whose report.html is tested")

// A browser shows a copy of a page by itself, as if it had been sent by mail.
type browser struct {
	*testing.T
	ctx context.Context
}

func open(t *testing.T, page []byte) browser {
	t.Helper()
	dir := t.TempDir()
	fixture.Write(t, dir, "report.html", page)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := browser{t, ctx}
	b.must(chromedp.Do(ctx, chromedp.Navigate("file://"+filepath.Join(dir, "report.html"))))
	checks, err := os.ReadFile("testdata/checks.js")
	b.must(err)
	b.call(string(checks) + "\n;[]")
	return b
}

func (b browser) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b browser) call(script string) []string {
	b.Helper()
	list, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](script, chromedp.EvalAwaitPromise))
	b.must(err)
	return list
}

func (b browser) none(check string) {
	b.Helper()
	if faults := b.call(check + "()"); len(faults) > 0 {
		b.Errorf("%s: %q", check, faults[:min(len(faults), 20)])
	}
}

func committedFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(*committed, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestThePageReadsOnAPhoneAndOnPaper(t *testing.T) {
	for name, page := range map[string][]byte{
		"committed": committedFile(t, "report.html"), "example": []byte(documents(t, example(t))["report.html"]),
	} {
		t.Run(name, func(t *testing.T) {
			b := open(t, page)
			b.none("deadLinks")
			b.none("undescribed")
			b.must(chromedp.Do(b.ctx, chromedp.EmulateViewport(390, 800)))
			b.none("hiddenOnAPhone")

			_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
			b.must(err)
			for _, paper := range []chromedp.PaperSize{chromedp.PaperA4, chromedp.PaperLetter} {
				const pixelsPerInch, margins = 96, 2 * 18 / 25.4
				b.must(chromedp.Do(b.ctx, chromedp.EmulateViewport(int64((paper.Width-margins)*pixelsPerInch), 1000)))
				b.none("cutInPrint")
				pdf, err := chromedp.Run(b.ctx, chromedp.PrintToPDF(chromedp.PDFPaper(paper)))
				b.must(err)
				dir := t.TempDir()
				fixture.Write(t, dir, "report.pdf", pdf)
				text := string(fixture.Run(t, dir, "pdftotext", "report.pdf", "-"))
				for _, number := range b.call("numbersInTables()") {
					if !strings.Contains(text, number) {
						t.Fatalf("%s is not whole on paper of %v inches", number, paper)
					}
				}
			}
		})
	}
}

func TestTheSearchFindsAValueByItsKeys(t *testing.T) {
	page := committedFile(t, "report.html")
	if len(page) > 10e6 {
		t.Errorf("the page has %d bytes", len(page))
	}
	b := open(t, page)
	// Standard normal steps at λ = 5 and θ = π/4, in each way that a reader may ask.
	for _, typed := range []string{"rate lambda=5 theta=pi/4 normal", "RATE, λ = 5, θ = 0.7854, sigma=1"} {
		rows := b.call(fmt.Sprintf("lookUp(%q)", typed))
		if !slices.ContainsFunc(rows, func(row string) bool { return strings.Contains(row, "| 0.686838") }) {
			t.Errorf("%q finds %q", typed, rows)
		}
		for _, row := range rows {
			if !strings.Contains(row, "lambda = 5") || !strings.Contains(row, "theta = 0.785398") || !strings.Contains(row, "| rate |") {
				t.Errorf("%q finds %q", typed, row)
			}
		}
	}
	if rows := b.call(`lookUp("rate lambda=5.5")`); len(rows) > 0 {
		t.Errorf("found %q", rows)
	}
	const file = "claims/es.lemma3.csv"
	if saved := b.call(`download('[data-table="` + file + `"]')`); saved[0] != string(committedFile(t, file)) {
		t.Errorf("%s is saved as\n%s", file, saved[0])
	}
	contains(t, b.call(`download('[data-table="report-table.csv"]')`)[0], `"Source","Agrees"`)
}
