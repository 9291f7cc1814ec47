// Package search finds a root or a maximum of a function that is costly, and known only up to an error.
//
// The error of a result is no estimate: on either side of it the function was evaluated, and there its sign, or
// its being lower, is beyond its own error. That holds if the root or the maximum is the only one between them.
package search

import (
	"math"
	"slices"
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

// widening is the factor by which the distance of a probe grows until its value is beyond doubt.
const widening = 4

// A trail is a problem with the points evaluated so far.
type trail struct {
	Problem
	points []Point
}

func (t *trail) at(xs ...float64) ([]Point, bool) {
	points, ok := t.F(xs...)
	if ok {
		t.points = append(t.points, points...)
	}
	return points, ok
}

// point returns a point that has been evaluated.
func (t *trail) point(x float64) Point {
	return t.points[slices.IndexFunc(t.points, func(p Point) bool { return p.X == x })]
}

// function returns some value of a point as a function of x, which is NaN once the search is stopped.
func (t *trail) function(value func(Point) float64) func(x float64) float64 {
	return func(x float64) float64 {
		if points, ok := t.at(x); ok {
			return value(points[0])
		}
		return math.NaN()
	}
}

// enclose returns x as the result. Within its error there is, on either side, an end of the interval or a point
// that is outside. Where no known point is near enough, it probes at a distance, which it widens.
func (t *trail) enclose(x, distance float64, outside func(p Point) bool, status Status) Result {
	distance = max(distance, 4*0x1p-52*math.Abs(x)) // or a probe would be x itself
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
		const nearEnough = 1.5 // a known point this much further off spares a probe
		if below > nearEnough*distance {
			probes = append(probes, x-distance)
		}
		if above > nearEnough*distance {
			probes = append(probes, x+distance)
		}
		if probes == nil {
			return Result{x, max(below, above), status}
		}
		if _, ok := t.at(probes...); !ok {
			return Result{Status: Stopped}
		}
		distance *= widening
	}
}

// tolerance returns a distance relative to the least size of a point in the interval or, if that holds 0, to a
// small share of it.
func (p Problem) tolerance(relative float64) float64 {
	if p.From > 0 || p.To < 0 {
		return relative * min(math.Abs(p.From), math.Abs(p.To))
	}
	return relative * (p.To - p.From) * 1e-3
}

// between returns the point at a share of the way from a to b, on a log scale if b is many times a.
func between(a, b, share float64) float64 {
	const manyTimes = 100
	if a > 0 && b > manyTimes*a {
		return a * math.Pow(b/a, share)
	}
	return a + float64(share*(b-a))
}
