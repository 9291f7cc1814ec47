package summary

import (
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// Plan returns one row for each cell. The id of a cell is its folder in the cache, and is empty where
// a key is yet to be found.
func Plan(experiments []*study.Experiment, id func(*study.Cell) string) Table {
	t := Table{Header: []string{"experiment", "study", "cell", "seed", "samples", "precision", "exact", "parameters"}}
	for _, e := range experiments {
		precision := ""
		if e.Precision > 0 {
			precision = number(e.Precision)
		}
		for i := range e.Cells {
			c := &e.Cells[i]
			folder := ""
			if !c.Open() {
				folder = id(c)
			}
			t.Rows = append(t.Rows, []string{text(e.Name), c.Study, folder, strconv.FormatUint(c.Seed, 10),
				strconv.FormatInt(e.Samples, 10), precision, strconv.FormatBool(e.Exact), Parameters(c)})
		}
	}
	return t
}

// Parameters returns the keys of a cell as inline TOML.
func Parameters(c *study.Cell) string {
	return "{ " + strings.ReplaceAll(strings.TrimSpace(c.Typed), "\n", ", ") + " }"
}

// The notes of an empty field for which the study gave no reason.
const (
	noEstimate = "not simulated"
	noStderr   = "no standard error"
	noExact    = "no exact value computed"
)

var quantityColumns = []string{"quantity", "estimate", "stderr", "exact", "exact_error", "samples", "note"}

// Quantities returns one row for each cell and quantity.
func Quantities(e *study.Experiment) Table {
	t := Table{Header: header(e, quantityColumns...)}
	for _, c := range e.Cells {
		keys, samples := settings(e.Values(c)), strconv.FormatInt(c.Samples, 10)
		for _, r := range e.Study.Rows(c) {
			t.Rows = append(t.Rows, slices.Concat(keys, []string{r.Quantity,
				number(r.Estimate), number(r.Stderr), number(r.Exact), number(r.ExactError), samples, text(note(r))}))
		}
	}
	return t
}

func note(r study.Row) string {
	switch {
	case r.Note != "":
		return r.Note
	case !model.Exists(r.Estimate):
		return noEstimate
	case !model.Exists(r.Stderr):
		return noStderr
	case !model.Exists(r.Exact):
		return noExact
	}
	return ""
}

// Claims returns one row for each claim.
func Claims(tested []claim.Tested) Table {
	t := Table{Header: []string{"id", "source", "verdict", "statement", "evidence", "experiments"}}
	for _, c := range tested {
		t.Rows = append(t.Rows, []string{c.ID, string(c.Source), string(c.Verdict),
			text(c.Statement), text(c.Evidence), text(strings.Join(c.Experiments, " "))})
	}
	return t
}
