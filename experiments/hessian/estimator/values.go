package estimator

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// FromValues is the quadratic J* + (x − x*)ᵀH(x − x*) through the values.
type FromValues struct {
	Estimate
	Optimum Point // x*; empty unless H is definite beyond its errors
}

// minRows leaves enough rows beyond the coefficients for the residuals to give errors.
func minRows(n int) int { return terms(n) + max(10, terms(n)/10) }

// Values fits a quadratic to the values of a log. If the rows were chosen for their values, noise in
// those flattens the fit, and so the errors allow for that.
func (s *Survey) Values(ctx context.Context, chosenByValue bool) (FromValues, error) {
	if least := minRows(s.N); s.Count < least {
		return FromValues{}, refuse(TooFew, "%d rows are too few: a quadratic in %d variables has %d coefficients, and with "+
			"errors it takes at least %d rows", s.Count, s.N, terms(s.N), least)
	}
	f, err := newFrame(s.sample, s.N)
	if err != nil {
		return FromValues{}, err
	}
	points := make([]point, len(s.sample))
	for i, row := range s.sample {
		points[i] = f.place(row)
	}
	q, err := fitQuadratic(ctx, points)
	if err != nil {
		return FromValues{}, err
	}
	sampled, noisy := len(q.deviations), q.sumOfSquares()/q.freedom()*float64(len(points))/q.curved()
	if err := q.checkQuadratic(ctx); err != nil {
		return FromValues{}, err
	}
	if s.Count > len(points) {
		if err := q.refine(ctx, f, s, q.deviations[:sampled]); err != nil {
			return FromValues{}, err
		}
	}
	if chosenByValue && noisy > maxMisfit {
		return FromValues{}, refuse(NotQuadratic, "the values are too noisy, or too far from quadratic, to choose rows by: "+
			"the best are partly the luckiest, which would flatten H. Use last in place of best, or fewer rows")
	}
	if chosenByValue {
		q.doubt(floats.ScaleTo(slices.Clone(q.estimate), 1+2*noisy, q.estimate))
	}
	e := q.hessian()
	if !q.showsCurvature() && !(e.RelativeError() < clearlyCurved) {
		return FromValues{}, tooNoisy(s.Count)
	}
	if err := e.checkNoise(s.Count); err != nil {
		return FromValues{}, err
	}
	return FromValues{e.congruent(f.t), q.optimum(f, e)}, nil
}

// clearlyCurved is a relative error so small that all rows show a curvature, even if the sample does not.
const clearlyCurved = 0.2

// showsCurvature reports whether the quadratic terms explain more of the sample than chance would, by the F test.
func (q *quadratic) showsCurvature() bool {
	n := len(q.points[0].z)
	law := distuv.F{D1: float64(n * (n + 1) / 2), D2: q.freedom()}
	f := q.curved() / law.D1 / (q.sumOfSquares() / law.D2)
	return f > 1e6 || f > 1 && law.Survival(f) < falseRefusal
}

// refine moves a fit from the sample to all rows, by the normal equations of its residuals. The deviations
// that are due to sampling shrink to match.
func (q *quadratic) refine(ctx context.Context, f frame, s *Survey, sampling [][]float64) error {
	const blockRows = 256 // a block's columns stay in the cache
	p := len(q.estimate)
	block, gram := mat.NewDense(p+1, blockRows, nil), mat.NewSymDense(p+1, nil) // the last is the residual
	var terms []float64
	filled := 0
	for row, err := range s.rows {
		if err != nil {
			return err
		}
		at := f.place(row)
		terms = monomials(terms, at.z, q.weight(at))
		terms = append(terms, q.weight(at)*at.height-floats.Dot(terms, q.estimate))
		if block.SetCol(filled, terms); filled == blockRows-1 {
			gram.SymRankK(gram, 1, block)
		}
		filled = (filled + 1) % blockRows
	}
	if filled > 0 {
		gram.SymRankK(gram, 1, block.Slice(0, p+1, 0, filled))
	}
	var normal mat.Cholesky
	if !normal.Factorize(gram.SliceSym(0, p)) {
		return errFlat
	}
	moments, step := mat.NewVecDense(p, mat.Col(nil, p, gram)[:p]), mat.NewVecDense(p, nil)
	_ = normal.SolveVecTo(step, moments) // a great condition number comes from the columns' scales, and is harmless
	floats.Add(q.estimate, step.RawVector().Data)
	variance := max(gram.At(p, p)-mat.Dot(step, moments), 0) / float64(s.Count-p)
	if before := q.sumOfSquares() / q.freedom(); before > 0 {
		widen(sampling, math.Sqrt(variance/before*float64(len(q.points))/float64(s.Count)))
	}
	return ctx.Err()
}

// optimum returns the point where the gradient g + 2Hz vanishes, if H is definite beyond its errors.
func (q *quadratic) optimum(f frame, e Estimate) Point {
	const limit = 3 // standard errors
	n := len(f.centre)
	values, stderr := e.Eigenvalues()
	var inverse, back mat.Dense
	if values[0] < limit*stderr[0] && values[n-1] > -limit*stderr[n-1] || inverse.Inverse(scaled(-2, e.H)) != nil {
		return Point{}
	}
	var z, x, gradient mat.VecDense
	_ = back.Inverse(f.t) // as in whitening
	z.MulVec(&inverse, mat.NewVecDense(n, q.estimate[1:1+n]))
	x.MulVec(&back, &z)
	optimum := Point{floats.AddTo(make([]float64, n), f.centre, x.RawVector().Data), make([]float64, n)}
	back.Mul(mat.DenseCopyOf(&back), &inverse)
	for g, d := range q.deviations {
		gradient.MulVec(e.deviations[g], &z)
		gradient.AddScaledVec(mat.NewVecDense(n, d[1:1+n]), 2, &gradient)
		x.MulVec(&back, &gradient)
		for i := range n {
			optimum.Stderr[i] = math.Hypot(optimum.Stderr[i], x.AtVec(i))
		}
	}
	for i, x := range optimum.X {
		optimum.Stderr[i] += 0x1p-52 * math.Abs(x)
	}
	return optimum
}
