package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/report/internal/markdown"
)

func (w *writer) title() string { return cmp.Or(strings.TrimSpace(w.Article.Title), "Report") }

// article is report.md. It is laid out as a replication is published.
func (w *writer) article() *page {
	p := w.newPage(articlePath)
	p.Heading(1, "top", w.title())
	p.writeDisagreements()
	p.writeSummary()
	p.writeSetting()
	p.writeFindings()
	p.writeSections(false)
	p.writeRemainder()
	p.writeScorecard()
	p.writeSections(true)
	p.writeChecking()
	return p
}

// writeSummary is the first screen: what was tested, and with what outcome.
func (p *page) writeSummary() {
	papers := where(p.parts, part.isPaper)
	lead := "This report was computed by esrepro, a program that runs experiments by simulation and by exact methods."
	if papers != nil {
		lead = fmt.Sprintf("We test the statements of %s, by simulation and by exact computation. "+
			"The program esrepro computed every number and verdict below.", exhibit.Count(len(papers), "paper"))
	}
	p.paragraph(lead)
	var items []string
	var ours []claim.Tested
	for _, part := range p.parts {
		name := part.Citation
		if !part.isPaper() {
			name = "*" + markdown.Inline(part.Title) + ".*"
		}
		items = append(items, join(name, p.outcome(where(part.tested, func(c claim.Tested) bool { return !part.isPaper() || isAuthors(c) }))))
		if part.isPaper() {
			ours = append(ours, where(part.tested, func(c claim.Tested) bool { return !isAuthors(c) })...)
		}
	}
	if outcome := p.outcome(ours); outcome != "" {
		items = append(items, "*Our own corrections and questions.* "+outcome)
	}
	p.List(items)
	if len(p.Outdated) > 0 {
		p.Paragraph("**Not up to date, and so left out of the report and its verdicts:** %s. To bring them in:", codes(p.Outdated))
		p.Code("sh", p.command(p.Effort, "report"))
	}
}

// outcome counts the verdicts on some claims, and names those whose failure changes a paper's conclusion.
func (p *page) outcome(claims []claim.Tested) string {
	if claims = where(claims, tested); claims == nil {
		return ""
	}
	var counts []string
	for _, v := range []claim.Verdict{claim.Supported, claim.Refuted, claim.Inconclusive} {
		if n := len(where(claims, func(c claim.Tested) bool { return c.Verdict == v })); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, v))
		}
	}
	text := fmt.Sprintf("**%s tested: %s.**", exhibit.Count(len(claims), "statement"), exhibit.List(counts))
	var kinds []string
	for _, s := range severities {
		failed := where(claims, func(c claim.Tested) bool { return c.CountsAgainstPaper() && c.Failure.Kind == s.kind })
		if failed == nil {
			continue
		}
		kind := fmt.Sprintf("%d %s", len(failed), map[bool]string{true: s.one, false: s.many}[len(failed) == 1])
		if s.kind == claim.Conclusion {
			var links []string
			for _, c := range failed {
				links = append(links, markdown.Link(words(c.Title), "#"+c.ID))
			}
			kind += " (" + strings.Join(links, "; ") + ")"
		}
		kinds = append(kinds, kind)
	}
	if kinds != nil {
		text += fmt.Sprintf(" Of those [refuted](#findings), %s.", exhibit.List(kinds))
	}
	return text
}

func isAuthors(c claim.Tested) bool { return c.Source == claim.Printed || c.Source == claim.Proof }

// writeSetting introduces the papers, and says what the findings rest on.
func (p *page) writeSetting() {
	papers := where(p.parts, part.isPaper)
	heading := "What was done"
	if papers != nil {
		heading = map[bool]string{true: "The paper", false: "The papers"}[len(papers) == 1] + ", and what was done"
	}
	p.Heading(2, "setting", heading)
	for _, paper := range papers {
		p.Heading(3, paper.id, paper.Title)
		p.paragraph(strings.TrimSpace(paper.Intro))
	}
	if papers != nil {
		p.Heading(3, "method", "Method")
	}
	var cells int
	for _, e := range p.Experiments {
		cells += len(e.Cells)
	}
	p.Paragraph("We ran [%s](#checking) with %s%s. A *cell* is one setting of an experiment's parameters. "+
		"Where it can, a number comes by two routes: a seeded *simulation*, given as estimate ± standard error, "+
		"and an *exact* value, which is computed without random numbers and has a small numerical error of its own.%s",
		exhibit.Count(len(p.Experiments), "experiment"), exhibit.Count(cells, "cell"), p.effortPhrase(), p.agreementSentence())
	if p.parts != nil {
		p.Paragraph("A statement is %s if a *witness*, a cell that meets its hypotheses, contradicts it by every route that "+
			"the cell has: by at least 5 standard errors, or more among many comparisons, and far beyond the numerical error. It is %s if all such cells agree with "+
			"it, precisely enough that a stated deviation would have shown. Otherwise it is %s. No computation proves a theorem, "+
			"so support speaks only for the cells that were run.", badge(claim.Refuted), badge(claim.Supported), badge(claim.Inconclusive))
	}
}

