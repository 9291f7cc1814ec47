package table

import (
	"math"
	"strconv"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// A Result is one quantity of one cell.
type Result struct {
	Cell *study.Cell
	study.Row
}

// Results returns the rows of an experiment's summary.
func Results(e *study.Experiment) (results []Result) {
	for i := range e.Cells {
		for _, row := range e.Study.Rows(e.Cells[i]) {
			results = append(results, Result{&e.Cells[i], row})
		}
	}
	return results
}

// Compared reports whether the routes can be compared.
func (r Result) Compared() bool {
	return model.Exists(r.Estimate) && model.Exists(r.Stderr) && model.Exists(r.Exact)
}

const longestWord = 30 // a longer note is the reason why there is no value

// Word returns the value of a quantity that is a word, such as a regime, or "".
func (r Result) Word() string {
	if model.Exists(r.Estimate) || model.Exists(r.Exact) || len(r.Note) > longestWord {
		return ""
	}
	return r.Note
}

// Simulated returns the estimate, rounded to its standard error.
func (r Result) Simulated() exhibit.Entry { return exhibit.Estimate(r.Estimate, r.Stderr) }

// Computed returns the exact value to seven digits, or with its error bound if that is coarser.
func (r Result) Computed() exhibit.Entry {
	if r.Exact != 0 && r.ExactError > 1e-3*math.Abs(r.Exact) {
		return exhibit.Estimate(r.Exact, r.ExactError)
	}
	digits := 7
	if r.Exact != 0 && r.ExactError > 0 {
		digits = int(min(7, math.Log10(math.Abs(r.Exact)/r.ExactError)))
	}
	return exhibit.Digits(r.Exact, digits)
}

// Gap returns the estimate less the exact value, in standard errors, with a dagger if they disagree.
func (r Result) Gap() exhibit.Entry {
	gap := exhibit.Entry{Numeric: true}
	if z := (r.Estimate - r.Exact) / r.Stderr; math.Abs(z) < 1000 {
		gap.Text = strconv.FormatFloat(math.Round(10*z)/10+0, 'f', 1, 64)
	} else if model.Exists(z) {
		gap = exhibit.Digits(z, 2)
	}
	if r.Disagrees() {
		gap.Text = strings.TrimSpace("† " + gap.Text)
	}
	return gap
}
