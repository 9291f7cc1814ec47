package search

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"esrepro/experiments/num/root"
)

const (
	// maximumTolerance is the relative accuracy at which a maximum is good enough. The function is flat to
	// its square there, which is near the error of most exact values.
	maximumTolerance = 1e-6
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
	i := slices.Index(scan, highest(scan))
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
	resolution := p.resolution(lo, best, hi)
	if status == Found {
		if !t.climb(lo.X, hi.X, resolution) {
			return Result{Status: Stopped}
		}
		if best = highest(t.points); lo.X < best.X && best.X < hi.X {
			resolution = p.resolution(lo, best, hi) // by the error at the top itself
		}
	}
	if p.Integer && t.isPeak(best) {
		return Result{best.X, 0, status}
	}
	return t.enclose(best.X, resolution, best.exceeds, status)
}

func highest(points []Point) Point {
	return slices.MaxFunc(points, func(a, b Point) int { return cmp.Compare(a.Y, b.Y) })
}

// isPeak reports whether the integers next to a point are lower, or outside the interval.
func (t *trail) isPeak(top Point) bool {
	lower := func(x float64) bool {
		return x < t.From || x > t.To ||
			slices.ContainsFunc(t.points, func(p Point) bool { return p.X == x && top.exceeds(p) })
	}
	return lower(top.X-1) && lower(top.X+1)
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

// resolution returns how far from its top the parabola through three points has fallen by four times the error,
// which is twice what it takes to show.
func (p Problem) resolution(a, b, c Point) float64 {
	distance := max(p.tolerance(maximumTolerance), p.unit())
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

// climb evaluates points up to the top of a hill, and reports false if it was stopped. Among integers it
// bisects on the sign of the slope.
func (t *trail) climb(lo, hi, resolution float64) bool {
	if !t.Integer {
		// Brent's method goes as far as values can be told apart. The parabola through its last points sees further.
		found, err := root.Minimize(lo, hi, 4*resolution, t.function(func(p Point) float64 { return -p.Y }))
		ok := !errors.Is(err, root.ErrNotANumber)
		if ok && lo < found.Lo && found.Hi < hi {
			vertex, _ := parabola(t.point(found.Lo), t.point(found.X), t.point(found.Hi))
			if found.Lo < vertex && vertex < found.Hi {
				_, ok = t.at(vertex)
			}
		}
		return ok
	}
	for lo < hi {
		x := min(math.Floor(between(lo, hi, 0.5)), hi-1)
		next := x + max(1, math.Round(maximumTolerance*math.Abs(x))) // among huge integers, x + 1 shows no slope
		if next > hi || x < lo {
			break
		}
		pair, ok := t.at(x, next)
		switch {
		case !ok:
			return false
		case pair[1].Y > pair[0].Y:
			lo = next
		default:
			hi = x
		}
	}
	return true
}
