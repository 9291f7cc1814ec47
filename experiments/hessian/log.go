package hessian

import (
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian/logged"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// maxKeptRows bounds `last` and `best`, whose rows are held in memory.
const maxKeptRows = 1e6

// Log recovers H from a user's data.
var Log = &study.Study{
	Name: "hessian.log",
	Help: "H with standard errors from a log of winners or of objective values, for n ≤ 64; it draws no samples",
	Keys: []param.Key{
		{Name: "file", Help: "the log, with a point on each row", Type: param.DataFile{}},
		{Name: "lambda", Symbol: "λ", Help: "candidates in a generation", Type: param.Integer{Min: 2, Max: 1e90},
			Absent: "the values alone are used"},
		{Name: "mu", Symbol: "μ", Help: "winners in a generation, each on a row of its own",
			Type: param.Integer{Min: 1, Max: 1e6}, Default: param.Number(1)},
		{Name: "sigma", Symbol: "σ", Help: "the step size: candidates have the covariance σ²Σ",
			Type: param.Real{Min: 1e-60, Max: 1e60}, Absent: "1"},
		{Name: "covariance", Symbol: "Σ", Help: "the file with Σ", Type: param.MatrixFile{MaxOrder: logged.MaxDimension},
			Absent: "the identity"},
		{Name: "value", Help: "the column of objective values", Type: param.Columns{}, Absent: "the winners alone are used"},
		{Name: "columns", Help: "the columns of the coordinates", Type: param.Columns{},
			Absent: "x1, x2, …, or else all but counters, constants and such as f and sigma"},
		{Name: "last", Help: "use only so many rows from the end", Type: param.Integer{Min: 1, Max: maxKeptRows},
			Absent: "all"},
		{Name: "best", Help: "use only so many rows with the least values", Type: param.Integer{Min: 1, Max: maxKeptRows},
			Absent: "all"},
		{Name: "target", Help: "the relative error for which to count the rows that are needed",
			Type: param.Real{Min: 1e-12, Max: 1}, Default: param.Number(0.01)},
	},
	Resolve:  logged.Resolve,
	Exact:    logged.Recover,
	FromData: true,
	Quantities: []study.Quantity{
		{Name: "rows", Symbol: "rows", Help: "how many were used; the note names the columns"},
		{Name: study.Refusal, Help: "a note, in place of all that follows: why the log gives no matrix, and what to do"},
		{Name: "method", Help: "a note: the route that gave H"},
		{Name: "hessian_i_j", Symbol: "H", Help: "of J = xᵀHx, so half the second derivative; of trace 1 without `value`"},
		{Name: "eigenvalue_k", Symbol: "eigenvalue Δ", Help: "of H, ascending; the error allows for the bias of close ones"},
		{Name: "optimum_k", Symbol: "optimum",
			Help: "where the fitted gradient vanishes or, without `value`, the winners' mean"},
		{Name: "relative_error", Symbol: "relative error", Help: "the expected ‖Ĥ − H‖/‖H‖, in the Frobenius norm"},
		{Name: "more_rows", Symbol: "more rows", Help: "how many more the `target` takes"},
		{Name: "route_gap", Symbol: "gap between the routes",
			Help: "with `lambda` and `value`: their relative distance at equal traces"},
		{Name: "winners_i_j", Symbol: "H from the winners",
			Help: "with `lambda` and `value`: the winners' H, at the trace of H"},
		{Name: "inverse_i_j", Symbol: "C⁻¹", Help: "the inverse of the winners' covariance, at the trace of H"},
	},
	Figure: exhibit.View{Quantity: []string{"eigenvalue_k"}},
	Command: &study.Command{
		Name:  "recover",
		Short: "Recover a Hessian, with standard errors, from your own log",
		Example: "  esrepro recover winners.csv --lambda 20 --sigma 0.3\n" +
			"  esrepro recover outcmaes/xrecentbest.dat --value fitness --last 200 --json",
		Text: writeRecovered,
		JSON: recoveredJSON,
	},
}
