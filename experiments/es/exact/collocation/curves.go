package collocation

import (
	"math"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/es/exact/decay"
	"esrepro/experiments/es/internal/abscissa"
	"esrepro/experiments/model"
)

// A curveOf gives a function from a solution.
type curveOf func(solution) func(x float64) float64

// curve returns a function at those of some points where it is resolved.
func (s *stationary) curve(name string, points []float64, share, floor float64, of curveOf) model.Curve {
	return resolved(s.sample(name, points, of), share, floor)
}

// sample returns a function at some points, with errors from the level before the last. The change between levels
// oscillates, so a point takes the worst among its neighbours, in proportion if their values are larger. That
// proportion counts the change with both values, since one that is lost in the noise says nothing of its error.
func (s *stationary) sample(name string, points []float64, of curveOf) model.Curve {
	const safety, neighbours = 3, 6
	coarse, fine := of(s.solutions[0]), of(s.solutions[1])
	values, changes := make([]float64, len(points)), make([]float64, len(points))
	for i, x := range points {
		values[i] = fine(x)
		changes[i] = math.Abs(values[i] - coarse(x))
	}
	c := model.Curve{Name: name, X: points, Y: values}
	for i, y := range values {
		var worst float64
		for j := max(i-neighbours, 0); j <= min(i+neighbours, len(points)-1); j++ {
			change := changes[j]
			if math.Abs(y) < values[j] {
				change *= (math.Abs(y) + change) / (values[j] + change)
			}
			worst = max(worst, change)
		}
		c.Error = append(c.Error, safety*worst+s.draws.errEst()*math.Abs(y))
	}
	return c
}

// resolved leaves out the points whose error is more than a share of their value plus a floor.
func resolved(c model.Curve, share, floor float64) model.Curve {
	kept := model.Curve{Name: c.Name}
	for i, y := range c.Y {
		if c.Error[i] < share*math.Abs(y)+floor {
			kept.X, kept.Y, kept.Error = append(kept.X, c.X[i]), append(kept.Y, y), append(kept.Error, c.Error[i])
		}
	}
	return kept
}

// tail gives π(δ > d), for no cutoff at all. Far out it may dip below 0; clipping it there would hide its error.
func (s *stationary) tail(found solution) func(d float64) float64 {
	var laws []distribution
	for _, e := range found.equilibria {
		laws = append(laws, e.distribution(e.pi))
	}
	weights := make([]float64, len(laws))
	for i := range weights {
		weights[i] = extrapolate(found.cutoffs, s.tailIndex(), func(j int) float64 {
			if i == j {
				return 1
			}
			return 0
		})
	}
	return func(d float64) (tail float64) {
		widest := laws[len(laws)-1]
		for i, law := range laws {
			// A cutoff L takes the same mass from the tail at every d below it. Beyond L that is continued.
			if end := law.edges[len(law.density)]; d > end {
				tail += weights[i] * (widest.tailAt(d) - widest.tailAt(end))
			} else {
				tail += weights[i] * law.tailAt(d)
			}
		}
		return tail
	}
}

// innermost is the least distance worth a point of a curve.
func (s *stationary) innermost() float64 { return s.solutions[1].widest().edges[1] / 8 }

// densityCurve returns the mean density of π over the bins of the simulation. An atom at δ = 0 is in no bin.
func (s *stationary) densityCurve() model.Curve {
	const share, floor = 0.03, 0.003 // the floor is relative to the mean density
	width, middles := burnin.Bins(s.Law, s.Strategy, s.theta), make([]float64, burnin.BinCount)
	for i := range middles {
		middles[i] = (float64(i) + 0.5) * width
	}
	height := 1 / (burnin.BinCount * width)
	c := s.sample("stationary", middles, func(found solution) func(float64) float64 {
		tail := s.tail(found)
		return func(x float64) float64 { return (tail(x-width/2) - tail(x+width/2)) / width }
	})
	// Both levels have many of the same edges, and may ripple alike beside one. A panel's highest terms show that.
	e := s.solutions[1].widest()
	panels := (len(e.pi) - 1) / e.degree
	for i, x := range c.X {
		first, _ := e.locate(x-width/2, panels)
		last, _ := e.locate(x+width/2, panels)
		for k := first; k <= last; k++ {
			c.Error[i] = max(c.Error[i], e.densityRoughness(k, e.pi)/max(e.panel(k).Width(), width))
		}
		c.Y[i] = max(0, c.Y[i])
	}
	return resolved(c, share, floor*height)
}

// tailCurve returns π(δ > d), as far out as it is known to a few percent.
func (s *stationary) tailCurve(name string) model.Curve { return s.tailOf(name, s.tail) }

func (s *stationary) tailOf(name string, tail curveOf) model.Curve {
	const (
		least, most = 1e-10, 0.9 // below the least, two levels may agree on what is only rounding
		share       = 0.1
	)
	coarse, fine := s.solutions[0].widest(), tail(s.solutions[1])
	var distances []float64
	for _, d := range abscissa.Distances(s.innermost(), coarse.edges[coarse.active]) {
		p := fine(d)
		if p < least {
			break
		}
		if p < most {
			distances = append(distances, d)
		}
	}
	return s.curve(name, distances, share, 0, tail)
}

// tailDecay returns the quantities that describe a tail that is not exponential.
func (s *stationary) tailDecay(tail model.Curve) []model.Quantity {
	if s.regime.Corrected {
		return nil
	}
	return decay.OfTail(tail)
}

// bulk returns a distance within which lies 99% of the stationary law, or ten cores of a heavy one.
func (s *stationary) bulk() (end float64) {
	tail := s.tail(s.solutions[1])
	for _, end = range abscissa.Distances(s.innermost(), 10*s.core) {
		if tail(end) < 0.01 {
			break
		}
	}
	return end
}

// driftCurve returns ΔV(δ) = −E[g(move) | δ] across the bulk of π, and until the constraint is out of a step's reach.
func (s *stationary) driftCurve() model.Curve {
	const name, steps, share = "drift", 6, 0.01
	if !s.regime.Rate.Finite {
		return model.Curve{Name: name}
	}
	coarse := s.solutions[0].widest()
	points := abscissa.Even(min(max(s.bulk(), steps*s.UnitG), coarse.edges[coarse.sources()]))
	return s.curve(name, points, share, share*s.UnitG, func(found solution) func(float64) float64 {
		e := found.widest()
		drift := make([]float64, len(e.rows))
		for i, r := range e.rows {
			drift[i] = -extrapolate(found.cutoffs, s.moveIndex()-1, func(c int) float64 {
				return s.Cos*r.within[c].X + s.Sin*r.within[c].Y
			})
		}
		return func(delta float64) float64 { return e.interpolate(drift, delta) }
	})
}
