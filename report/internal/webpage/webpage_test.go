package webpage

import (
	"flag"
	"html"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"esrepro/experiments/exhibit"
	"esrepro/report/internal/markdown"
	"esrepro/report/internal/table"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func body(t rapid.TB, d *markdown.Document) string {
	page, err := Render(d, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, main, _ := strings.Cut(string(page), "<main>\n")
	main, _, _ = strings.Cut(main, "</main>")
	return main
}

func TestTextStaysText(t *testing.T) {
	t.Parallel()
	pieces := rapid.SampledFrom([]string{
		"|", "<script>", "$", "%", `\`, "=", "*", "_", "`", "[", "](x)", "!", "#", "~~", "&amp;", "-", "+", "1.", "2)", ">", " ", "\n", "a", "λ",
	})
	tag := regexp.MustCompile(`<[^>]*>`)
	document := func(text string) *markdown.Document {
		var d markdown.Document
		d.Heading(1, "top", text)
		d.Paragraph("%s", markdown.Text(text))
		d.Fold(text, func() { d.List([]string{markdown.Link(markdown.Inline(text), "#top")}) })
		d.Table(table.Table{Table: exhibit.Table{Header: []string{text}, Rows: [][]exhibit.Entry{{exhibit.Text(text)}}}, Notes: []string{text}})
		return &d
	}
	harmless := body(t, document("WORD"))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 1, 6).Draw(t, "text"), "")
		shown := strings.Join(strings.Fields(text), " ")
		if shown == "" {
			t.Skip()
		}
		got := strings.NewReplacer("<span>", "", "</span>", "").Replace(body(t, document(text)))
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
	d.Paragraph("![](figures/gone.png)")
	if _, err := Render(&d, nil); err == nil || !strings.Contains(err.Error(), "figures/gone.png") {
		t.Errorf("got %v", err)
	}
}
