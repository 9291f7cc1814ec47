package chain

import (
	"cmp"
	"math"
	"slices"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/es/internal/order"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
)

// jumps is a rough law of the steps that are selected at a typical δ, out to tails of 1e-15. The spread
// between chains knows nothing of steps that a run has not met, so this tells whether such steps matter.
type jumps struct {
	all   []jump
	share float64 // of the move that one step makes
}

// A jump is a selected step, with its chance in a generation and the way back to the constraint that it starts.
type jump struct {
	chance      float64
	step        Sums    // what it adds by itself
	generations float64 // of the way back
	back        Sums    // what each of these adds
}

// jumps returns those of a run.
func (s *simulator) jumps(total model.Stats, samples int64) *jumps {
	p, far := s.problem, burnin.NewFar(s.problem)
	drift := far.Drift(s.regime.Limit)
	delta := math.Inf(1)
	if s.regime.MeanDelta.Finite {
		delta, _ = estimate.ChainMean(total[meanDelta], samples)
	} else if s.regime.Stationary {
		delta = far.Scale()
	}
	moments := map[int]burnin.Moments{} // by the binary exponent of the distance
	points := s.selected(delta)
	j := &jumps{all: make([]jump, 0, len(points)), share: 1 / p.EffectiveMu()}
	for _, c := range points {
		x, y := j.share*c.x, j.share*c.y
		next := jump{chance: c.chance / j.share, step: Sums{X: x, Y: y, Square: x*x + y*y, Growth: -j.share * c.g}}
		if away := -j.share * c.g; away > 0 && s.regime.Stationary {
			_, exponent := math.Frexp(max(away, drift.Distance))
			m, known := moments[exponent]
			if !known {
				m = far.At(math.Ldexp(1, exponent))
				moments[exponent] = m
			}
			speed, square := max(m.G, drift.Speed), m.X*m.X+m.Y*m.Y
			next.generations, next.back = away/speed, Sums{
				X: m.X, Y: m.Y, Square: square + j.share*(m.Square-square),
				Delta: 2*delta + away/2, Draws: float64(p.Lambda), Growth: -speed,
			}
		}
		j.all = append(j.all, next)
	}
	return j
}

// A point is a step with a chance.
type point struct{ x, y, g, chance float64 }

// selected returns the feasible steps at the nodes of a grid, each with its mean weight in a move from δ.
func (s *simulator) selected(delta float64) []point {
	p, scores := s.problem, order.NormalScores(20, 0.4)
	x, y, weights := order.Steps(p.Law, scores, scores)
	points := make([]point, 0, len(x))
	var feasible float64
	for k, weight := range slices.Backward(weights) {
		c := point{chance: weight}
		if c.x, c.y, c.g = p.Repair(x[k], y[k], delta); c.g <= delta {
			points, feasible = append(points, c), feasible+weight
		}
	}
	if p.Handling != strategy.Resample {
		slices.SortFunc(points, func(a, b point) int { return cmp.Compare(b.x, a.x) })
	}
	better := 0.0
	for first, end := 0, 0; first < len(points); first = end {
		if p.Elitist && points[first].x <= 0 {
			return points[:first]
		}
		var tied float64
		for ; end == first || end < len(points) && points[end].x == points[first].x; end++ {
			tied += points[end].chance / feasible
		}
		weight := math.Exp(order.LogDensity(p.Strategy, min(better+tied/2, 1-1e-16))) / feasible
		for i := first; i < end; i++ {
			points[i].chance *= weight
		}
		better += tied
	}
	return points
}

// outweigh reports whether steps too rare for a run of n generations could make its error bar false.
//
// Steps that a run expects k times are all absent with a chance e⁻ᵏ, which biases it by their share of the
// mean. That is as harmless as normal noise if it stays below (½ + k/4) standard errors for every k. The
// worst set is of the steps that each move the estimate by over a quarter of its standard error.
func (j *jumps) outweigh(a average, mean, stderr, n float64) bool {
	var excess float64
	for _, c := range j.all {
		size := c.generations * (a.of(c.back) - mean)
		if direct := a.of(c.step); direct != 0 { // δ and the draws belong to the way back alone
			size += direct - j.share*mean
		}
		if over := math.Abs(size) - n*stderr/4; over > 0 {
			excess += c.chance * over
		}
	}
	return excess > stderr/2
}
