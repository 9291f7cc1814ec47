package regime

import (
	"math"

	"esrepro/experiments/es/internal/order"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
)

// Boundary describes a parent on the constraint, δ = 0. Its numbers are good to a few tens of percent.
type Boundary struct {
	Feasible float64 // the chance that a step is feasible
	// Wait is the mean number of generations until the parent moves. Elitism and truncation can keep it
	// where it is for long, or for ever. For other strategies it is 1.
	Wait float64
}

// BoundaryOf returns what a strategy meets at the constraint.
func BoundaryOf(law step.Law, s strategy.Strategy, theta float64) Boundary {
	rough := order.NormalScores(7, 0.75)
	b := Boundary{Feasible: feasibleAmong(law, theta, rough, rough, 1), Wait: 1}
	if s.Handling == strategy.Project || s.Handling != strategy.Truncate && !s.Elitist {
		return b
	}
	// A step that is feasible and better lies in a wedge of angle θ. One that is reflected into it does as well.
	_, _, better := law.First(0)
	wedge := feasibleAmong(law, theta, order.NormalScores(26, 0.25), order.NormalScores(21, 0.25), better)
	switch s.Handling {
	case strategy.Resample:
		wedge = min(wedge/b.Feasible, 1)
	case strategy.Reflect:
		wedge = max(wedge, reflectedBetter(law, theta))
	}
	moves := -math.Expm1(float64(s.Lambda) * math.Log1p(-min(wedge, 1)))
	if !s.Elitist { // a worse step is selected for want of truncated ones
		moves = max(moves, math.Pow(b.Feasible, float64(s.Lambda-s.Mu()+1)))
	}
	b.Wait = 1 / moves
	return b
}

// feasibleAmong returns the chance that a step has g < 0 and an x in the upper share of its law.
func feasibleAmong(law step.Law, theta float64, u, v order.Rule, share float64) (chance float64) {
	if share == 0 {
		return 0
	}
	sin, cos := math.Sincos(theta)
	x, y, weights := order.Steps(law, u.Greatest(1, share), v)
	for k, weight := range weights {
		if cos*x[k]+sin*y[k] < 0 && (share == 1 || x[k] > 0) {
			chance += weight
		}
	}
	return chance
}

// reflectedBetter returns the chance that a step is infeasible and its mirror image has x > 0.
func reflectedBetter(law step.Law, theta float64) (chance float64) {
	sin, cos := math.Sincos(theta)
	scores := order.NormalScores(16, 0.25)
	x, y, weights := order.Steps(law, scores, scores)
	for k, weight := range weights {
		if g := cos*x[k] + sin*y[k]; g > 0 && x[k] > 2*g*cos {
			chance += weight
		}
	}
	return chance
}
