package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/report/internal/markdown"
	"esrepro/report/internal/sheet"
	"esrepro/report/internal/table"
)

var agreements = []study.Agreement{study.Agrees, study.LastDigit, study.Differs, study.Undecided}

func source(e *study.Experiment) string { return cmp.Or(e.Published.Source, title(e)) }

// writePublished counts the verdicts on some experiments' printed numbers, and lists those that do not agree.
func (p *page) writePublished(experiments []*study.Experiment) {
	counts := markdown.Grid{
		Caption: "The printed numbers, against ours. One *agrees* if it is within half a unit of its last digit, beyond our " +
			"error and the sampling error of the authors' simulation, if they made one. *Last digit* is within one unit more.",
		Header: []string{"Source"}, Right: []bool{false}, Stub: 1,
	}
	checked, exceptions := make([][]study.Checked, len(experiments)), exhibit.Table{
		Caption: "The printed numbers that do not agree.", Header: append([]string{"source"}, checkedHeader...), Stub: 3,
	}
	for i, e := range experiments {
		checked[i] = e.Checked()
		counts.Rows = append(counts.Rows, []string{p.link(markdown.Inline(source(e)), experimentPath(e.Name))})
		for _, c := range where(checked[i], func(c study.Checked) bool { return c.Verdict != study.Agrees }) {
			exceptions.Rows = append(exceptions.Rows, append([]exhibit.Entry{exhibit.Text(source(e))}, checkedRow(e, c)...))
		}
	}
	for _, v := range agreements {
		has := func(c study.Checked) bool { return c.Verdict == v }
		if v == study.Undecided && !slices.ContainsFunc(slices.Concat(checked...), has) {
			continue
		}
		counts.Header, counts.Right = append(counts.Header, capital(string(v))), append(counts.Right, true)
		for i := range experiments {
			counts.Rows[i] = append(counts.Rows[i], strconv.Itoa(len(where(checked[i], has))))
		}
	}
	p.grid(counts, "")
	p.table(table.From(exceptions, claimRows), "")
}

var checkedHeader = []string{"cell", "number", "printed", "ours", "verdict"}

// checkedRow gives our value to two more digits than the printed one has.
func checkedRow(e *study.Experiment, c study.Checked) []exhibit.Entry {
	const more = 2
	ours := exhibit.Estimate(c.Ours, c.Error)
	if !c.Simulated && model.Exists(c.Ours) {
		ours = exhibit.Format{Digits: more + digitsOf(c)}.Round(c.Ours, model.None)
	}
	verdict := string(c.Verdict)
	if c.Note != "" {
		verdict += ": " + c.Note
	}
	return []exhibit.Entry{
		exhibit.Text(cellName(e, c.Cell)), exhibit.Text(sheet.Symbol(e.Quantity(c.Quantity), c.Quantity)), {Text: c.Text, Numeric: true}, ours, exhibit.Text(verdict),
	}
}

// digitsOf returns the significant digits of a printed number.
func digitsOf(c study.Checked) int { return len(fmt.Sprintf("%.0f", max(c.Value, -c.Value)/c.Unit)) }

// checkedTable lists an experiment's printed numbers.
func checkedTable(e *study.Experiment) table.Table {
	t := exhibit.Table{Caption: "The numbers printed in " + exhibit.Sentence(source(e)), Header: checkedHeader, Stub: 2}
	for _, c := range e.Checked() {
		t.Rows = append(t.Rows, checkedRow(e, c))
	}
	return table.From(t, pageRows)
}

// cellName names a cell by its swept keys, or else by the fixed ones.
func cellName(e *study.Experiment, c *study.Cell) string {
	if len(e.Swept) == 0 {
		return study.Label(e.Fixed)
	}
	return c.Label()
}
