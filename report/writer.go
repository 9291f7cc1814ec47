package report

import (
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/report/internal/markdown"
	"esrepro/report/internal/notation"
	"esrepro/report/internal/table"
)

// Numbers of rows in a table.
const (
	compactRows = 12    // the most of an experiment in the report
	claimRows   = 30    // the most of a claim in the report
	paperRows   = 40    // beyond these, tables/NAME.tex has only the principal quantities
	pageRows    = 3000  // and beyond these, so has tables/NAME.md
	maxRows     = 10000 // the most in any
)

// A writer composes report.md, from which report.html is derived.
type writer struct {
	*Report
	markdown.Document
	parts       []part // those with tested claims
	experiments map[string]*study.Experiment
	results     map[string][]table.Result // by experiment
	captions    map[string]string         // as markup, by the figure's path
	leads       map[string]bool           // the paths of the figures that head some claim
	shown       map[string]int            // the number of each figure shown so far, by path
}

// A part is a claim.Part with its tested claims, in order.
type part struct {
	claim.Part
	id     string
	tested []claim.Tested
}

func newWriter(r *Report) *writer {
	w := &writer{
		Report: r, experiments: map[string]*study.Experiment{}, results: map[string][]table.Result{},
		captions: map[string]string{}, leads: map[string]bool{}, shown: map[string]int{},
	}
	for _, e := range r.Experiments {
		w.experiments[e.Name], w.results[e.Name] = e, table.Results(e)
	}
	for _, f := range r.Figures() {
		w.captions[f.Path] = prose(f.Caption)
	}
	for _, e := range r.Experiments {
		if path := "figures/" + e.Name; e.Title != "" {
			w.captions[path] = markdown.Text(sentence(e.Title)) + " " + w.captions[path]
		}
	}
	for i, p := range r.Parts {
		var tested []claim.Tested
		for _, c := range p.Claims {
			if j := slices.IndexFunc(r.Claims, func(t claim.Tested) bool { return t.ID == c.ID }); j >= 0 {
				tested = append(tested, r.Claims[j])
				w.leads[leadFigure(r.Claims[j])] = true
			}
		}
		if tested != nil {
			w.parts = append(w.parts, part{p, fmt.Sprint("part-", i+1), tested})
		}
	}
	return w
}

func (w *writer) writeReport() {
	w.Heading(1, "top", "Reproduction report")
	w.writeDisagreements()
	w.writeFindings()
	w.writeScorecard()
	w.writeGuide()
	for _, p := range w.parts {
		w.Heading(2, p.id, p.Title)
		for _, text := range []string{p.Citation, p.Intro, p.Caveat} {
			if text != "" {
				w.Paragraph("%s", strings.TrimSpace(text))
			}
		}
		for _, c := range p.tested {
			w.writeClaim(c)
		}
	}
	w.writeUnclaimed()
	w.writeIndex()
}

// writeFigure shows a figure, or refers to it if it has been shown.
func (w *writer) writeFigure(path string) {
	if n := w.shown[path]; n > 0 {
		w.Paragraph("See [Figure %d](#figure-%[1]d).", n)
		return
	}
	n := len(w.shown) + 1
	w.shown[path] = n
	w.Paragraph(`<a id="figure-%d"></a>![Figure %[1]d](%s.png)`, n, path)
	w.Paragraph("**Figure %d.** %s", n, w.captions[path])
}

// writeTable writes a table under its caption.
func writeTable(d *markdown.Document, t table.Table) {
	if t.Caption != "" && len(t.Rows) > 0 {
		d.Paragraph("**Table.** %s", markdown.Inline(t.Caption))
	}
	d.Table(t)
}

// prose returns a text that the program wrote as markup, with its numbers typeset.
func prose(s string) string { return markdown.Text(notation.Typeset(s)) }

// sentence ends a title with a full stop, if it has no mark of its own.
func sentence(title string) string {
	if title = strings.TrimSpace(title); strings.TrimRight(title, ".?!") == title {
		return title + "."
	}
	return title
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
