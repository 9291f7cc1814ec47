// Package decay reads off the exact curves of a chain how π's tail and the gap to π fall: geometrically,
// or as a power. These are the marks by which Proposition 2 is tested.
package decay

import (
	"math"
	"slices"

	"esrepro/experiments/model"
)

// at returns the value of a curve at x and its error, or None if it has no point there.
func at(c model.Curve, x float64) (y, bound float64) {
	if i := slices.Index(c.X, x); i >= 0 {
		return c.Y[i], c.Error[i]
	}
	return model.None, model.None
}

// OfTail returns tail_exponent, which is −d ln π(δ > d)/d ln d over the farthest decade that is resolved, and
// tail_steepening, its ratio to that over the first of the last three. All three must lie in the tail.
func OfTail(tail model.Curve) []model.Quantity {
	const (
		decade, three = 8, 1024 // only powers of two keep to the curve's points
		bulk          = 0.1     // the tail starts below this mass
		reason        = "π's tail is not resolved over three decades, as an exponential or a steep one never is"
	)
	slope := func(to float64) (value, bound float64) {
		near, nearError := at(tail, to/decade)
		far, farError := at(tail, to)
		return math.Log(near/far) / math.Log(decade), -(math.Log1p(-nearError/near) + math.Log1p(-farError/far)) / math.Log(decade)
	}
	if n := len(tail.X); n > 0 && tail.X[n-1] >= three {
		end := tail.X[n-1]
		first, firstError := slope(end / three * decade)
		last, lastError := slope(end)
		if mass, _ := at(tail, end/three); mass < bulk && first > firstError && model.Exists(lastError) {
			return []model.Quantity{
				{Name: "tail_exponent", Value: last, Error: lastError},
				{Name: "tail_steepening", Value: last / first, Error: (last+lastError)/(first-firstError) - last/first},
			}
		}
	}
	return []model.Quantity{model.Missing("tail_exponent", reason), model.Missing("tail_steepening", reason)}
}

// Slowing returns gap_slowing: the time that a gap takes for its last tenfold fall, over the time for that
// three decades before. Its error is the change that the points' errors can make in the levels that it passes.
func Slowing(gap model.Curve) model.Quantity {
	const (
		name     = "gap_slowing"
		shortest = 2 // generations; a quicker fall is not resolved
	)
	end := len(gap.Y) - 1
	if end < 1 || slices.Max(gap.Y) < 1e4*gap.Y[end] {
		return model.Missing(name, "the gap to π has not fallen by four decades")
	}
	// passes returns the last time that the gap is so many times its final value, and a bound on its error.
	passes := func(factor float64) (t, bound float64) {
		level, i := factor*gap.Y[end], end-1
		for gap.Y[i] < level {
			i--
		}
		pace := (gap.X[i+1] - gap.X[i]) / math.Log(gap.Y[i]/gap.Y[i+1])
		relative := gap.Error[end]/gap.Y[end] + max(gap.Error[i]/gap.Y[i], gap.Error[i+1]/gap.Y[i+1])
		return gap.X[i] + pace*math.Log(gap.Y[i]/level), pace * relative
	}
	last, lastError := passes(10)
	from, fromError := passes(1e4)
	to, toError := passes(1e3)
	late, early := gap.X[end]-last, max(to-from, shortest)
	most := (late + lastError) / max(early-fromError-toError, shortest)
	return model.Quantity{Name: name, Value: late / early, Error: most - late/early}
}

// Distance returns distance_to_pi: the greatest difference between two tails, wherever π's is above 1%.
func Distance(tail, stationary model.Curve) model.Quantity {
	const name, least = "distance_to_pi", 0.01
	q := model.Quantity{Name: name}
	for i, d := range stationary.X {
		if y, bound := at(tail, d); stationary.Y[i] >= least {
			q.Value, q.Error = max(q.Value, math.Abs(y-stationary.Y[i])), max(q.Error, bound+stationary.Error[i])
		}
	}
	if len(stationary.X) == 0 || !model.Exists(q.Value) {
		return model.Missing(name, "the last law is not resolved wherever π is")
	}
	return q
}
