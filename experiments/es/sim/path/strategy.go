package path

import (
	"context"
	"math"

	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

const batch = 256

// A strategy is the (1,λ)-ES as the paper defines it. The coordinates of a step past the second are
// independent standard normals.
type strategy struct {
	*simulator
	stream *random.Stream
	x, y   [batch]float64
	used   int

	parent, selected  []float64  // Xₜ, and the step M* that led to it
	step, child, best []float64  // scratch
	width             [2]float64 // σ times the spread of x, and of y given x
}

func newStrategy(s *simulator, stream *random.Stream) *strategy {
	point := func() []float64 { return make([]float64, s.dimension) }
	const quartiles = 1.3489795003921634 // their distance in the standard normal law
	var x, y [4]float64
	s.problem.Law.Transform([]float64{0.25, -0.25, 0.5, 0.5}, []float64{0.5, 0.5, 0.25, -0.25}, x[:], y[:])
	return &strategy{
		simulator: s, stream: stream, used: batch,
		width:  [2]float64{s.sigma * (x[0] - x[1]) / quartiles, s.sigma * (y[2] - y[3]) / quartiles},
		parent: point(), selected: point(), step: point(), child: point(), best: point(),
	}
}

// g is the constraint of Eq. 2; the objective f is the first coordinate.
func (s *strategy) g(x []float64) float64 {
	return float64(s.problem.Cos*x[0]) + float64(s.problem.Sin*x[1])
}

// delta is Eq. 5.
func (s *strategy) delta() float64 { return -s.g(s.parent) / s.sigma }

// restart puts the parent at the starting distance from the constraint.
func (s *strategy) restart() {
	clear(s.parent)
	s.parent[0], s.parent[1] = -s.start*s.width[0]*s.problem.Cos, -s.start*s.width[1]*s.problem.Sin
}

// rounds reports whether the parent is so far out, after a heavy-tailed step, that rounding would
// swallow much of the next.
func (s *strategy) rounds() bool {
	const reach = 1e9
	return math.Abs(s.parent[0]) > reach*s.width[0] || math.Abs(s.parent[1]) > reach*s.width[1]
}

// size returns the size, in units of σ, of the numbers that the last generation added up.
func (s *strategy) size() float64 {
	size := func(i int) float64 { return math.Abs(s.parent[i])/s.sigma + math.Abs(s.selected[i]) }
	return s.problem.Cos*size(0) + s.problem.Sin*size(1)
}

func (s *strategy) draw() {
	if s.used == batch {
		s.problem.Law.Sample(s.stream, s.x[:], s.y[:])
		s.used = 0
	}
	s.step[0], s.step[1] = s.x[s.used], s.y[s.used]
	s.used++
	for i := 2; i < len(s.step); i++ {
		s.step[i] = s.stream.Normal()
	}
}

// generation replaces the parent by the best of λ children, each resampled until it is feasible.
func (s *strategy) generation(ctx context.Context) error {
	s.best[0] = math.Inf(-1)
	for feasible := 0; feasible < s.problem.Lambda; {
		if s.used == batch && ctx.Err() != nil {
			return ctx.Err()
		}
		s.draw()
		vector.Combine(s.child, 1, s.parent, s.sigma, s.step) // Eq. 3
		if s.g(s.child) > 0 {
			continue
		}
		if feasible++; s.child[0] > s.best[0] {
			s.best, s.child, s.selected, s.step = s.child, s.best, s.step, s.selected
		}
	}
	s.parent, s.best = s.best, s.parent // Eq. 4
	return nil
}

// illustrate records the parent of generation t, its δ, and the δ that Eq. 13 gives from the steps.
func (s *strategy) illustrate(stats model.Stats, t int) {
	recursion := s.delta()
	if t > 0 {
		recursion = stats["from_steps"][t-1] - s.g(s.selected)
	}
	stats["first"], stats["second"] = append(stats["first"], s.parent[0]), append(stats["second"], s.parent[1])
	stats["from_positions"], stats["from_steps"] = append(stats["from_positions"], s.delta()), append(stats["from_steps"], recursion)
}
