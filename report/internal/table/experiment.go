package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/report/internal/notation"
	"esrepro/report/internal/sheet"
)

const dagger = "† The simulated and the exact value differ by more than 5 standard errors."

// Of returns a table of some of an experiment's results, without the columns that would be empty.
func Of(e *study.Experiment, results []Result) Table {
	t := exhibit.Table{Stub: len(e.Swept) + 1}
	for _, key := range e.Swept {
		t.Header = append(t.Header, cmp.Or(key.Symbol, key.Name))
	}
	t.Header = append(t.Header, "quantity", sheet.RouteName(e.Study, exhibit.Simulated), "exact", "z", "samples", "note")
	varied := slices.ContainsFunc(e.Cells, func(c study.Cell) bool { return c.Samples != e.Cells[0].Samples })

	var notes []string
	numbers := map[string]int{}
	for _, r := range results {
		row := make([]exhibit.Entry, 0, len(t.Header))
		for i, s := range r.Cell.Settings {
			row = append(row, setting(t.Header[i], s))
		}
		exact, samples, note := r.Computed(), exhibit.Entry{}, exhibit.Entry{}
		if word := r.Word(); word != "" {
			exact = exhibit.Entry{Text: word, Numeric: true}
		} else if r.Note != "" {
			if numbers[r.Note] == 0 {
				numbers[r.Note] = len(notes) + 1
				notes = append(notes, fmt.Sprintf("(%d) %s", len(notes)+1, notation.Typeset(r.Note)))
			}
			note.Text = fmt.Sprintf("(%d)", numbers[r.Note])
		}
		if varied {
			samples = exhibit.Entry{Text: strconv.FormatInt(r.Cell.Samples, 10), Numeric: true}
		}
		t.Rows = append(t.Rows, append(row, exhibit.Text(r.Quantity), r.Simulated(), exact, r.Gap(), samples, note))
	}
	if slices.ContainsFunc(results, Result.Disagrees) {
		notes = append(notes, dagger)
	}
	set := From(withoutEmptyColumns(t), len(t.Rows))
	set.Notes = append(notes, set.Notes...)
	return set
}

// setting returns a value as it reads under a header.
func setting(header string, s study.Setting) exhibit.Entry {
	_, numeric := s.Value.(param.Number)
	return exhibit.Entry{Text: exhibit.Shorten(strings.TrimPrefix(s.Label, header+" = "), 100), Numeric: numeric}
}

func withoutEmptyColumns(t exhibit.Table) exhibit.Table {
	for column := len(t.Header) - 1; column >= 0 && len(t.Rows) > 0; column-- {
		if !slices.ContainsFunc(t.Rows, func(row []exhibit.Entry) bool {
			return row[column].Text != "" &&
				row[column].Text != dash.Text
		}) {
			if column < t.Stub {
				t.Stub--
			}
			t.Header = slices.Delete(t.Header, column, column+1)
			for i, row := range t.Rows {
				t.Rows[i] = slices.Delete(row, column, column+1)
			}
		}
	}
	return t
}

// Select returns at most n results: all if they are that few, and otherwise those of the named
// quantities in evenly spaced cells.
func Select(e *study.Experiment, results []Result, names []string, n int) []Result {
	if len(results) <= n {
		return results
	}
	cells, wanted := map[*study.Cell]bool{}, map[string]bool{}
	for _, name := range exhibit.Spread(names, max(n/min(len(e.Cells), 4), 1)) {
		wanted[name] = true
	}
	var all []*study.Cell
	for i := range e.Cells {
		all = append(all, &e.Cells[i])
	}
	for _, c := range exhibit.Spread(all, n/max(len(wanted), 1)) {
		cells[c] = true
	}
	var selected []Result
	for _, r := range results {
		if cells[r.Cell] && (wanted[r.Quantity] || len(names) == 0) {
			selected = append(selected, r)
		}
	}
	return exhibit.Spread(selected, n)
}
