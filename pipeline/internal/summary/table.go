// Package summary lays out the plan, the summaries, the curves and the claims as CSV, reads them
// back, and compares two versions of one.
package summary

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/fingerprint"
	"esrepro/pipeline/internal/parallel"
)

// The files that all experiments share, under the results folder.
const (
	PlanPath   = "plan.csv"
	ClaimsPath = "claims.csv"
)

// Paths returns the files of an experiment's quantities and of its curves.
func Paths(experiment string) (quantities, curves string) {
	return "summary/" + experiment + ".csv", "curves/" + experiment + ".csv"
}

// A Table is the content of a CSV file.
type Table struct {
	Header []string
	Rows   [][]string
}

// Bytes returns the file.
func (t Table) Bytes() []byte { return append(lines(t.Header), lines(t.Rows...)...) }

func lines(rows ...[]string) []byte {
	var b bytes.Buffer
	_ = csv.NewWriter(&b).WriteAll(rows) // a buffer takes everything
	return b.Bytes()
}

// A Layout gives the rows of each of an experiment's cells in turn.
type Layout func(*study.Experiment) Table

// Encode returns the file of a layout and its number of rows. Workers take some cells at a time.
func Encode(ctx context.Context, jobs int, e *study.Experiment, layout Layout) (data []byte, rows int, err error) {
	of := func(cells []study.Cell) Table {
		part := *e
		part.Cells = cells
		return layout(&part)
	}
	shares := slices.Collect(slices.Chunk(e.Cells, 16))
	parts := make([][]byte, len(shares))
	var count atomic.Int64
	err = parallel.Each(ctx, jobs, len(shares), func(_ context.Context, i int) error {
		t := of(shares[i])
		parts[i] = lines(t.Rows...)
		count.Add(int64(len(t.Rows)))
		return nil
	})
	if err != nil {
		return nil, 0, err
	}
	return bytes.Join(slices.Insert(parts, 0, of(nil).Bytes()), nil), int(count.Load()), nil
}

// Parse reads a file, whose rows must all be as long as its header.
func Parse(data []byte) (Table, error) {
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		return Table{}, err
	}
	if len(rows) == 0 {
		return Table{}, errors.New("the file is empty")
	}
	return Table{rows[0], rows[1:]}, nil
}

// Field returns a row's text in the last column of some name, or "" if there is none. The last,
// because a swept key may share the name of a fixed column.
func (t Table) Field(row []string, column string) string {
	for i, name := range slices.Backward(t.Header) {
		if name == column {
			return row[i]
		}
	}
	return ""
}

// text keeps a spreadsheet from running a field as a formula, by the usual leading apostrophe.
func text(s string) string {
	if s != "" && strings.ContainsRune("=+-@\t\r'", rune(s[0])) {
		return "'" + s
	}
	return s
}

// plain undoes text.
func plain(field string) string { return strings.TrimPrefix(field, "'") }

func number(x float64) string { return cache.Format(x + 0) } // −0 becomes 0

// header returns the keys that lead an experiment's rows, followed by some columns.
func header(e *study.Experiment, columns ...string) []string { return append(e.Columns(), columns...) }

// settings returns the fields of a cell's leading values.
func settings(values []param.Value) []string {
	fields := make([]string, len(values))
	for i, v := range values {
		switch v := v.(type) {
		case nil:
		case param.Text:
			fields[i] = text(string(v))
		default:
			fields[i] = abridge(v.String())
		}
	}
	return fields
}

// longestField bounds a swept value, which every row of its cell repeats.
const longestField = 2500

// abridge cuts a long value to its start and a hash. The plan holds it whole.
func abridge(value string) string {
	if len(value) <= longestField {
		return value
	}
	return exhibit.Shorten(value, 60) + " #" + fingerprint.Sum(value)[:16]
}
