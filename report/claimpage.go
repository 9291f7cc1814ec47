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

// sources say whose a statement is, in the scorecard and on its page.
var sources = map[claim.Source]struct{ short, long string }{
	claim.Printed:    {"the paper", "The paper states this; the words are ours."},
	claim.Proof:      {"a proof", "This is a step of a proof in the paper; the words are ours."},
	claim.Corrected:  {"our correction", "This is our correction, not the authors' statement."},
	claim.FollowUp:   {"our question", "This is a follow-up question, not the authors' statement."},
	claim.Conjecture: {"our conjecture", ""},
}

// claimPage is claims/ID.md: the whole evidence on one claim.
func (w *writer) claimPage(c claim.Tested) *page {
	p, part := w.newPage(claimPath(c)), w.partOf(c)
	p.paragraph(p.link("Back to the report", articlePath+"#"+c.ID))
	p.Heading(1, "", c.Title)
	p.Paragraph("> %s", paragraphText(c.Statement))
	if c.Formula != "" {
		p.Code("math", c.Formula)
	}
	var origin string
	if part.isPaper() {
		origin = join(words(exhibit.Sentence(c.Place)), sources[c.Source].long,
			fmt.Sprintf("The report gives %s.", p.link("the setting and the notation of "+markdown.Inline(part.Short), articlePath+"#"+part.id)))
	}
	p.paragraph(origin, paragraphText(c.Remark))

	p.Heading(2, "", "What we found")
	p.paragraph("Verdict: "+verdict(c)+".", prose(c.Evidence))
	if c.Verdict == claim.Refuted {
		p.paragraph(p.severity(c))
		p.paragraph(p.correction(c))
	}
	p.paragraph(labelled("An added hypothesis", words(c.Assumes)))
	p.figure("figures/"+claimFile(c), "")
	p.declaredTables("tables/" + claimFile(c))
	p.table(comparisons(c, claimRows), claimFile(c)+".csv")

	p.writeTests(c)
	if !part.isPaper() && part.Intro != "" {
		p.Heading(2, "", "Setting")
		p.paragraph(strings.TrimSpace(part.Intro))
	}
	p.writeSources(c)
	return p
}

// claimTables returns a claim's declared tables, or else its comparisons.
func (w *writer) claimTables(c claim.Tested, rows int) []table.Table {
	if declared := w.tables["tables/"+claimFile(c)]; declared != nil || len(c.Comparisons) == 0 {
		return declared
	}
	return []table.Table{comparisons(c, rows)}
}

// comparisons typesets the caption too, since the program wrote it.
func comparisons(c claim.Tested, rows int) table.Table {
	t := table.From(c.Table(rows), rows)
	t.Caption = notation.Typeset(t.Caption)
	return t
}

// writeTests says which cells count and what is compared in them, in words where the claim has them.
func (p *page) writeTests(c claim.Tested) {
	p.Heading(2, "", "How we test it")
	hypotheses, statistic := words(c.Hypotheses), words(c.Statistic)
	var conditions, formulas []string
	for _, n := range c.Where {
		conditions = append(conditions, markdown.Inline(n.Pretty(nil)))
	}
	for _, t := range c.Tests {
		formulas = append(formulas, markdown.Inline(t.Formula()))
	}
	switch {
	case hypotheses != "":
	case conditions != nil:
		hypotheses = "Those where " + exhibit.List(conditions) + "."
	default:
		hypotheses = "All of the experiments below."
	}
	if statistic == "" {
		statistic = exhibit.Sentence(strings.Join(formulas, "; "))
	}
	p.List(where([]string{
		labelled("The cells that count", hypotheses), labelled("What is compared", statistic), labelled("Thresholds", thresholds(c.Comparisons)),
	}, func(item string) bool { return item != "" }))
	p.Paragraph("A *cell* is one setting of an experiment's parameters. The report states %s.", p.link("the rules of a verdict", articlePath+"#setting"))
}

// thresholds words those of a claim's comparisons, and says which number has which unless they all have the same.
func thresholds(comparisons []claim.Comparison) string {
	const named = 3 // numbers, since a quantity with an index makes many
	groups := study.GroupBy(comparisons, func(c claim.Comparison) string { return c.Test.Thresholds() })
	var sentences []string
	for _, group := range groups {
		text := prose(group[0].Test.Thresholds())
		if text != "" && len(groups) > 1 {
			var subjects []string
			for _, same := range study.GroupBy(group, func(c claim.Comparison) string { return c.What }) {
				subjects = append(subjects, same[0].What)
			}
			if slices.Sort(subjects); len(subjects) > named {
				subjects = append(subjects[:named-1], "the like")
			}
			text = "For " + prose(exhibit.List(subjects)) + ": " + strings.ToLower(text[:1]) + text[1:]
		}
		sentences = append(sentences, text)
	}
	return join(sentences...)
}

// writeSources links to all that lies behind a claim.
func (p *page) writeSources(c claim.Tested) {
	if !tested(c) {
		return
	}
	p.Heading(2, "", "How to check it")
	var items []string
	for _, name := range c.Experiments {
		e := p.experiments[name]
		items = append(items, p.link(markdown.Inline(title(e)), experimentPath(name))+": "+exhibit.Count(len(e.Cells), "cell"))
	}
	p.Paragraph("%s. The cells are those of:", p.link("Every comparison is in a CSV file", claimFile(c)+".csv"))
	p.List(items)
	p.paragraph("The last command shows the formulas of the test, which you can copy and change.")
	p.writeCommands(c.Experiments, c.ID)
}