// effortPhrase is empty if every experiment ran as its file says.
func (w *writer) effortPhrase() string {
	if w.Effort == 1 && len(w.Efforts) == 0 {
		return ""
	}
	at := func(effort float64) string { return "**at effort " + prose(exhibit.Number(effort).Text) + "**" }
	phrase := ", " + at(w.Effort) + " (a factor on the number of samples)"
	efforts, groups := w.byEffort(slices.Sorted(maps.Keys(w.Efforts)))
	for _, effort := range efforts {
		which := exhibit.Count(len(groups[effort]), "experiment")
		if len(groups[effort]) <= 3 {
			which = codes(groups[effort])
		}
		phrase += fmt.Sprintf(", but %s %s", which, at(effort))
	}
	return phrase
}

func (p *page) writeScorecard() {
	if p.parts == nil {
		return
	}
	p.Heading(2, "scorecard", "Scorecard")
	p.paragraph("Each statement leads to a page with its whole evidence.")
	for _, part := range p.parts {
		g := markdown.Grid{Caption: markdown.Inline(exhibit.Sentence(part.Title)), Header: []string{"Statement", "Verdict"}, Stub: 1}
		if part.isPaper() {
			g.Header = append(g.Header, "Source")
			g.Caption += " Only a statement of the paper or of one of its proofs can count against it."
		}
		for _, c := range part.tested {
			row := []string{p.anchor(c) + p.claimLink(c), verdict(c)}
			if c.CountsAgainstPaper() && c.Failure.Kind != "" {
				row[1] += ": " + string(c.Failure.Kind)
			} else if c.Assumes != "" && tested(c) {
				row[1] += ", with an added hypothesis"
			}
			if part.isPaper() {
				row = append(row, sources[c.Source].short)
			}
			g.Rows = append(g.Rows, row)
		}
		p.grid(g, "")
	}
}

// anchor returns the place that report.md#ID leads to, the first time that the article states a claim.
func (p *page) anchor(c claim.Tested) string {
	if p.anchoredClaim[c.ID] {
		return ""
	}
	p.anchoredClaim[c.ID] = true
	return markdown.Anchor(c.ID)
}

func (p *page) writeChecking() {
	p.Heading(2, "checking", "How to check this")
	p.Paragraph("These commands rebuild the report, say where a result comes from, and recompute every number without the cache. "+
		"They use the folder %s; for another, add %s and its name.", code("results"), code("-o"))
	lines := []string{p.command(p.Effort, "report")}
	if len(p.Claims) > 0 {
		lines = append(lines, p.command(p.Effort, "explain", p.Claims[0].ID))
	} else if len(p.Experiments) > 0 {
		lines = append(lines, p.command(p.Effort, "explain", p.Experiments[0].Name))
	}
	p.Code("sh", strings.Join(append(lines, p.command(1, "verify")), "\n"))

	files := []string{fmt.Sprintf("In that folder, %s has each experiment's numbers as CSV, and %s the points of any curves.", code("summary/"), code("curves/"))}
	if len(p.Claims) > 0 {
		files = append(files, fmt.Sprintf("%s has the verdicts, and %s every comparison behind them.", p.link(code("claims.csv"), "claims.csv"), code("claims/")))
	}
	p.paragraph(files...)
	p.Only(markdown.Web, func() {
		p.Paragraph("This page holds the numbers too: %s by its keys.", markdown.Link("look up a value", "#numbers"))
	})
	var links []string
	for _, e := range p.Experiments {
		links = append(links, p.link(markdown.Inline(e.Name), experimentPath(e.Name)))
	}
	if links != nil {
		p.Paragraph("Each experiment has a page, under the name that commands take: %s.", strings.Join(links, ", "))
	}
}
