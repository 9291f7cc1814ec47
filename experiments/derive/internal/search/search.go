// Package search finds a root or a maximum of a function that is costly, and known only up to an error.
//
// The error of a result is no estimate: on either side of it the function was evaluated, and there its sign, or
// its being lower, is beyond its own error. That holds if the root or the maximum is the only one between them.
package search

import (
	"math"
)

// A Point is a value of the function, with a bound on its error.
type Point struct{ X, Y, Error float64 }

// A Problem is a function on an interval.
type Problem struct {
	From, To float64
	Integer  bool // only whole numbers count
	// F evaluates the function at several points at once. If it reports false, the search ends as Stopped.
	F func(xs ...float64) ([]Point, bool)
}

// A Result is the outcome of a search. X and Error mean nothing with Stopped, NoSignChange and Flat.
type Result struct {
	X, Error float64
	Status   Status
}

// Status says how a search ended.
type Status int

// The ways for a search to end.
const (
	Found        Status = iota
	Stopped             // by F
	NoSignChange        // between the ends
	Jump                // the sign changes at X, but the function does not pass through 0
	AtEnd               // the maximum is at an end of the interval
	Flat                // no value differs from the others by more than its error
)

// maxSteps bounds an iteration. Bisection alone would need 40 steps to a root's tolerance, and golden sections 30.
const maxSteps = 100

// widening is the factor by which the distance of a probe grows until its value is beyond doubt.
const widening = 4

// A trail is a problem with the points evaluated so far.
type trail struct {
	Problem
	points []Point
}

func (t *trail) at(xs ...float64) ([]Point, bool) {
	points, ok := t.F(xs...)
	t.points = append(t.points, points...)
	return points, ok
}

// enclose returns the distance from x within which there is, on either side, an end of the interval or a point
// that is outside. Where no known point is near enough, it probes at a distance, which it widens.
func (t *trail) enclose(x, distance float64, outside func(p Point) bool) (float64, bool) {
	for {
		below, above := x-t.From, t.To-x
		for _, p := range t.points {
			if p.X < x && outside(p) {
				below = min(below, x-p.X)
			} else if p.X > x && outside(p) {
				above = min(above, p.X-x)
			}
		}
		var probes []float64
		if below > widening*distance {
			probes = append(probes, x-distance)
		}
		if above > widening*distance {
			probes = append(probes, x+distance)
		}
		if probes == nil {
			return max(below, above), true
		}
		if _, ok := t.at(probes...); !ok {
			return 0, false
		}
		distance *= widening
	}
}

// tolerance returns a relative distance from x. Near 0 it is relative to a small share of the interval.
func (p Problem) tolerance(relative, x float64) float64 {
	scale := (p.To - p.From) * 1e-3
	if p.From > 0 || p.To < 0 {
		scale = 0
	}
	return relative * max(math.Abs(x), scale)
}

// between returns the point at a share of the way from a to b, on a log scale if b is many times a.
func between(a, b, share float64) float64 {
	const manyTimes = 100
	if a > 0 && b > manyTimes*a {
		return a * math.Pow(b/a, share)
	}
	return a + float64(share*(b-a))
}
