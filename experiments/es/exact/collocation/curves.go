package collocation

import (
	"math"

	"esrepro/experiments/es/internal/abscissa"
	"esrepro/experiments/model"
)

// curve returns a function at some points, with errors from the level before the last. It leaves
// out the points whose error is more than a share of their value plus a floor.
func (s *stationary) curve(name string, points []float64, share, floor float64, of func(solution) func(x float64) float64) model.Curve {
	coarse, fine, c := of(s.solutions[0]), of(s.solutions[1]), model.Curve{Name: name}
	for _, x := range points {
		y := fine(x)
		if doubt := 3 * math.Abs(y-coarse(x)); doubt < share*math.Abs(y)+floor {
			c.X, c.Y, c.Error = append(c.X, x), append(c.Y, y), append(c.Error, doubt)
		}
	}
	return c
}

// ofLaw turns a function of a law and a distance into that of π, for no cutoff at all.
func (s *stationary) ofLaw(f func(shape, float64) float64) func(solution) func(float64) float64 {
	return func(found solution) func(float64) float64 {
		var shapes []shape
		for _, e := range found.equilibria {
			shapes = append(shapes, e.shape(e.pi))
		}
		return func(delta float64) float64 {
			return max(0, extrapolate(found.cutoffs, s.tailIndex(), func(i int) float64 { return f(shapes[i], delta) }))
		}
	}
}

// bulk returns a distance within which lies 99% of the stationary law, or the core of a heavy one.
func (s *stationary) bulk() (end float64) {
	tail := s.ofLaw(shape.tailAt)(s.solutions[1])
	for _, end = range abscissa.Distances(s.edges[1]/8, 10*s.core) {
		if tail(end) < 0.01 {
			break
		}
	}
	return end
}

// densityCurve returns the density of π.
func (s *stationary) densityCurve() model.Curve {
	bulk := s.bulk()
	return s.curve("stationary", abscissa.Even(bulk), 0.03, 0.003/bulk, s.ofLaw(shape.densityAt))
}

// tailCurve returns π(δ > d), as far out as it is known to a few percent.
func (s *stationary) tailCurve(name string) model.Curve {
	return s.tailOf(name, s.ofLaw(shape.tailAt))
}

func (s *stationary) tailOf(name string, tail func(solution) func(float64) float64) model.Curve {
	const least = 1e-10 // below this, two levels may agree on what is only rounding
	coarse, fine := s.solutions[0].widest(), tail(s.solutions[1])
	var distances []float64
	for _, d := range abscissa.Distances(s.edges[1]/8, coarse.states[len(coarse.states)-1]) {
		p := fine(d)
		if p < least {
			break
		}
		if p < 0.9 {
			distances = append(distances, d)
		}
	}
	return s.curve(name, distances, 0.1, 0, tail)
}

// driftCurve returns ΔV(δ) = −E[g(M*) | δ] across the bulk of π and six units at least.
func (s *stationary) driftCurve() model.Curve {
	const name = "drift"
	if !s.regime.Rate.Finite {
		return model.Curve{Name: name}
	}
	points := abscissa.Even(max(s.bulk(), 6*s.unitG))
	return s.curve(name, points, 0.01, 0.01*s.unitG, func(found solution) func(float64) float64 {
		e := found.widest()
		drift := make([]float64, len(e.states))
		for i, m := range e.moments {
			drift[i] = -extrapolate(found.cutoffs, s.regime.Up-1, func(c int) float64 { return s.cos*m[c].x + s.sin*m[c].y })
		}
		return func(delta float64) float64 { return e.interpolate(drift, delta) }
	})
}
