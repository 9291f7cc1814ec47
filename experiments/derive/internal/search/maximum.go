package search

import (
	"cmp"
	"math"
	"slices"
)

const (
	// maximumTolerance is the relative accuracy at which a maximum is good enough. The function is flat to
	// its square there, which is near the error of most exact values.
	maximumTolerance = 1e-6
	// golden is the share of the larger part at which a golden section cuts, (3 − √5)/2.
	golden = 0.3819660112501051
	// scanned is the number of points, the ends among them, that pick the hill to climb.
	scanned = 5
	// inside is the share of the first gap at which a probe tells whether the maximum is at the end.
	inside = 1e-3
)

// Maximum finds the top of the hill that is highest at a few evenly spaced points.
func Maximum(p Problem) Result {
	t := &trail{Problem: p}
	xs := []float64{p.From}
	for i := 1; i < scanned-1; i++ {
		xs = append(xs, t.round(between(p.From, p.To, float64(i)/(scanned-1))))
	}
	scan, ok := t.at(slices.Compact(append(xs, p.To))...)
	if !ok {
		return Result{Status: Stopped}
	}
	i := slices.Index(scan, slices.MaxFunc(scan, func(a, b Point) int { return cmp.Compare(a.Y, b.Y) }))
	lo, best, hi := scan[max(i-1, 0)], scan[i], scan[min(i+1, len(scan)-1)]
	if !slices.ContainsFunc(scan, best.exceeds) {
		return Result{Status: Flat}
	}
	status := Found
	if best == lo || best == hi {
		inward := lo.X + hi.X - 2*best.X
		probe, ok := t.at(t.round(best.X + math.Copysign(max(inside*math.Abs(inward), t.unit()), inward)))
		switch {
		case !ok:
			return Result{Status: Stopped}
		case probe[0].Y > best.Y:
			best = probe[0]
		default:
			status = AtEnd
		}
	}
	if status == Found {
		if best, ok = t.climb(lo, best, hi); !ok {
			return Result{Status: Stopped}
		}
	}
	err, ok := t.enclose(best.X, t.resolution(lo, best, hi), best.exceeds)
	if !ok {
		return Result{Status: Stopped}
	}
	// Among integers, a lower neighbour is no candidate.
	if p.Integer && !slices.ContainsFunc(t.points, func(p Point) bool { return p.X != best.X && !best.exceeds(p) }) {
		err = 0
	}
	return Result{best.X, err, status}
}

// exceeds reports whether p is higher than q beyond their errors.
func (p Point) exceeds(q Point) bool { return p.Y-p.Error > q.Y+q.Error }

// unit returns the least distance between two arguments.
func (p Problem) unit() float64 {
	if p.Integer {
		return 1
	}
	return 0
}

func (p Problem) round(x float64) float64 {
	if p.Integer {
		return math.Round(x)
	}
	return x
}

// resolution returns how far from the top of the parabola through three points it has fallen by four times
// the error, which is twice what it takes to show.
func (p Problem) resolution(a, b, c Point) float64 {
	distance := max(p.tolerance(maximumTolerance, b.X), p.unit())
	if _, bend := parabola(a, b, c); bend < 0 {
		distance = max(distance, p.round(math.Sqrt(4*b.Error/-bend)))
	}
	return distance
}

// parabola returns the vertex of the parabola through three points, and its coefficient of x².
func parabola(a, b, c Point) (vertex, bend float64) {
	slope := (b.Y - a.Y) / (b.X - a.X)
	bend = ((c.Y-b.Y)/(c.X-b.X) - slope) / (c.X - a.X)
	return (a.X+b.X)/2 - slope/(2*bend), bend
}

// climb narrows a bracket by parabolas through the three highest points, and by golden sections where that is
// slow (Brent 1973, chapter 5). It ends when a step is too small to count, or changes nothing that shows.
func (t *trail) climb(lo, best, hi Point) (Point, bool) {
	second, third := lo, hi
	step, earlier := hi.X-lo.X, hi.X-lo.X
	for range maxSteps {
		tolerance := max(t.tolerance(maximumTolerance, best.X), t.unit())
		larger := hi.X - best.X
		if best.X-lo.X > larger {
			larger = lo.X - best.X
		}
		if math.Abs(larger) <= 1.5*tolerance {
			break
		}
		vertex, bend := parabola(second, best, third)
		guess := t.round(vertex) - best.X
		converging := bend < 0 && lo.X < best.X+guess && best.X+guess < hi.X && math.Abs(guess) < math.Abs(earlier)/2
		switch {
		case converging && !t.Integer && !best.exceeds(second) && math.Abs(guess) < t.resolution(second, best, third)/10:
			return best, true
		case converging && math.Abs(guess) >= tolerance:
			earlier, step = step, guess
		case converging:
			earlier, step = step, math.Copysign(tolerance, larger)
		default:
			earlier, step = larger, t.round(math.Copysign(max(golden*math.Abs(larger), tolerance), larger))
		}
		next, ok := t.at(best.X + step)
		if !ok {
			return best, false
		}
		lower := next[0]
		if lower.Y > best.Y {
			best, lower = lower, best
		}
		if lower.X < best.X {
			lo = lower
		} else {
			hi = lower
		}
		if lower.Y >= second.Y {
			second, third = lower, second
		} else if lower.Y >= third.Y {
			third = lower
		}
	}
	return best, true
}
