// Package claim describes statements that can be tested on cells, and computes their verdicts.
//
// A claim is data: its hypotheses and its tests are formulas, which the pipeline reads from TOML.
// What a formula cannot say becomes a quantity or a fact of the study.
package claim

import (
	"esrepro/experiments/exhibit"
	"esrepro/experiments/formula"
	"esrepro/experiments/study"
)

// A Part is a paper, or the questions that follow the papers: one part of the report.
type Part struct {
	// TOML holds a [part] table and [[claim]] tables, from which the pipeline fills in the other fields.
	TOML string

	Title    string
	Short    string // as in a sentence: "the ES paper"
	Citation string // Markdown
	Intro    string // Markdown: the setting and the notation, but no result
	Caveat   string // Markdown: what a reader must know before blaming the authors
	Claims   []*Claim
}

// A Claim is a statement with its tests. Its texts are plain Unicode and hold no result.
type Claim struct {
	ID        string
	Source    Source
	Title     string // "Lemma 3: a covariance is a change of angle"
	Place     string // in the paper: "Section 4, Lemma 3"
	Statement string
	Formula   string // TeX for one displayed formula, without delimiters; may be empty
	Remark    string // how we read the statement, and who published it first
	Assumes   string // a hypothesis that the statement lacks, and that we had to add
	Failure   Failure

	Studies    []string        // those whose experiments may list the claim; nil for any
	Where      []*formula.Node // the hypotheses
	Hypotheses string          // the same in words
	Derived    []study.Derived
	Tests      []Test
	Statistic  string // what the tests compare, in words

	Exhibits exhibit.Declared

	Own  bool   // it stands in the config, and not in a part
	TOML string // the text of a part's claim, as a user would write it
}

// Source says whose statement a claim is.
type Source string

// The sources.
const (
	Printed    Source = "printed"
	Proof      Source = "proof"
	Corrected  Source = "corrected"
	FollowUp   Source = "follow-up"
	Conjecture Source = "conjecture"
)

// A Failure says how much it matters that a statement fails as it stands. It is a reading of the paper,
// and no result: show it only beside the verdict Refuted.
type Failure struct {
	Kind       Severity
	Meaning    string // a sentence or two
	Correction string // what holds instead
	Corrected  string // the id of the claim that tests the correction
}

// Severity is a kind of Failure.
type Severity string

// The severities, from the gravest.
const (
	Conclusion Severity = "changes a conclusion"
	Hypothesis Severity = "missing hypothesis"
	Slip       Severity = "slip in a proof"
	Misprint   Severity = "misprint"
	Reading    Severity = "a matter of reading"
)

// Verdict is the outcome of a claim's tests.
type Verdict string

// The verdicts.
const (
	Supported    Verdict = "supported"
	Refuted      Verdict = "refuted"
	Inconclusive Verdict = "inconclusive"
)

// Data is what claims are tested on.
type Data struct {
	Experiments []*study.Experiment // with their results
	Calculator  study.Calculator    // for the further cells that a claim's formulas name
}

// A Finding is a verdict with what it rests on.
type Finding struct {
	Verdict  Verdict
	Witness  string // the deciding comparison in a sentence; empty if there is none
	Evidence string // that sentence, the counts, and what was left out

	Comparisons []Comparison // all of them, the deciding one first
	Values      []Value      // the claim's derived numbers, and those that Witness quotes
}

// A Tested claim has been checked on some experiments.
type Tested struct {
	*Claim
	Finding
	Experiments []string
	// Exhibits are copies of those, with the claim's derived numbers.
	Exhibits []*study.Experiment

	met     []study.Cell        // that meet the hypotheses
	further []*study.Experiment // the other cells that its formulas have read
}

// CountsAgainstPaper reports whether something that the authors wrote was refuted.
func (t Tested) CountsAgainstPaper() bool {
	return t.Verdict == Refuted && (t.Source == Printed || t.Source == Proof)
}
