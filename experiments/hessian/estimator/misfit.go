package estimator

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Without noise, any real function fails a test of fit. So a misfit that chance does not explain is
// refused only where it matters, and otherwise its effect on H is added to the errors.

// maxMisfit is the part of the curvature that a misfit may come to.
const maxMisfit = 0.05

// checkQuadratic looks for a misfit in three ways, and adds what it finds to the errors, or refuses.
func (q *quadratic) checkQuadratic(ctx context.Context) error {
	nearest, gap, err := q.againstNearest(ctx)
	if err != nil {
		return err
	}
	higher, drift := q.higherTerms(), q.serialMisfit()
	advice := "Keep the rows nearest to the optimum, with last or best"
	if nearest > 0 {
		advice += fmt.Sprintf(": about %d of them may do", nearest)
	}
	switch {
	case gap > maxMisfit:
		return refuse(NotQuadratic,
			"the values are not quadratic: the rows nearest to the best give an H that differs by %.0f%%. %s",
			100*gap, advice)
	case higher > maxMisfit:
		return refuse(NotQuadratic,
			"the values are not quadratic: terms of a higher order come to %.0f%% of the curvature. %s",
			100*higher, advice)
	case drift > maxMisfit:
		return refuse(NotQuadratic, "the values are not quadratic, or the objective drifts: neighbouring rows miss the fit "+
			"alike, by %.0f%% of the curvature. %s", 100*drift, advice)
	}
	return nil
}

// againstNearest fits the nearest half, quarter, … of the points, if they lie much closer than the rest. Fewer
// rows can give a far smaller error only if the others are not quadratic. It returns the relative gap
// to the H of the best such subset, and the size of the largest subset that agrees with that.
func (q *quadratic) againstNearest(ctx context.Context) (size int, gap float64, err error) {
	const closer, smaller = 100, 5 // in squared distance; in error
	radii, whole := sortedRadii(q.points), q.hessian()
	var best *quadratic
	var tried []*quadratic
	least := math.Inf(1)
	fewest := minRows(len(q.points[0].z))
	for count := len(radii); count > fewest; {
		if count = max(count/2, fewest); radii[count-1]*closer > radii[len(radii)-1] {
			continue
		}
		far := func(p point) bool { return p.radius > radii[count-1] }
		near, err := fitQuadratic(ctx, slices.DeleteFunc(slices.Clone(q.points), far))
		if _, refused := Refused(err); refused {
			break
		} else if err != nil {
			return 0, 0, err
		}
		e := near.hessian()
		distance := mat.Norm(difference(e.H, whole.H), 2)
		if tried = append(tried, near); e.noise() < least && smaller*e.noise() < max(whole.noise(), distance) {
			best, least = near, e.noise()
		}
	}
	if best == nil {
		return 0, 0, nil
	}
	q.doubt(best.estimate)
	agreeing := slices.IndexFunc(tried, func(near *quadratic) bool { return best.gap(near.estimate) < maxMisfit/smaller })
	return len(tried[agreeing].points), best.gap(q.estimate), nil
}

// gap returns the distance to the H of some other coefficients, relative to the fit's own.
func (q *quadratic) gap(other []float64) float64 {
	n := len(q.points[0].z)
	h := curvature(q.estimate, n)
	return mat.Norm(difference(curvature(other, n), h), 2) / mat.Norm(h, 2)
}

// curved returns the sum of squares that the curvature explains.
func (q *quadratic) curved() float64 {
	projection := q.projection[1+len(q.points[0].z):]
	return floats.Dot(projection, projection)
}

// higherTerms adds ever more terms of order 3 and 4 to the fit. For the most that predict better than
// the quadratic, it returns what they explain, relative to the curvature.
func (q *quadratic) higherTerms() (misfit float64) {
	const likelyZ, certainZ = 2.8, 4 // chance widens the errors of one sound log in 200, and refuses one in 15,000
	larger := q.clone()
	var coefficients []float64
	for i, family := range q.families() {
		if 3*len(family) > int(larger.freedom()) {
			break
		}
		for _, term := range family {
			larger.add(q.column(term))
		}
		// The square is one term, so its own z shows it sooner than a prediction does.
		var z float64
		if i == 0 && len(larger.q) > len(q.q) {
			z = q.score(larger.q[len(q.q)])
		}
		certain := z > certainZ || larger.predictsBetter(q.leastSquares)
		if certain || z > likelyZ {
			coefficients = larger.coefficients()
		}
		if certain {
			explained := q.sumOfSquares() - larger.sumOfSquares()*q.freedom()/larger.freedom()
			misfit = max(misfit, math.Sqrt(max(explained, 0)/q.curved()))
			if i == 0 { // in many dimensions the rows lie on a shell, where the square explains little but moves H much
				misfit = max(misfit, q.gap(coefficients))
			}
		}
	}
	if coefficients != nil {
		q.doubt(coefficients)
	}
	return misfit
}

// families returns the square of the fit, which shows a monotone transformation; then the cubes and fourth
// powers of the user's coordinates; then, in few dimensions, every cubic monomial.
func (q *quadratic) families() [][]func(point) float64 {
	const maxCubicDimension = 10 // 220 terms
	n := len(q.points[0].z)
	var row []float64
	square := func(p point) float64 {
		row = monomials(row, p.z, 1)
		form := floats.Dot(row[1+n:], q.estimate[1+n:])
		return form * (form + 2*floats.Dot(p.z, q.estimate[1:1+n])) // the rest of the square is quadratic
	}
	var powers, cubics []func(point) float64
	for i := range n {
		powers = append(powers,
			func(p point) float64 { return p.offset[i] * p.offset[i] * p.offset[i] },
			func(p point) float64 { return math.Pow(p.offset[i], 4) })
		cubics = append(cubics, func(p point) float64 { return p.z[i] * p.radius })
		for j := 0; j <= i && n <= maxCubicDimension; j++ {
			for k := range j + 1 {
				cubics = append(cubics, func(p point) float64 { return p.z[i] * p.z[j] * p.z[k] })
			}
		}
	}
	return [][]func(point) float64{{square}, powers, cubics}
}

// serialMisfit returns the part of the residuals that neighbouring rows share, relative to the curvature,
// or 0 if chance explains it.
func (q *quadratic) serialMisfit() float64 {
	const limit = 5 // standard errors
	var sum, squares float64
	for i, r := range q.residuals[1:] {
		product := r * q.residuals[i]
		sum, squares = sum+product, squares+product*product
	}
	if sum <= limit*math.Sqrt(squares) {
		return 0
	}
	return math.Sqrt(sum / q.curved())
}
