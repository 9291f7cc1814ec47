package agreement

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

const (
	// Clear is the least number of standard errors that counts as a difference.
	Clear = 5
	// falseAlarm bounds the chance that any of a run's honest comparisons passes its threshold.
	falseAlarm = 1e-5
	// freedom is the fewest degrees of freedom behind a standard error, which 64 chains give.
	freedom = 63
	// errorFactor multiplies an exact value's error, which is an estimate and no proof.
	errorFactor = 10
	// Rounding is the relative difference that floating-point arithmetic alone can make.
	Rounding = 1e-12
)

// Threshold returns the standard errors by which one of m comparisons must miss before chance is ruled
// out. It is Bonferroni's bound, which holds under any correlation, with the tails of Student's law.
func Threshold(m int) float64 {
	law := distuv.StudentsT{Sigma: 1, Nu: freedom}
	return max(Clear, -law.Quantile(falseAlarm/2/float64(max(m, 1))))
}

// A Number is a quantity of a cell, or a point of one of its curves. Its Quantity names either.
type Number struct {
	study.Row
	X float64 // model.None for a quantity
}

// Compared reports whether the number has both routes, and a standard error to measure their gap by.
func (n Number) Compared() bool {
	return model.Exists(n.Estimate) && model.Exists(n.Stderr) && n.Stderr > 0 && model.Exists(n.Exact)
}

// Z returns the estimate less the exact value, beyond the latter's error, in standard errors.
// A mean of skewed terms or a count that falls short understates its error as well, at worst in
// proportion. So such an error is scaled up to the exact value.
func (n Number) Z() float64 {
	gap, stderr := n.Estimate-n.Exact, n.Stderr
	if share := n.Estimate / n.Exact; share > 0 && share < 1 {
		// An estimate near 0 that is noise more than signal is no such count, and a gross fault must still show.
		const most = 2
		stderr *= min(1/share, most)
	}
	slack := Rounding * math.Abs(n.Exact)
	if model.Exists(n.ExactError) {
		slack += errorFactor * n.ExactError
	}
	return math.Copysign(max(math.Abs(gap)-slack, 0), gap) / stderr
}

// Points returns the points of a cell's curve, with both routes where they share an x.
func Points(c *study.Cell, name string) []Number {
	simulated, exact := c.Simulated.Curve(name), c.Exact.Curve(name)
	blank := study.Row{
		Quantity:   name,
		Estimate:   model.None,
		Stderr:     model.None,
		Exact:      model.None,
		ExactError: model.None,
	}
	points, index := make([]Number, len(simulated.X)), map[float64]int{}
	for i, x := range simulated.X {
		points[i], index[x] = Number{blank, x}, i
		if points[i].Estimate = simulated.Y[i]; simulated.Error != nil {
			points[i].Stderr = simulated.Error[i]
		}
	}
	for j, x := range exact.X {
		i, shared := index[x]
		if !shared {
			i, points = len(points), append(points, Number{blank, x})
		}
		if points[i].Exact, points[i].ExactError = exact.Y[j], 0; exact.Error != nil {
			points[i].ExactError = exact.Error[j]
		}
	}
	return points
}

// Numbers returns all that a cell has by both routes, under the names that its study declares.
// Derived quantities are left out, since they repeat what they are derived from.
func Numbers(s *study.Study, c *study.Cell) map[string][]Number {
	numbers := map[string][]Number{}
	add := func(declared string, n Number) {
		if n.Compared() {
			numbers[declared] = append(numbers[declared], n)
		}
	}
	for _, row := range s.Rows(*c) {
		if i := slices.IndexFunc(s.Quantities, func(q study.Quantity) bool { return study.Declares(q.Name, row.Quantity) }); i >= 0 {
			add(s.Quantities[i].Name, Number{row, model.None})
		}
	}
	for _, curve := range c.Simulated.Curves {
		i := slices.IndexFunc(s.Curves, func(d study.Curve) bool { return study.Declares(d.Name, curve.Name) })
		if i >= 0 && curve.Error != nil {
			for _, point := range Points(c, curve.Name) {
				add(s.Curves[i].Name, point)
			}
		}
	}
	return numbers
}
