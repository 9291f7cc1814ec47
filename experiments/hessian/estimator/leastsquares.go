package estimator

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// leastSquares is a linear fit to which columns are added one by one, by the modified Gram–Schmidt method.
type leastSquares struct {
	q          [][]float64 // the orthonormal columns
	r          [][]float64 // the columns of the triangular factor
	projection []float64   // of the response on each q
	residuals  []float64
	leverages  []float64
}

func newLeastSquares(response []float64) *leastSquares {
	return &leastSquares{residuals: response, leverages: make([]float64, len(response))}
}

// add takes over a column, and reports whether it is independent of the earlier ones. If not, it is left out.
func (f *leastSquares) add(column []float64) bool {
	const (
		cancelled = 1e-2  // a column that shrinks by this factor takes a second round to be orthogonal
		dependent = 1e-11 // and by this one, it is rounding
	)
	first, r := floats.Norm(column, 2), make([]float64, len(f.q))
	length := first
	for round := 0; round == 0 || round == 1 && length < cancelled*first; round++ {
		for k, q := range f.q {
			d := floats.Dot(q, column)
			floats.AddScaled(column, -d, q)
			r[k] += d
		}
		length = floats.Norm(column, 2)
	}
	if !(length > dependent*first) {
		return false
	}
	floats.Scale(1/length, column)
	d := floats.Dot(column, f.residuals)
	floats.AddScaled(f.residuals, -d, column)
	for i, x := range column {
		f.leverages[i] += x * x
	}
	f.q, f.r, f.projection = append(f.q, column), append(f.r, append(r, length)), append(f.projection, d)
	return true
}

// clone returns a fit that can grow without changing this one.
func (f *leastSquares) clone() *leastSquares {
	return &leastSquares{
		slices.Clip(f.q), slices.Clip(f.r), slices.Clip(f.projection), slices.Clone(f.residuals), slices.Clone(f.leverages),
	}
}

// solve returns R⁻¹b.
func (f *leastSquares) solve(b []float64) []float64 {
	x := slices.Clone(b)
	for k, r := range slices.Backward(f.r) {
		x[k] /= r[k]
		floats.AddScaled(x[:k], -x[k], r[:k])
	}
	return x
}

func (f *leastSquares) coefficients() []float64 { return f.solve(f.projection) }

func (f *leastSquares) sumOfSquares() float64 { return floats.Dot(f.residuals, f.residuals) }

func (f *leastSquares) freedom() float64 { return float64(len(f.residuals) - len(f.q)) }

// unexplained returns 1 − h for a row, which rounding must not take to 0.
func (f *leastSquares) unexplained(i int) float64 { return max(1-f.leverages[i], 1e-12) }

// influences returns vectors whose outer products sum to the covariance of the coefficients, whatever the
// variance of each row: the sandwich estimator HC2, over batches of consecutive rows.
func (f *leastSquares) influences() [][]float64 {
	rows := len(f.residuals)
	standardized, pooled := make([]float64, rows), f.sumOfSquares()/f.freedom()
	for i, r := range f.residuals {
		// The fit has absorbed the share h of a row's variance. That is put back from its own residual or, where
		// this is small, from all, so that a few rows of great leverage cannot make the errors small by luck.
		standardized[i] = math.Copysign(math.Sqrt(r*r+f.leverages[i]*max(r*r/f.unexplained(i), pooled)), r)
	}
	all, scores := make([][]float64, min(rows, maxBatches)), make([]float64, len(f.q))
	for g := range all {
		from, to := g*rows/len(all), (g+1)*rows/len(all)
		for k, q := range f.q {
			scores[k] = floats.Dot(q[from:to], standardized[from:to])
		}
		all[g] = f.solve(scores)
	}
	return all
}

// score returns the |z| of a further column that is orthogonal to the fit's, whatever the variance of each row.
func (f *leastSquares) score(column []float64) float64 {
	var variance float64
	for i, r := range f.residuals {
		variance += column[i] * column[i] * r * r / f.unexplained(i)
	}
	return math.Abs(floats.Dot(column, f.residuals)) / math.Sqrt(variance)
}

// predictsBetter reports whether f foretells a row from the others better than a smaller fit does, beyond
// chance. A gain in the squared errors shows a weak signal, and one in their sizes a signal with long tails.
// Needless columns only make a prediction worse, so the limits are stricter than they look.
func (f *leastSquares) predictsBetter(smaller *leastSquares) bool {
	for _, test := range []struct{ power, limit float64 }{{2, 2.5}, {1, 3.5}} {
		var sum, squares float64
		for i := range f.residuals {
			gain := math.Pow(math.Abs(smaller.residuals[i])/smaller.unexplained(i), test.power) -
				math.Pow(math.Abs(f.residuals[i])/f.unexplained(i), test.power)
			sum, squares = sum+gain, squares+gain*gain
		}
		if sum > test.limit*math.Sqrt(squares) {
			return true
		}
	}
	return false
}
