package estimator

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A frame gives the coordinates z = T(x − centre) in which a log is round, about its best rows.
type frame struct {
	t      *mat.Dense
	centre []float64
	base   float64 // the least value, which is taken off all
}

// A point is a row in a frame.
type point struct {
	offset, z      []float64 // x − centre, and T times that
	radius, height float64   // |z|², and the value above the base
}

// newFrame finds the shape of some rows by Tyler's estimator, in which each row counts by its direction
// alone. The covariance of a run that shrinks would be that of its first rows.
func newFrame(rows [][]float64, n int) (frame, error) {
	const rounds = 6
	keeper := NewKeeper(n + 1)
	for _, row := range rows {
		keeper.Offer(row, row[n])
	}
	f := frame{identity(n), make([]float64, n), math.Inf(1)}
	for i, row := range keeper.Rows() { // a running mean leaves a constant column exactly at its centre
		floats.AddScaled(f.centre, 1/float64(i+1), floats.SubTo(make([]float64, n), row[:n], f.centre))
		f.base = min(f.base, row[n])
	}
	for range rounds {
		scatter := mat.NewSymDense(n, nil)
		for _, row := range rows {
			if p := f.place(row); p.radius > 0 {
				scatter.SymRankOne(scatter, float64(n)/float64(len(rows))/p.radius, mat.NewVecDense(n, p.z))
			}
		}
		t := whitening(scatter)
		if t == nil {
			return f, errFlat
		}
		f.t.Mul(t, mat.DenseCopyOf(f.t))
	}
	return f, nil
}

func (f frame) place(row []float64) point {
	n, z := len(f.centre), transformed(f.t, row, f.centre)
	return point{floats.SubTo(make([]float64, n), row[:n], f.centre), z, floats.Dot(z, z), row[n] - f.base}
}

// terms returns the number of coefficients of a quadratic in n variables.
func terms(n int) int { return (n + 1) * (n + 2) / 2 }

// monomials fills a slice with a weight times 1, the zᵢ, and the zᵢzⱼ for j ≤ i.
func monomials(all, z []float64, weight float64) []float64 {
	all = append(all[:0], weight)
	for _, x := range z {
		all = append(all, weight*x)
	}
	for i, x := range z {
		for _, y := range z[:i+1] {
			all = append(all, weight*x*y)
		}
	}
	return all
}

// curvature returns the H that the coefficients of the monomials give.
func curvature(coefficients []float64, n int) *mat.Dense {
	h := mat.NewDense(n, n, nil)
	for i := range n {
		for j, x := range coefficients[1+n+i*(i+1)/2:][:i+1] {
			h.Set(i, j, x/2)
			h.Set(j, i, h.At(j, i)+x/2)
		}
	}
	return h
}

// A quadratic is a weighted fit to some points.
type quadratic struct {
	*leastSquares
	points []point
	// knee is the radius past which the noise is taken to grow as the values do. Below it, the noise is
	// constant. That only sets the weights: the errors hold for any noise.
	knee       float64
	estimate   []float64   // the coefficients
	deviations [][]float64 // of the coefficients, as an Estimate has them
}

func (q *quadratic) weight(p point) float64 { return 1 / (1 + p.radius/q.knee) }

// fitQuadratic fits with the knee of the greatest restricted likelihood, among a few. A run that converges
// spans many orders of magnitude, and without weights only its first rows would count.
func fitQuadratic(ctx context.Context, points []point) (*quadratic, error) {
	const (
		maxKnees, minStep = 5, 30.0 // the weights need only be about right
		kneePenalty       = 6       // in deviance: weights that chance favours would make the errors too small
		converging        = 1e4     // the span of the radii from which weights are to be expected, and pay no penalty
	)
	radii := sortedRadii(points)
	low, high := radii[2*len(points[0].z)], radii[len(radii)-1]
	knees := []float64{math.Inf(1)}
	if low > 0 {
		for knee, step := low, max(minStep, math.Pow(high/low, 1.0/maxKnees)); knee*math.Sqrt(step) < high; knee *= step {
			knees = append(knees, knee)
		}
	}
	var best *quadratic
	least := math.Inf(1)
	for _, knee := range knees {
		q := &quadratic{points: points, knee: knee}
		deviance := q.fit(ctx)
		if !math.IsInf(knee, 1) && high < converging*low {
			deviance += kneePenalty
		}
		if deviance < least {
			best, least = q, deviance
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if best == nil {
		return nil, refuse(TooFew, "the rows lie on a quadric, such as a sphere or the corners of a box, "+
			"and so leave part of H open. Add rows at other distances")
	}
	// With few rows to spare the errors are themselves uncertain: widen them so that ±1.96 still covers 95%.
	student := distuv.StudentsT{Sigma: 1, Nu: min(best.freedom(), maxBatches)}
	widening := student.Quantile(0.975) / distuv.UnitNormal.Quantile(0.975)
	best.estimate, best.deviations = best.coefficients(), best.influences()
	widen(best.deviations, widening)
	return best, nil
}

func sortedRadii(points []point) []float64 {
	radii := make([]float64, len(points))
	for i, p := range points {
		radii[i] = p.radius
	}
	slices.Sort(radii)
	return radii
}

// fit solves the problem, and returns −2 times its restricted log likelihood, or +Inf if it is singular.
func (q *quadratic) fit(ctx context.Context) (deviance float64) {
	columns := make([][]float64, terms(len(q.points[0].z)))
	for k := range columns {
		columns[k] = make([]float64, len(q.points))
	}
	var row []float64
	for i, p := range q.points {
		row = monomials(row, p.z, q.weight(p))
		for k, x := range row {
			columns[k][i] = x
		}
		deviance -= 2 * math.Log(q.weight(p))
	}
	q.leastSquares = newLeastSquares(q.column(func(p point) float64 { return p.height }))
	for k, column := range columns {
		if ctx.Err() != nil || !q.add(column) {
			return math.Inf(1)
		}
		deviance += 2 * math.Log(q.r[k][k])
	}
	return deviance + q.freedom()*math.Log(q.sumOfSquares())
}

// column returns the weighted values of a function at the points.
func (q *quadratic) column(f func(point) float64) []float64 {
	column := make([]float64, len(q.points))
	for i, p := range q.points {
		column[i] = q.weight(p) * f(p)
	}
	return column
}

func widen(deviations [][]float64, factor float64) {
	for _, d := range deviations {
		floats.Scale(factor, d)
	}
}

// doubt adds the gap to some other coefficients, which are as credible, to the error.
func (q *quadratic) doubt(other []float64) {
	p := len(q.estimate)
	q.deviations = append(q.deviations, floats.SubTo(make([]float64, p), other[:p], q.estimate))
}

// hessian returns H in the frame.
func (q *quadratic) hessian() Estimate {
	n := len(q.points[0].z)
	e := Estimate{H: curvature(q.estimate, n)}
	for _, d := range q.deviations {
		e.deviations = append(e.deviations, curvature(d, n))
	}
	return e
}
