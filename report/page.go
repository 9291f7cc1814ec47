package report

import (
	"fmt"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/report/internal/markdown"
	"esrepro/report/internal/notation"
	"esrepro/report/internal/table"
)

// A page is a document in the making. It numbers its figures and tables.
type page struct {
	*writer
	markdown.Document
	path          string
	shown         map[string]int // the number of each figure so far, by its path
	tablesShown   int
	anchoredClaim map[string]bool
}

func (w *writer) newPage(path string) *page {
	return &page{writer: w, path: path, shown: map[string]int{}, anchoredClaim: map[string]bool{}}
}

// relative turns a path under the results folder into one from this page.
func (p *page) relative(path string) string {
	if path == "" {
		return ""
	}
	return strings.Repeat("../", strings.Count(p.path, "/")) + path
}

func (p *page) link(markup, path string) string { return markdown.Link(markup, p.relative(path)) }

func (p *page) claimLink(c claim.Tested) string { return p.link(words(c.Title), claimPath(c)) }

// figure shows the picture at a path if there is one, and if the page has not shown it. The lead is markup.
func (p *page) figure(path, lead string) {
	f, exists := p.pictures[path]
	if !exists || p.shown[path] > 0 {
		return
	}
	p.shown[path] = len(p.shown) + 1
	caption := join(fmt.Sprintf("**Figure %d.**", p.shown[path]), lead, words(f.Caption))
	p.Figure(markdown.Figure{Target: p.relative(path + ".png"), Description: plain(f.Description), Caption: caption})
}

// table shows a table whose rows are in a CSV file, if that is not empty.
func (p *page) table(t table.Table, csv string) { p.grid(markdown.GridOf(t), csv) }

func (p *page) grid(g markdown.Grid, csv string) {
	if len(g.Rows) > 0 {
		p.tablesShown++
		g.Caption, g.CSV = join(fmt.Sprintf("**Table %d.**", p.tablesShown), g.Caption), p.relative(csv)
		p.Grid(g)
	}
}

// declaredTables shows the tables that the config declares under a path.
func (p *page) declaredTables(path string) {
	for i, t := range p.tables[path] {
		p.table(t, csvPath(path, i))
	}
}

// paragraph adds the sentences that are not empty as one paragraph, if there are any.
func (p *page) paragraph(sentences ...string) {
	if text := join(sentences...); text != "" {
		p.Paragraph("%s", text)
	}
}

func join(sentences ...string) string {
	return strings.Join(where(sentences, func(s string) bool { return s != "" }), " ")
}

// labelled returns a text after a bold label, or nothing for no text.
func labelled(label, markup string) string {
	if markup == "" {
		return ""
	}
	return "**" + label + ".** " + markup
}

var marks = map[claim.Verdict]string{claim.Supported: "✓", claim.Refuted: "✗", claim.Inconclusive: "?"}

func badge(v claim.Verdict) string { return fmt.Sprintf("**%s %s**", marks[v], v) }

func verdict(c claim.Tested) string {
	if !tested(c) {
		return "not tested"
	}
	return badge(c.Verdict)
}

// prose returns a text that the program wrote as markup, with its numbers typeset.
func prose(s string) string { return markdown.Text(notation.Typeset(s)) }

// words returns as markup a text that a person wrote, which may hold formulas.
func words(s string) string { return markdown.Rich(s) }

// plain returns such a text in plain Unicode.
func plain(s string) string { return tex.Plain(s) }

func capital(s string) string {
	if s == "" {
		return ""
	}
	return strings.ToUpper(s[:1]) + s[1:]
}

func code(name string) string { return "`" + name + "`" }

// codes lists names, which are safe in a code span.
func codes(names []string) string {
	spans := make([]string, len(names))
	for i, name := range names {
		spans[i] = code(name)
	}
	return exhibit.List(spans)
}
