package collocation

import (
	"math"
	"slices"

	"esrepro/experiments/model"
)

// tailSlopes returns the exponent −d ln π(δ > d)/d ln d over the farthest decade of a tail curve, and its ratio
// to that two decades before, which is 1 for a power law.
func (s *stationary) tailSlopes(tail model.Curve) (exponent, steepening model.Quantity) {
	// Only powers of two keep to the curve's points. The tail proper holds less than a tenth of the mass.
	const decade, threeDecades, inTail = 8, 1024, 0.1
	slope := func(from float64) model.Quantity {
		near, far := slices.Index(tail.X, from), slices.Index(tail.X, decade*from)
		if near < 0 || far < 0 || tail.Y[near] > inTail {
			return model.Quantity{Value: model.None}
		}
		return model.Quantity{
			Value: math.Log(tail.Y[near]/tail.Y[far]) / math.Log(decade),
			Error: -(math.Log1p(-tail.Error[near]/tail.Y[near]) + math.Log1p(-tail.Error[far]/tail.Y[far])) / math.Log(decade),
		}
	}
	missing := model.Missing("", "none: the stationary law has an exponential tail")
	if s.regime.Corrected {
		return missing, missing
	}
	for _, end := range slices.Backward(tail.X) {
		if first, last := slope(end/threeDecades), slope(end/decade); first.Value > first.Error && model.Exists(last.Value) {
			ratio := last.Value / first.Value
			return last, model.Quantity{Value: ratio, Error: (last.Value+last.Error)/(first.Value-first.Error) - ratio}
		}
	}
	missing.Note = "no exact value: the tail is not resolved over three decades"
	return missing, missing
}

// slowing returns the time that a gap takes for its last tenfold fall, over the time for that three decades
// before. The error is the change when every point moves to either end of its own.
func slowing(gap model.Curve) model.Quantity {
	const briefest = 2 // generations; a faster fall is not resolved
	end := len(gap.Y) - 1
	if end < 0 || slices.Max(gap.Y) < 1e4*gap.Y[end] {
		return model.Missing("", "no exact value: the gap is not resolved over four decades")
	}
	ratio := func(sign float64) float64 {
		y := func(i int) float64 { return gap.Y[i] + sign*gap.Error[i] }
		passes := func(factor float64) float64 { // the last time that it is that many times its final value
			level, i := factor*y(end), end-1
			for i > 0 && y(i) < level {
				i--
			}
			return gap.X[i] + (gap.X[i+1]-gap.X[i])*math.Log(y(i)/level)/math.Log(y(i)/y(i+1))
		}
		return (gap.X[end] - passes(10)) / max(passes(1e3)-passes(1e4), briefest)
	}
	value := ratio(0)
	return model.Quantity{Value: value, Error: max(math.Abs(ratio(1)-value), math.Abs(ratio(-1)-value))}
}

// distance returns the largest gap between two curves at the points that they share.
func distance(a, b model.Curve) model.Quantity {
	largest, bound := model.Missing("", outOfReach), 0.0
	for i, x := range a.X {
		if j := slices.Index(b.X, x); j >= 0 {
			gap, err := math.Abs(a.Y[i]-b.Y[j]), a.Error[i]+b.Error[j]
			if bound = max(bound, gap+err); !(gap <= largest.Value) {
				largest = model.Quantity{Value: gap}
			}
			largest.Error = bound - largest.Value
		}
	}
	return largest
}
