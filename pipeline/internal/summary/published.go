package summary

import (
	"fmt"
	"io"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
)

// PublishedPath returns the file of the verdicts on an experiment's printed numbers.
func PublishedPath(experiment string) string { return "published/" + experiment + ".csv" }

// Published returns one row for each printed number. That keeps the digits with which it was printed.
func Published(e *study.Experiment) Table {
	t := Table{Header: header(e, "quantity", "published", "value", "error", "verdict")}
	for _, c := range e.Checked() {
		printed := c.Text
		if c.Unit == 0 { // a fraction
			printed = number(c.Value)
		}
		keys := settings(e.Values(*c.Cell))
		t.Rows = append(t.Rows, append(keys, c.Quantity, printed, number(c.Ours), number(c.Error), string(c.Verdict)))
	}
	return t
}

// CountVerdicts counts the verdicts on printed numbers: "33 agree, 2 off in the last digit".
func CountVerdicts(checked []study.Checked) string {
	tally := map[study.Agreement]int{}
	for _, c := range checked {
		tally[c.Verdict]++
	}
	var counts []string
	for _, kind := range []struct {
		verdict   study.Agreement
		one, many string
	}{
		{study.Agrees, "agrees", "agree"}, {study.LastDigit, "is off in the last digit", "are off in the last digit"},
		{study.Differs, "differs", "differ"}, {study.Undecided, "is inconclusive", "are inconclusive"},
	} {
		switch n := tally[kind.verdict]; {
		case n == 1:
			counts = append(counts, "1 "+kind.one)
		case n > 1:
			counts = append(counts, fmt.Sprint(n, " ", kind.many))
		}
	}
	return fmt.Sprintf("of %s, %s", exhibit.Count(len(checked), "printed number"), strings.Join(counts, ", "))
}

// WriteCheckedText prints the verdicts on an experiment's printed numbers for a reader.
func WriteCheckedText(w io.Writer, e *study.Experiment) error {
	rows := [][]string{header(e, "quantity", "published", "value", "allowed", "verdict", "note")}
	for _, c := range e.Checked() {
		ours := exhibit.Digits(c.Ours, supported(study.Row{Exact: c.Ours, ExactError: c.Error}))
		if c.Simulated {
			ours = exhibit.Estimate(c.Ours, c.Error)
		}
		rows = append(rows,
			append(shortSettings(e.Values(*c.Cell)), c.Quantity, c.Text, ours.Text,
				exhibit.Digits(c.Tolerance, 2).Text, string(c.Verdict), c.Note))
	}
	return writeColumns(w, rows, len(e.Columns()))
}

// WriteCheckedJSON prints an array with an object for each row of Published, with the line and any note.
func WriteCheckedJSON(w io.Writer, e *study.Experiment) error {
	var rows [][]any
	for _, c := range e.Checked() {
		keys := jsonSettings(e.Values(*c.Cell))
		rows = append(rows, append(keys, c.Quantity, c.Value, c.Ours, c.Error, c.Verdict, c.Line, c.Note))
	}
	return writeObjects(w, header(e, "quantity", "published", "value", "error", "verdict", "line", "note"), rows)
}
