package summary

import (
	"slices"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/study"
)

// ClaimPath returns the file that holds a claim's comparisons.
func ClaimPath(id string) string { return "claims/" + id + ".csv" }

// Comparisons returns one row for each comparison of a claim, the deciding one first. Then come the other
// numbers that the claim derives or quotes, with no relation.
func Comparisons(c claim.Tested) Table {
	t := Table{Header: []string{
		"experiment", "parameters", "quantity", "x", "estimate", "stderr", "exact", "exact_error", "relation",
		"right", "right_estimate", "right_stderr", "right_exact", "right_exact_error", "allowed", "outcome", "note",
	}}
	routes := func(r study.Row) []string {
		return []string{number(r.Estimate), number(r.Stderr), number(r.Exact), number(r.ExactError)}
	}
	left := func(v claim.Value, x string) []string {
		return append([]string{text(v.Cell.Experiment), Parameters(v.Cell), text(v.Name), x}, routes(v.Row)...)
	}
	for _, row := range c.Comparisons {
		relation := strings.Replace(string(row.Test.Relation), "==", "equals", 1) // a spreadsheet would run "=="
		t.Rows = append(t.Rows, slices.Concat(left(row.Value, number(row.X)),
			[]string{relation, text(row.RightName)}, routes(row.Right),
			[]string{number(row.Allowed), string(row.Outcome), text(row.Reason)}))
	}
	for _, v := range c.Values {
		row := make([]string, len(t.Header))
		copy(row, left(v, ""))
		row[len(row)-1] = text(v.Note)
		t.Rows = append(t.Rows, row)
	}
	return t
}
