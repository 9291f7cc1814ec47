package estimate

import (
	"cmp"
	"math"
	"slices"

	"esrepro/experiments/model"
	"esrepro/experiments/num/root"
)

// A Root is where a curve crosses 0.
type Root struct{ At, Error float64 }

// Crossing returns the first place where a smooth curve changes sign, from points at ascending x
// with independent standard errors, or nil. Points that are missing or repeat an x are skipped.
// It interpolates through up to five points around the change. The error joins the propagated
// noise with the shift that the farthest of them makes; from only two points, that is a quarter of
// their distance.
func Crossing(x, y, stderr []float64) (root Root, ok bool) {
	var points []point
	for i := range x {
		if model.Exists(y[i]) && (points == nil || x[i] > points[len(points)-1].x) {
			p := point{x: x[i], y: y[i]}
			if stderr != nil {
				p.stderr = stderr[i]
			}
			points = append(points, p)
		}
	}
	for i := 1; i < len(points); i++ {
		if a, b := points[i-1], points[i]; (a.y < 0) != (b.y < 0) {
			return between(a, b, slices.Concat(points[:i-1], points[i+1:])), true
		}
	}
	return Root{}, false
}

type point struct{ x, y, stderr float64 }

func between(a, b point, others []point) Root {
	middle := (a.x + b.x) / 2
	slices.SortStableFunc(others, func(p, q point) int { return cmp.Compare(math.Abs(p.x-middle), math.Abs(q.x-middle)) })
	points := append([]point{a, b}, others[:min(len(others), 3)]...)
	at, shift := polynomialRoot(points), (b.x-a.x)/4
	if len(points) > 2 {
		shift = at - polynomialRoot(points[:len(points)-1])
	}
	_, noise := lagrange(points, at)
	return Root{at, math.Hypot(noise*(b.x-a.x)/(b.y-a.y), shift)}
}

// polynomialRoot returns a root of the polynomial through the points, between the first two.
func polynomialRoot(points []point) float64 {
	return root.Bisect(points[0].x, points[1].x, func(x float64) bool {
		y, _ := lagrange(points, x)
		return (y < 0) == (points[0].y < 0)
	})
}

// lagrange returns the polynomial through the points at x, with its standard error.
func lagrange(points []point, x float64) (y, stderr float64) {
	for _, p := range points {
		weight := 1.0
		for _, q := range points {
			if q.x != p.x {
				weight *= (x - q.x) / (p.x - q.x)
			}
		}
		y, stderr = y+weight*p.y, math.Hypot(stderr, weight*p.stderr)
	}
	return y, stderr
}
