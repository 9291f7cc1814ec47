// Package logged computes the study hessian.log: it reads a user's log, and hands it to package estimator.
package logged

import (
	"errors"
	"io"
	"math"

	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/param"
	"esrepro/experiments/tabular"
)

// MaxDimension is where a quadratic has 2145 coefficients, and its fit takes minutes.
const MaxDimension = 64

// Keys are those of hessian.log. One that is absent is zero.
type Keys struct {
	File       param.File  `key:"file"`
	Columns    string      `key:"columns,optional"`
	Value      string      `key:"value,optional"`
	Lambda     float64     `key:"lambda,optional"`
	Mu         int         `key:"mu"`
	Sigma      float64     `key:"sigma,optional"`
	Covariance [][]float64 `key:"covariance,optional"`
	Last       int         `key:"last,optional"`
	Best       int         `key:"best,optional"`
	Target     float64     `key:"target"`
}

// Resolve checks the keys against each other, and against the first lines of the file.
func Resolve(cell param.Table) (param.Table, error) {
	k := param.Decode[Keys](cell)
	switch {
	case k.Lambda == 0 && k.Value == "":
		return nil, param.Errorf("lambda", "missing; give the number of candidates in a generation, "+
			"or name the column of objective values with value")
	case k.Lambda > 0 && float64(k.Mu) >= k.Lambda:
		return nil, param.Errorf("mu", "must be less than lambda, or the rows show no selection")
	case k.Best > 0 && k.Value == "":
		return nil, param.Errorf("best", "takes value, the column by which rows are ranked")
	}
	if k.Covariance != nil {
		covariance, err := landscape.PositiveDefinite(cell.Get("covariance").(param.Array))
		if err != nil {
			return nil, param.Errorf("covariance", "%v", err)
		}
		cell = cell.With("covariance", covariance)
	}
	return cell, k.open(func(tabular.Source, layout) error { return nil })
}

// open calls a function on the log, as far as it went when the config was read. An error in the file
// is a param.Error.
func (k Keys) open(use func(tabular.Source, layout) error) error {
	var used error
	err := tabular.With(k.File.Path, math.MaxInt64, func(src tabular.Source) error {
		src = io.NewSectionReader(src, 0, k.File.Size)
		l, err := newLayout(src, k)
		if err == nil {
			used = use(src, l)
		}
		return err
	})
	if blamed, ok := errors.AsType[*param.Error](err); ok {
		return blamed
	} else if err != nil {
		return param.Errorf("file", "%v", err)
	}
	return used
}
