package figure

import (
	"math"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
)

// A scale maps an axis to [0, 1]. gonum/plot sees only that interval, and so never meets the
// constant, empty or non-positive data on which it would panic.
type scale struct {
	exhibit.Axis
	lo, hi     float64 // after transform; lo > hi while there are no data
	fractional bool    // some value is not an integer
	tight      bool    // the axis has no margins
	grounded   bool    // the axis has no margin below 0, where bars stand
}

func newScale(a exhibit.Axis) scale {
	a.Log = a.Log && a.Categories == nil
	return scale{Axis: a, lo: math.Inf(1), hi: math.Inf(-1)}
}

// holds reports whether x has a place on the axis. The bound keeps differences finite.
func (s scale) holds(x float64) bool { return math.Abs(x) < 1e305 && (x > 0 || !s.Log) }

func (s scale) transform(x float64) float64 {
	if s.Log {
		return math.Log10(max(x, 0))
	}
	return x
}

// unit returns the position of x, which is kept near enough to [0, 1] for lines to be clipped.
func (s scale) unit(x float64) float64 { return s.at(s.transform(x)) }

// at is unit for a value after transform.
func (s scale) at(t float64) float64 { return min(max((t-s.lo)/(s.hi-s.lo), -1e6), 1e6) }

// edges returns the edges of bins, after transform, halfway between their ascending centres.
func (s scale) edges(centres []float64) []float64 {
	n := len(centres)
	if n == 1 {
		return []float64{s.transform(centres[0]) - 0.5, s.transform(centres[0]) + 0.5}
	}
	edges := make([]float64, n+1)
	for i := 1; i < n; i++ {
		edges[i] = (s.transform(centres[i-1]) + s.transform(centres[i])) / 2
	}
	edges[0], edges[n] = 2*s.transform(centres[0])-edges[1], 2*s.transform(centres[n-1])-edges[n-1]
	return edges
}

// span includes values after transform.
func (s *scale) span(values []float64) {
	for _, t := range values {
		if model.Exists(t) {
			s.lo, s.hi, s.fractional = min(s.lo, t), max(s.hi, t), true
		}
	}
}

func (s *scale) include(x float64) {
	if s.holds(x) {
		s.lo, s.hi = min(s.lo, s.transform(x)), max(s.hi, s.transform(x))
		s.fractional = s.fractional || x != math.Trunc(x)
	}
}

func (s scale) limited() bool {
	return len(s.Limits) == 2 && s.holds(s.Limits[0]) && s.holds(s.Limits[1]) && s.Limits[0] < s.Limits[1]
}

// shows reports whether x is not cut off by the limits.
func (s scale) shows(x float64) bool { return s.meets(x, x) }

// meets reports whether the limits leave anything of the interval between two values.
func (s scale) meets(a, b float64) bool {
	return !s.limited() || s.Limits[0] <= max(a, b) && min(a, b) <= s.Limits[1]
}

// settle turns the range of the data into that of the axis.
func (s *scale) settle() {
	switch {
	case s.limited():
		s.lo, s.hi, s.fractional = s.transform(s.Limits[0]), s.transform(s.Limits[1]), true
	case len(s.Categories) > 0:
		s.lo, s.hi = -0.5, float64(len(s.Categories))-0.5
	case s.lo > s.hi:
		s.lo, s.hi = 0, 1
	case s.grounded && !s.Log && s.lo == 0:
		s.hi *= 1.05
	case !s.tight:
		s.widen(0.05 * (s.hi - s.lo))
	}
	// Rounding errors are no features to magnify.
	if size := max(math.Abs(s.lo), math.Abs(s.hi)); s.Log && s.hi-s.lo < 1e-10 || size < 1e-290 {
		s.widen(1)
	} else if s.hi-s.lo < 1e-10*size {
		s.widen(0.1 * size)
		s.fractional = true
	}
}

func (s *scale) widen(by float64) { s.lo, s.hi = s.lo-by, s.hi+by }

// share gives like axes one range, so that panels compare at a glance, unless that would
// squeeze the data of some panel into less than a third of it.
func share(scales []*scale) {
	for _, s := range scales {
		like := slices.DeleteFunc(slices.Clone(scales), func(o *scale) bool {
			return o.Label != s.Label || o.Log != s.Log || o.limited() || o.lo > o.hi
		})
		lo, hi, least := math.Inf(1), math.Inf(-1), math.Inf(1)
		for _, o := range like {
			lo, hi, least = min(lo, o.lo), max(hi, o.hi), min(least, o.hi-o.lo)
		}
		if least >= (hi-lo)/3 {
			for _, o := range like {
				o.lo, o.hi = lo, hi
			}
		}
	}
}
