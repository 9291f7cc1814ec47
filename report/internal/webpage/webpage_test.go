package webpage

import (
	"errors"
	"flag"
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/report/internal/markdown"
	"esrepro/report/internal/table"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func render(d *markdown.Document, files map[string][]byte) (string, error) {
	page, err := Site{Pages: []Page{{Path: "report.md", Document: d}}, Read: func(path string) ([]byte, error) {
		if files[path] == nil {
			return nil, errors.New("no " + path)
		}
		return files[path], nil
	}}.Render()
	return string(page), err
}

func body(t rapid.TB, d *markdown.Document) string {
	page, err := render(d, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, main, _ := strings.Cut(page, "<main>\n")
	main, _, _ = strings.Cut(main, "</article>")
	return regexp.MustCompile(` (aria-label|style)="[^"]*"`).ReplaceAllString(main, "")
}

func TestTextStaysText(t *testing.T) {
	t.Parallel()
	pieces := rapid.SampledFrom([]string{
		"|", "<script>", "$", "%", `\`, "=", "*", "_", "`", "[", "](x)", "!", "#", "~~", "&amp;", "-", "+", "1.", "2)", ">", " ", "\n", "a", "λ",
	})
	tag := regexp.MustCompile(`<[^>]*>`)
	document := func(text string) *markdown.Document {
		var d markdown.Document
		literal := tex.Literal(text)
		d.Heading(1, "top", literal)
		d.Paragraph("%s", markdown.Text(text))
		d.List([]string{markdown.Link(markdown.Inline(text), "#top")})
		d.Grid(markdown.GridOf(table.Table{
			Table: exhibit.Table{Caption: literal, Header: []string{literal}, Rows: [][]exhibit.Entry{{exhibit.Text(literal)}}}, Notes: []string{literal},
		}))
		return &d
	}
	spans := strings.NewReplacer("<span>", "", "</span>", "")
	harmless := spans.Replace(body(t, document("WORD")))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 1, 6).Draw(t, "text"), "")
		shown := strings.Join(strings.Fields(text), " ")
		if shown == "" {
			t.Skip()
		}
		got := spans.Replace(body(t, document(text)))
		if strings.Join(tag.FindAllString(got, -1), "") != strings.Join(tag.FindAllString(harmless, -1), "") {
			t.Fatalf("the text became markup:\n%s", got)
		}
		if want := strings.ReplaceAll(tag.ReplaceAllString(harmless, ""), "WORD", shown); html.UnescapeString(tag.ReplaceAllString(got, "")) != want {
			t.Fatalf("the text changed:\n%s", got)
		}
	})
}

func TestFormulasKeepTheirTeX(t *testing.T) {
	var d markdown.Document
	d.Heading(1, "top", "Title")
	d.Paragraph("%s", "Both $a_1 * b_2 * \\{c\\}$ and $`x < y`$.")
	d.Code("math", `\frac{1}{2}`)
	for _, tex := range []string{`a_1 * b_2 * \{c\}`, "x &lt; y", `\frac{1}{2}`} {
		if got := body(t, &d); !strings.Contains(got, `<code class="language-math">`+tex) {
			t.Errorf("%s is no formula in\n%s", tex, got)
		}
	}
}

func TestAMissingFigureIsAnError(t *testing.T) {
	var d markdown.Document
	d.Heading(1, "top", "Title")
	d.Figure(markdown.Figure{Target: "figures/gone.png"})
	if _, err := render(&d, nil); err == nil || !strings.Contains(err.Error(), "figures/gone.png") {
		t.Errorf("got %v", err)
	}
}

func TestWhatWouldPassTheBudgetIsLeftOutWithoutADeadLink(t *testing.T) {
	var d markdown.Document
	files := map[string][]byte{"small.csv": []byte("a\n"), "large.csv": make([]byte, limit)}
	_, _ = rand.NewChaCha8([32]byte{}).Read(files["large.csv"]) // it never fails
	for _, name := range []string{"large.csv", "small.csv"} {
		d.Grid(markdown.Grid{Header: []string{"a"}, Rows: [][]string{{markdown.Link(name, name)}}, CSV: name})
	}
	page, err := render(&d, files)
	if err != nil || len(page) > 1e6 || !strings.Contains(page, `data-file="small.csv"`) || strings.Contains(page, `"large.csv"`) {
		t.Errorf("the page has %d bytes, and the error %v", len(page), err)
	}
}
