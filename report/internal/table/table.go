// Package table sets out the results of experiments as tables, whatever the markup.
package table

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/experiments/model"
	"esrepro/report/internal/notation"
)

// dash stands for a number that does not exist.
var dash = exhibit.Number(model.None)

const dashNote = "A dash stands for a value that does not exist, or that this route does not give."

// A Table is an exhibit.Table with its numbers typeset, and with footnotes.
type Table struct {
	exhibit.Table
	Notes []string
}

// From typesets a table. Of more rows than limit it keeps an even selection, and says so in the caption.
func From(t exhibit.Table, limit int) Table {
	if len(t.Rows) > limit {
		t.Caption = strings.TrimSpace(fmt.Sprintf("%s These are %d evenly spaced rows of %d.", t.Caption, limit,
			len(t.Rows)))
		t.Rows = exhibit.Spread(t.Rows, limit)
	}
	columns := len(t.Header)
	for _, row := range t.Rows {
		columns = max(columns, len(row))
	}
	set := exhibit.Table{Caption: t.Caption, Groups: t.Groups, Header: make([]string, columns),
		Stub: min(max(t.Stub, 1), columns)}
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
	var notes []string
	if slices.ContainsFunc(t.Rows, func(row []exhibit.Entry) bool { return slices.Contains(row, dash) }) {
		notes = []string{dashNote}
	}
	return Table{set, notes}
}

// Headings returns the header in one line: each column's group, and its own heading.
func (t Table) Headings() []string {
	headings := slices.Clone(t.Header)
	for i, group := range t.Groups {
		if group != "" && strings.IndexAny(headings[i], "0123456789−π") == 0 { // a value of the key above it
			headings[i] = group + " = " + headings[i]
		} else if group != "" {
			headings[i] = strings.TrimSuffix(group+", "+headings[i], ", ")
		}
	}
	return headings
}

// CSV returns the table with its numbers in ASCII, and with a column of its own for errors.
func (t Table) CSV() []byte {
	records := make([][]string, 1+len(t.Rows))
	for column, heading := range t.Headings() {
		records[0] = append(records[0], field(heading))
		uncertain := slices.ContainsFunc(t.Rows, func(row []exhibit.Entry) bool {
			return row[column].Numeric && strings.Contains(row[column].Text, "±")
		})
		if uncertain {
			records[0] = append(records[0], field(heading+" ±"))
		}
		for i, row := range t.Rows {
			value, plusMinus := field(row[column].Text), ""
			if row[column].Numeric {
				value, plusMinus = notation.Halves(notation.ASCII(strings.TrimPrefix(row[column].Text, dash.Text)))
			}
			if records[1+i] = append(records[1+i], value); uncertain {
				records[1+i] = append(records[1+i], plusMinus)
			}
		}
	}
	var b bytes.Buffer
	_ = csv.NewWriter(&b).WriteAll(records) // a buffer takes all
	return b.Bytes()
}

// field returns a text that no spreadsheet takes for a formula.
func field(text string) string {
	if text = strings.TrimSpace(tex.Plain(text)); strings.IndexAny(text, "=+-@") == 0 {
		return "'" + text
	}
	return text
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
