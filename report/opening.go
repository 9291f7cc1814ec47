package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/report/internal/markdown"
)

var (
	verdicts = []claim.Verdict{claim.Supported, claim.Refuted, claim.Inconclusive}
	marks    = map[claim.Verdict]string{claim.Supported: "✓", claim.Refuted: "✗", claim.Inconclusive: "?"}

	// kinds are the groups in which the findings count claims.
	kinds = []struct {
		noun    string
		sources []claim.Source
	}{
		{"original statement", []claim.Source{claim.Printed, claim.Proof}},
		{"corrected statement", []claim.Source{claim.Corrected}},
		{"reconstructed statement", []claim.Source{claim.Reconstructed}},
		{"follow-up statement", []claim.Source{claim.FollowUp}},
		{"conjecture", []claim.Source{claim.Conjecture}},
	}
)

func badge(v claim.Verdict) string { return fmt.Sprintf("**%s %s**", marks[v], v) }

func claimLink(c claim.Tested) string { return markdown.Link(prose(c.Title), "#"+c.ID) }

// severity says, after a space, how much a refutation matters or that a statement needed a further hypothesis.
func severity(c claim.Tested) string {
	switch {
	case c.Verdict == claim.Refuted && c.Failure.Kind != "":
		return fmt.Sprintf(" (%s)", c.Failure.Kind)
	case c.Verdict == claim.Supported && c.Assumes != "":
		return fmt.Sprintf(" (given a %s)", claim.Hypothesis)
	}
	return ""
}

func (w *writer) writeFindings() {
	w.Heading(2, "findings", "Findings")
	if w.parts == nil {
		w.Paragraph("No experiment lists a claim, so there are results but no verdicts.")
	}
	for _, p := range w.parts {
		var sentences, against []string
		for _, kind := range kinds {
			of := slices.DeleteFunc(slices.Clone(p.tested), func(c claim.Tested) bool { return !slices.Contains(kind.sources, c.Source) })
			if len(of) > 0 {
				sentences = append(sentences, tally(of, kind.noun))
			}
		}
		if untested := len(p.Claims) - len(p.tested); untested > 0 {
			sentences = append(sentences, fmt.Sprintf("These experiments leave %s untested.", exhibit.Count(untested, "statement")))
		}
		for _, c := range p.tested {
			if c.CountsAgainstPaper() {
				against = append(against, claimLink(c)+severity(c))
			}
		}
		if against != nil {
			sentences = append(sentences, fmt.Sprintf("Refuted as worded in %s:", markdown.Inline(p.Short)))
		}
		w.Paragraph("**%s.** %s", markdown.Link(markdown.Inline(p.Title), "#"+p.id), strings.Join(sentences, " "))
		w.List(against)
	}
	w.writeBasis()
}

// tally counts some claims' verdicts in a sentence.
func tally(claims []claim.Tested, noun string) string {
	var counts []string
	for _, v := range verdicts {
		n := len(slices.DeleteFunc(slices.Clone(claims), func(c claim.Tested) bool { return c.Verdict != v }))
		switch {
		case n == len(claims) && n == 1:
			return fmt.Sprintf("The one %s is %s.", noun, v)
		case n == len(claims) && n == 2:
			return fmt.Sprintf("Both %ss are %s.", noun, v)
		case n == len(claims):
			return fmt.Sprintf("All %d %ss are %s.", n, noun, v)
		case n == 1:
			counts = append(counts, fmt.Sprintf("1 is %s", v))
		case n > 1:
			counts = append(counts, fmt.Sprintf("%d are %s", n, v))
		}
	}
	return fmt.Sprintf("Of %s, %s.", exhibit.Count(len(claims), noun), exhibit.List(counts))
}

// writeBasis says what the findings rest on, and what is missing from it.
func (w *writer) writeBasis() {
	var cells int
	for _, e := range w.Experiments {
		cells += len(e.Cells)
	}
	w.Paragraph("This rests on [%s](#experiments) with %s, run %s.%s",
		exhibit.Count(len(w.Experiments), "experiment"), exhibit.Count(cells, "cell"), w.effortPhrase(), w.agreementSentence())
	if len(w.Outdated) > 0 {
		w.Paragraph("**Not up to date, and so left out of the report and its verdicts:** %s. To bring them in:", codes(w.Outdated))
		w.Code("sh", w.command(w.Effort, "report"))
	}
}

// effortPhrase stands out unless every experiment ran as its file says.
func (w *writer) effortPhrase() string {
	at := func(effort float64) string { return "at effort " + prose(exhibit.Number(effort).Text) }
	if w.Effort == 1 && len(w.Efforts) == 0 {
		return at(1)
	}
	phrase := "**" + at(w.Effort) + "** (a factor on `samples`)"
	efforts, groups := w.byEffort(slices.Sorted(maps.Keys(w.Efforts)))
	for _, effort := range efforts {
		which := exhibit.Count(len(groups[effort]), "experiment")
		if len(groups[effort]) <= 3 {
			which = codes(groups[effort])
		}
		phrase += fmt.Sprintf(", but %s **%s**", which, at(effort))
	}
	return phrase
}

func (w *writer) writeScorecard() {
	if w.parts == nil {
		return
	}
	w.Heading(2, "scorecard", "Scorecard")
	var rows [][]string
	for _, p := range w.parts {
		rows = append(rows, []string{"**" + markdown.Inline(p.Title) + "**", "", "", ""})
		for _, c := range p.tested {
			rows = append(rows, []string{claimLink(c), code(c.ID), string(c.Source), badge(c.Verdict) + severity(c)})
		}
	}
	w.Grid([]string{"statement", "id", "source", "verdict"}, nil, rows)
}

func (w *writer) writeGuide() {
	w.Heading(2, "guide", "How to read this report")
	w.Paragraph("Where it can, a number comes by two routes: a **simulation**, given as estimate ± standard error, " +
		"and an **exact** value by deterministic quadrature. In tables, z is the first less the second, in standard errors. " +
		"A dash stands for a value that does not exist or is not valid, and a note gives the reason.")
	w.Paragraph("The commands below write to %s. If this report is in another folder, add %s with its name.", code("results"), code("-o"))
	if w.parts == nil {
		return
	}
	w.Paragraph("Each verdict is computed from those numbers:")
	w.List([]string{
		badge(claim.Supported) + ": the evidence agrees, and is precise enough that the stated deviation would have shown. " +
			"A simulation proves no theorem: this speaks only for the parameters that were run.",
		badge(claim.Refuted) + ": a witness meets the hypotheses and contradicts the statement, by every route that it has: " +
			"5 standard errors or more, and far beyond the quadrature error.",
		badge(claim.Inconclusive) + ": there are too few samples, a value is missing, the routes disagree, or no cell meets the hypotheses.",
	})
	w.Paragraph("The *source* of a statement says whose it is. " +
		"The original ones are *printed* in the paper, or a step of a *proof* there: only these can count against it. " +
		"A *corrected* one is our amendment. A *reconstructed* one is our derivation of what the source lacks, " +
		"and its failure is no error of the authors. A *follow-up* goes beyond the paper.")
}
