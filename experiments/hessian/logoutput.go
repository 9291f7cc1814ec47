package hessian

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
)

// recovered is the result of a cell of hessian.log, with its vectors and matrices put together again.
type recovered struct {
	model.Result
	n int
}

func newRecovered(r model.Result) recovered { return recovered{r, len(indexed(r, "eigenvalue"))} }

// indexed returns the quantities of a name that have indices and values.
func indexed(r model.Result, name string) (all []model.Quantity) {
	for _, q := range r.Quantities {
		if strings.HasPrefix(q.Name, name+"_") && model.Exists(q.Value) {
			all = append(all, q)
		}
	}
	return all
}

func (r recovered) vector(name string) (values, stderr []float64) {
	for _, q := range indexed(r.Result, name) {
		values, stderr = append(values, q.Value), append(stderr, q.Error)
	}
	return values, stderr
}

func (r recovered) matrix(name string) (values, stderr [][]float64) {
	flat, errors := r.vector(name)
	return slices.Collect(slices.Chunk(flat, r.n)), slices.Collect(slices.Chunk(errors, r.n))
}

// A recoveredObject is what `esrepro recover --json` prints. What does not apply is null.
type recoveredObject struct {
	Hessian          [][]float64 `json:"hessian"`
	Stderr           [][]float64 `json:"stderr"`
	Eigenvalues      []float64   `json:"eigenvalues"`
	EigenvalueStderr []float64   `json:"eigenvalue_stderr"`
	Optimum          []float64   `json:"optimum"`
	OptimumStderr    []float64   `json:"optimum_stderr"`
	Winners          [][]float64 `json:"winners"`
	WinnersStderr    [][]float64 `json:"winners_stderr"`
	Inverse          [][]float64 `json:"inverse"`
	RelativeError    float64     `json:"relative_error"`
	Rows             float64     `json:"rows"`
	MoreRows         float64     `json:"more_rows"`
	Notes            []string    `json:"notes"`
}

func recoveredJSON(result model.Result) any {
	r := newRecovered(result)
	o := recoveredObject{
		RelativeError: r.Quantity("relative_error").Value, Rows: r.Quantity("rows").Value,
		MoreRows: r.Quantity("more_rows").Value,
		Notes:    r.notes(),
	}
	o.Hessian, o.Stderr = r.matrix("hessian")
	o.Eigenvalues, o.EigenvalueStderr = r.vector("eigenvalue")
	o.Optimum, o.OptimumStderr = r.vector("optimum")
	o.Winners, o.WinnersStderr = r.matrix("winners")
	o.Inverse, _ = r.matrix("inverse")
	return o
}

func (r recovered) notes() []string {
	rows, more, gap := r.Quantity("rows"), r.Quantity("more_rows"), r.Quantity("route_gap")
	notes := []string{
		fmt.Sprintf("Used %.0f rows %s.", rows.Value, rows.Note),
		fmt.Sprintf("H of J = xᵀHx comes from %s.", r.Quantity("method").Note),
		fmt.Sprintf("Its relative error is about %v.", exhibit.Digits(r.Quantity("relative_error").Value, 2)),
	}
	if more.Value > 0 {
		notes[2] += fmt.Sprintf(" It takes about %.0f more rows %s.", more.Value, more.Note)
	}
	if model.Exists(gap.Value) {
		notes = append(notes, fmt.Sprintf("At a relative distance of %v, %s.", exhibit.Digits(gap.Value, 2), gap.Note))
	} else if gap.Note != "" {
		notes = append(notes, "There is no second route, since "+gap.Note+".")
	}
	if why := r.Quantity("optimum_1").Note; why != "" {
		notes = append(notes, "There is no optimum, since "+why+".")
	}
	return notes
}

func writeRecovered(out io.Writer, result model.Result) {
	r := newRecovered(result)
	fmt.Fprintln(out, strings.Join(r.notes(), "\n"))
	for _, block := range []struct{ name, title string }{
		{"hessian", "H"}, {"eigenvalue", "Eigenvalues"}, {"optimum", "Optimum"},
		{"winners", "H from the winners alone, at the same trace"},
		{"inverse", "Plain C⁻¹ at the same trace, which is biased"},
	} {
		w := tabwriter.NewWriter(out, 0, 0, 3, ' ', tabwriter.AlignRight)
		for i, q := range indexed(result, block.name) {
			if i == 0 {
				fmt.Fprintf(out, "\n%s:\n", block.title)
			}
			entry := exhibit.Digits(q.Value, 4)
			if model.Exists(q.Error) {
				entry = exhibit.Estimate(q.Value, q.Error)
			}
			if fmt.Fprint(w, entry, "\t"); (i+1)%r.n == 0 {
				fmt.Fprintln(w)
			}
		}
		w.Flush()
	}
}
