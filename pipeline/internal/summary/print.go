package summary

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// printedDigits is the most that WriteText gives an exact value or a key. WriteJSON gives all.
const printedDigits = 7

// WriteText prints the summary of an experiment for a reader, without the columns that are empty.
func WriteText(w io.Writer, e *study.Experiment) error {
	rows := [][]string{header(e, "quantity", "estimate", "exact", "exact_error", "note")}
	for _, c := range e.Cells {
		keys := shortSettings(e.Values(c))
		for _, r := range e.Study.Rows(c) {
			fields := make([]string, 3)
			if model.Exists(r.Estimate) {
				fields[0] = exhibit.Estimate(r.Estimate, r.Stderr).Text
			}
			if model.Exists(r.Exact) {
				fields[1], fields[2] = exhibit.Digits(r.Exact, supported(r)).Text, exhibit.Digits(r.ExactError, 2).Text
			}
			rows = append(rows, slices.Concat(keys, []string{r.Quantity}, fields, []string{r.Note}))
		}
	}
	return writeColumns(w, rows, len(e.Columns()))
}

// shortSettings is settings with rounded numbers.
func shortSettings(values []param.Value) []string {
	keys := settings(values)
	for i, v := range values {
		if x, ok := v.(param.Number); ok && float64(x) != math.Trunc(float64(x)) {
			keys[i] = exhibit.Digits(float64(x), printedDigits).Text
		}
	}
	return keys
}

// writeColumns aligns a header and its rows. After the keys, it leaves out the columns that are empty.
func writeColumns(w io.Writer, rows [][]string, keys int) error {
	for j := len(rows[0]) - 1; j > keys; j-- {
		if !slices.ContainsFunc(rows[1:], func(row []string) bool { return row[j] != "" }) {
			for i := range rows {
				rows[i] = slices.Delete(rows[i], j, j+1)
			}
		}
	}
	var text bytes.Buffer
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(columns, strings.Join(row, "\t"))
	}
	err := columns.Flush()
	for line := range strings.Lines(text.String()) {
		if err == nil {
			_, err = fmt.Fprintln(w, strings.TrimRight(line, " \n"))
		}
	}
	return err
}

// supported returns the digits of an exact value down to the first of its error.
func supported(r study.Row) int {
	if !(r.ExactError > 0) || r.Exact == 0 {
		return printedDigits
	}
	digits := math.Floor(math.Log10(math.Abs(r.Exact))) - math.Floor(math.Log10(r.ExactError)) + 1
	return int(min(max(digits, 2), printedDigits))
}

// WriteJSON prints an array with an object for each row of an experiment's summary, in which an empty field is null.
func WriteJSON(w io.Writer, e *study.Experiment) error {
	var rows [][]any
	for _, c := range e.Cells {
		keys := slices.Clip(jsonSettings(e.Values(c)))
		for _, r := range e.Study.Rows(c) {
			rows = append(rows, append(keys, r.Quantity, r.Estimate, r.Stderr, r.Exact, r.ExactError, c.Samples, note(r)))
		}
	}
	return writeObjects(w, header(e, quantityColumns...), rows)
}

func jsonSettings(values []param.Value) []any {
	keys := make([]any, len(values))
	for i, field := range settings(values) {
		switch v := values[i].(type) {
		case param.Number, param.Bool, param.Text, nil:
			keys[i] = v
		default:
			keys[i] = field
		}
	}
	return keys
}

func writeObjects(w io.Writer, names []string, rows [][]any) error {
	objects := make([]string, len(rows))
	for k, values := range rows {
		members := make([]string, len(values))
		for i, v := range values {
			if x, ok := v.(float64); ok && !model.Exists(x) || v == "" {
				v = nil
			}
			data, err := json.Marshal(map[string]any{names[i]: v}) // one by one, to keep their order
			if err != nil {
				return err
			}
			members[i] = string(data[1 : len(data)-1])
		}
		objects[k] = "\n  {" + strings.Join(members, ", ") + "}"
	}
	_, err := fmt.Fprintf(w, "[%s\n]\n", strings.Join(objects, ","))
	return err
}
