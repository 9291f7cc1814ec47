package logged

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/hessian/estimator"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/tabular"
)

// Recover computes a cell of hessian.log. Where the data give no matrix, the quantity "refusal" says why.
func Recover(ctx context.Context, cell param.Table) (model.Result, error) {
	r := recovery{Keys: param.Decode[Keys](cell)}
	err := r.open(func(src tabular.Source, l layout) error {
		if digest, err := tabular.Digest(src); err != nil || digest != r.File.Digest {
			return cmp.Or(err, param.Errorf("file", "%s has changed since the config was read; run again", r.File.Name))
		}
		if err := r.read(ctx, l); err != nil {
			return err
		}
		return r.estimate(ctx)
	})
	if _, refused := estimator.Refused(err); refused {
		r.add(model.Missing("refusal", err.Error()))
		err = nil
	}
	return model.Result{Quantities: r.found}, err
}

type recovery struct {
	Keys
	survey  *estimator.Survey
	byValue bool // rows were left out for their values
	found   []model.Quantity
}

func (r *recovery) add(quantities ...model.Quantity) { r.found = append(r.found, quantities...) }

func (r *recovery) read(ctx context.Context, l layout) (err error) {
	var t tally
	rows, n := r.rows(ctx, l, &t), len(l.coordinates)
	if r.Last > 0 {
		rows, _, err = least(rows, r.Last, func(index int, _ []float64) float64 { return -float64(index) })
	}
	if r.Best > 0 && err == nil {
		rows, r.byValue, err = least(rows, r.Best, func(_ int, row []float64) float64 { return row[n] })
	}
	if err == nil {
		r.survey, err = estimator.NewSurvey(rows, n, r.Mu)
	}
	if err != nil {
		return err
	}
	note := fmt.Sprintf("of %d, with the coordinates in the columns %s", t.read, l.describe())
	if l.value != nil {
		note += " and the values in " + l.Name(l.value[0])
	}
	if t.repeated > 0 {
		note += fmt.Sprintf("; %d repeated the row before", t.repeated)
	}
	if t.incomplete > 0 {
		note += fmt.Sprintf("; %d lacked a finite number, or were cut short", t.incomplete)
	}
	r.add(model.Quantity{Name: "rows", Value: float64(r.survey.Count), Note: note})
	return nil
}

// estimate takes the values' H if there are values, since it has a scale, and checks it by the winners'.
func (r *recovery) estimate(ctx context.Context) error {
	if r.Value == "" {
		winners, err := r.winners(ctx)
		if err == nil {
			r.report("the winners' covariance, scaled to the trace 1", winners.Estimate, winners.Optimum)
			r.addInverse(winners, 1)
		}
		return err
	}
	values, err := r.survey.Values(ctx, r.byValue)
	if err != nil {
		return err
	}
	if r.Lambda > 0 && r.survey.N > 1 {
		if err := r.compare(ctx, values); err != nil {
			return err
		}
	}
	r.report("a least-squares quadratic through the values", values.Estimate, values.Optimum)
	return nil
}

func (r *recovery) winners(ctx context.Context) (estimator.FromWinners, error) {
	selection := estimator.Selection{Lambda: r.Lambda, Mu: float64(r.Mu)}
	sampling := estimator.Sampling{Selection: selection, Sigma: cmp.Or(r.Sigma, 1)}
	if r.Covariance != nil {
		sampling.Covariance = mat.NewSymDense(r.survey.N, slices.Concat(r.Covariance...))
	}
	return r.survey.Winners(ctx, sampling)
}

// compare sets the winners' H beside the values'. The values need no model of the sampling, so the
// winners can refuse them only by contradicting a sampling that the user has stated in full.
func (r *recovery) compare(ctx context.Context, values estimator.FromValues) error {
	if r.byValue {
		r.add(model.Missing("route_gap", "the best rows are no sample of the winners"))
		return nil
	}
	winners, err := r.winners(ctx)
	stated := r.Sigma > 0 || r.Covariance != nil
	if cause, refused := estimator.Refused(err); refused && (cause != estimator.Contradicted || !stated) {
		r.add(model.Missing("route_gap", "the winners alone give no H: "+err.Error()))
		return nil
	} else if err != nil {
		return err
	}
	gap, z, err := estimator.Compare(winners.Estimate, values.Estimate)
	if err != nil {
		return err
	}
	r.add(bare("route_gap", gap, fmt.Sprintf("the winners' H agrees: no entry is more than %.1f standard errors off", z)))
	trace := mat.Trace(values.H)
	stderr := winners.Stderr()
	r.addMatrix("winners", func(i, j int) model.Quantity {
		return model.Quantity{Value: trace * winners.H.At(i, j), Error: math.Abs(trace) * stderr.At(i, j)}
	})
	r.addInverse(winners, trace)
	return nil
}

func (r *recovery) report(method string, e estimator.Estimate, optimum estimator.Point) {
	r.add(model.Missing("method", method))
	stderr := e.Stderr()
	r.addMatrix("hessian", func(i, j int) model.Quantity {
		return model.Quantity{Value: e.H.At(i, j), Error: stderr.At(i, j)}
	})
	values, errors := e.Eigenvalues()
	r.addVector("eigenvalue", values, errors)
	if r.addVector("optimum", optimum.X, optimum.Stderr); optimum.X == nil {
		r.add(model.Missing("optimum_1", "H is not definite beyond its errors"))
	}
	// The error falls as one over the root of the number of rows.
	relative, rows := e.RelativeError(), float64(r.survey.Count)
	more := max(rows*(relative/r.Target)*(relative/r.Target)-rows, 0)
	unit := math.Pow(10, math.Floor(math.Log10(max(more, 10)))-1) // it is good to two digits at best
	more = math.Ceil(more/unit) * unit
	r.add(bare("relative_error", relative, "expected, in the Frobenius norm"),
		bare("more_rows", more, fmt.Sprintf("of the same kind, for a relative error of %g", r.Target)))
}

func (r *recovery) addInverse(winners estimator.FromWinners, trace float64) {
	r.addMatrix("inverse", func(i, j int) model.Quantity {
		return bare("", trace*winners.Inverse.At(i, j), "biased, so without an error")
	})
}

func (r *recovery) addMatrix(name string, entry func(i, j int) model.Quantity) {
	for i := range r.survey.N {
		for j := range r.survey.N {
			q := entry(i, j)
			q.Name = fmt.Sprintf("%s_%d_%d", name, i+1, j+1)
			r.add(q)
		}
	}
}

func (r *recovery) addVector(name string, values, stderr []float64) {
	for k, x := range values {
		r.add(model.Quantity{Name: fmt.Sprintf("%s_%d", name, k+1), Value: x, Error: stderr[k]})
	}
}

// bare returns a quantity that has no standard error.
func bare(name string, value float64, note string) model.Quantity {
	return model.Quantity{Name: name, Value: value, Error: model.None, Note: note}
}
