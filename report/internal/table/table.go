// Package table sets out the results of experiments as tables, whatever the markup.
package table

import (
	"fmt"

	"esrepro/experiments/exhibit"
	"esrepro/report/internal/notation"
)

// A Table is an exhibit.Table with its numbers typeset, and with footnotes.
type Table struct {
	exhibit.Table
	Notes []string
}

// From typesets a table. Of more rows than limit it keeps an even selection, and says so in a note.
func From(t exhibit.Table, limit int) Table {
	var notes []string
	if len(t.Rows) > limit {
		notes = []string{fmt.Sprintf("These are %d evenly spaced rows of %d.", limit, len(t.Rows))}
		t.Rows = exhibit.Spread(t.Rows, limit)
	}
	columns := len(t.Header)
	for _, row := range t.Rows {
		columns = max(columns, len(row))
	}
	set := exhibit.Table{Caption: t.Caption, Header: make([]string, columns)}
	for i, h := range t.Header {
		set.Header[i] = notation.Typeset(h)
	}
	for _, row := range t.Rows {
		entries := make([]exhibit.Entry, columns)
		for i, e := range row {
			entries[i] = exhibit.Entry{Text: notation.Typeset(e.Text), Numeric: e.Numeric}
		}
		set.Rows = append(set.Rows, entries)
	}
	return Table{set, notes}
}

// Numeric reports whether most entries of a column are numbers, and so align to the right.
func (t Table) Numeric(column int) bool {
	balance := 0
	for _, row := range t.Rows {
		if row[column].Numeric {
			balance++
		} else if row[column].Text != "" {
			balance--
		}
	}
	return balance > 0
}
