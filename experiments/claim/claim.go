// Package claim describes a statement that can be tested on cells, and the rules of a verdict.
package claim

import (
	"context"
	"fmt"
	"slices"

	"esrepro/experiments/agreement"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
)

// A Part is a paper, or the questions that follow the papers: one part of the report.
type Part struct {
	Title  string
	Short  string // as in a sentence: "the ES paper"
	Intro  string // Markdown: the source, the setting and the notation, but no result
	Claims []*Claim
}

// A Claim is a statement with its test. Its texts are plain Unicode and hold no result.
type Claim struct {
	ID        string
	Source    Source
	Title     string // "Lemma 3: a covariance is a change of angle"
	Statement string
	Formula   string // TeX for one displayed formula, without delimiters; may be empty

	Studies    []string // those whose experiments may list the claim
	Hypotheses string   // which cells count
	Statistic  string   // what is compared
	Tolerance  string   // what deviation would show

	// Check judges the cells of the experiments that list the claim. It simulates nothing, and
	// is not cached, so it leaves any long computation to a study.
	Check func(cells []study.Cell) Finding
}

// Source says whose statement a claim is.
type Source string

// The sources.
const (
	Printed       Source = "printed"
	Proof         Source = "proof"
	Corrected     Source = "corrected"
	Reconstructed Source = "reconstructed"
	FollowUp      Source = "follow-up"
)

// Verdict is the outcome of a check.
type Verdict string

// The verdicts.
const (
	Supported    Verdict = "supported"
	Refuted      Verdict = "refuted"
	Inconclusive Verdict = "inconclusive"
)

// A Finding is a verdict with what it rests on.
type Finding struct {
	Verdict  Verdict
	Evidence string // a sentence or two, with the deciding numbers
	Tables   []exhibit.Table
	Figure   *exhibit.Figure // nil if the figure of the first experiment makes the point
}

// Undecided returns an inconclusive finding.
func Undecided(format string, args ...any) Finding {
	return Finding{Verdict: Inconclusive, Evidence: fmt.Sprintf(format, args...)}
}

// A Tested claim has been checked on some experiments.
type Tested struct {
	*Claim
	Finding
	Experiments []string
}

// Data is what claims are tested on.
type Data struct {
	Experiments []*study.Experiment // with their results
	Routes      agreement.Result    // of those experiments
	Calculator  study.Calculator    // for the further cells that a claim's formulas name
}

// Test checks the claim on those of the experiments that list it.
func (c *Claim) Test(_ context.Context, data Data) (Tested, error) {
	t := Tested{Claim: c, Finding: Undecided("No experiment that is up to date lists this claim.")}
	var cells []study.Cell
	for _, e := range data.Experiments {
		if slices.Contains(e.Claims, c.ID) {
			t.Experiments = append(t.Experiments, e.Name)
			cells = append(cells, e.Cells...)
		}
	}
	if cells != nil {
		if t.Finding = c.Check(cells); t.Evidence == noCell {
			t.Evidence += " They are: " + c.Hypotheses
		}
	}
	for i := range cells {
		if d, doubted := data.Routes.Doubt(&cells[i]); doubted {
			t.Verdict, t.Evidence = Inconclusive, fmt.Sprintf("Our two routes disagree on cells that this rests on: %v.", d)
			break
		}
	}
	return t, nil
}

// CountsAgainstPaper reports whether something that the authors wrote was refuted.
func (t Tested) CountsAgainstPaper() bool {
	return t.Verdict == Refuted && (t.Source == Printed || t.Source == Proof)
}
