package report

import (
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/report/internal/markdown"
)

// A severity words a kind of failure, after a count.
type severity struct {
	kind      claim.Severity
	one, many string
}

// severities are in the order of the findings.
var severities = []severity{
	{claim.Conclusion, "changes a conclusion", "change a conclusion"},
	{claim.Hypothesis, "lacks a hypothesis", "lack a hypothesis"},
	{claim.Slip, "is a slip in a proof", "are slips in a proof"},
	{claim.Misprint, "is a misprint", "are misprints"},
	{claim.Reading, "is a matter of reading", "are a matter of reading"},
}

func gravity(c claim.Tested) int {
	return slices.IndexFunc(severities, func(s severity) bool { return s.kind == c.Failure.Kind })
}

// writeFindings gives each statement of a paper that fails, the gravest first, and then whatever
// else is not plainly supported. The config's own claims are all given.
func (p *page) writeFindings() {
	if p.parts == nil {
		return
	}
	p.Heading(2, "findings", "Findings")
	start := len(p.Blocks)
	for _, part := range where(p.parts, part.isPaper) {
		refuted := where(part.tested, claim.Tested.CountsAgainstPaper)
		slices.SortStableFunc(refuted, func(a, b claim.Tested) int { return gravity(a) - gravity(b) })
		amended := where(part.tested, func(c claim.Tested) bool { return c.Assumes != "" && c.Verdict == claim.Supported })
		if refuted == nil && amended == nil {
			continue
		}
		p.Heading(3, "findings-"+part.id, "In "+part.Short)
		p.paragraph(part.Caveat)
		for _, c := range refuted {
			p.writeRefutation(c)
		}
		for _, c := range amended {
			p.Paragraph("%s**%s** is %s, but with a hypothesis that we had to add. %s", p.anchor(c), p.claimLink(c), badge(c.Verdict), words(c.Assumes))
		}
	}

	others := where(p.Claims, func(c claim.Tested) bool {
		placed := slices.ContainsFunc(p.Article.Sections, func(s exhibit.Section) bool { return slices.Contains(s.Claims, c.ID) })
		return tested(c) && !c.CountsAgainstPaper() && !placed && (c.Own || c.Verdict != claim.Supported)
	})
	if others != nil && len(p.Blocks) > start {
		p.Heading(3, "findings-other", "Other statements")
	}
	for _, c := range others {
		p.writeStatement(c)
	}
	if len(p.Blocks) == start {
		if n := len(where(p.Claims, tested)); n > 0 {
			p.Paragraph("Nothing fails: the [scorecard](#scorecard) has the %s that we tested.", exhibit.Count(n, "statement"))
		} else {
			p.paragraph("No experiment that is up to date lists a claim.")
		}
	}
}

// writeRefutation says what is wrong, how we know, and how much it matters.
func (p *page) writeRefutation(c claim.Tested) {
	p.Paragraph("#### %s%s", p.anchor(c), words(c.Title))
	p.Paragraph("> %s", paragraphText(c.Statement))
	if c.Formula != "" {
		p.Code("math", c.Formula)
	}
	p.paragraph(paragraphText(c.Remark))
	p.List(where([]string{
		labelled("Witness", join(prose(c.Witness), "("+p.link("All the evidence", claimPath(c))+")")), p.severity(c), p.correction(c),
	}, func(item string) bool { return item != "" }))
	if c.Failure.Kind == claim.Conclusion || c.Failure.Kind == claim.Hypothesis {
		p.figure("figures/"+claimFile(c), "")
	}
}

func (p *page) severity(c claim.Tested) string {
	if c.Failure.Kind == "" {
		return labelled("What it means", words(c.Failure.Meaning))
	}
	return "**It " + severities[gravity(c)].one + ".** " + words(c.Failure.Meaning)
}

func (p *page) correction(c claim.Tested) string {
	text := words(c.Failure.Correction)
	if corrected, listed := p.claims[c.Failure.Corrected]; listed && tested(corrected) {
		text = join(text, p.link("We tested that", claimPath(corrected))+": "+badge(corrected.Verdict)+".")
	}
	return labelled("Correction", text)
}

// writeStatement gives a claim in one paragraph, and its figure if it is the config's own.
func (p *page) writeStatement(c claim.Tested) {
	statement, evidence := words(c.Statement), ""
	if c.Title == c.Statement {
		statement = ""
	}
	if c.Own || c.Verdict == claim.Inconclusive {
		evidence = prose(c.Evidence)
	} else if c.Verdict == claim.Refuted {
		evidence = prose(c.Witness)
	}
	ours := ""
	if c.Verdict == claim.Refuted && p.partOf(c).isPaper() {
		ours = "This statement is ours, so its failure is no error of the authors."
	}
	p.paragraph(p.anchor(c)+"**"+p.link(words(exhibit.Sentence(c.Title)), claimPath(c))+"**", statement, "Verdict: "+verdict(c)+".", evidence, ours)
	if c.Own {
		p.figure("figures/"+claimFile(c), "")
	}
}

// paragraphText is words for the start of a block, where a text must not turn into a list or a heading.
func paragraphText(s string) string { return markdown.Opening(words(s)) }
