package logged

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/hessian/estimator"
	"esrepro/experiments/param"
)

// maxEntry keeps fourth powers, summed over any log, finite.
const maxEntry = 1e60

// A tally counts the rows of the file in the latest pass.
type tally struct{ read, repeated, incomplete int }

// rows yields the coordinates and then the value of each row. It skips a row that repeats the one
// before, as an elitist run logs it and as pycma logs its last: it is no new draw. It skips one that
// lacks a number, too.
func (k Keys) rows(ctx context.Context, l layout, t *tally) estimator.Rows {
	return func(yield func([]float64, error) bool) {
		*t = tally{}
		var previous []float64
		for row, err := range l.Records(slices.Concat(l.coordinates, l.value)) {
			t.read++
			switch {
			case err != nil:
				err = param.Errorf("file", "%s: %v", k.File.Name, err)
			case floats.HasNaN(row):
				t.incomplete++
				continue
			case slices.ContainsFunc(row, func(x float64) bool { return math.Abs(x) > maxEntry }):
				err = param.Errorf("file", "%s: row %d has a number beyond %g; remove the row if it marks a failure",
					k.File.Name, t.read, maxEntry)
			case slices.Equal(row, previous):
				t.repeated++
				continue
			default:
				previous, err = append(previous[:0], row...), ctx.Err()
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// least returns the rows with the least keys, which it holds in memory, and whether it left any out.
func least(rows estimator.Rows, count int, key func(index int, row []float64) float64) (estimator.Rows, bool, error) {
	keeper, index := estimator.NewKeeper(count), 0
	for row, err := range rows {
		if err != nil {
			return nil, false, err
		}
		keeper.Offer(row, key(index, row))
		index++
	}
	kept := keeper.Rows()
	return func(yield func([]float64, error) bool) {
		for _, row := range kept {
			if !yield(row, nil) {
				return
			}
		}
	}, index > count, nil
}
