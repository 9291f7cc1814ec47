package path

import (
	"context"
	"math"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

const batch = 256

// An algorithm is the ES as it is defined, on positions. The coordinates of a step past the second are
// independent standard normals.
type algorithm struct {
	*simulator
	stream *random.Stream
	x, y   [batch]float64
	used   int

	parent, move []float64  // Xₜ, and the step M* that led to it
	step, child  []float64  // scratch
	best         []ranked   // the best μ children so far, in descending order of f
	width        [2]float64 // σ times the spread of x, and of y given x
}

// A ranked child has its f and its step.
type ranked struct {
	f    float64
	step []float64
}

func newAlgorithm(s *simulator, stream *random.Stream) *algorithm {
	point := func() []float64 { return make([]float64, s.dimension) }
	const quartiles = 1.3489795003921634 // their distance in the standard normal law
	var x, y [4]float64
	s.problem.Law.Transform([]float64{0.25, -0.25, 0.5, 0.5}, []float64{0.5, 0.5, 0.25, -0.25}, x[:], y[:])
	best := make([]ranked, s.problem.Mu())
	for i := range best {
		best[i].step = point()
	}
	return &algorithm{
		simulator: s, stream: stream, used: batch,
		width:  [2]float64{s.sigma * (x[0] - x[1]) / quartiles, s.sigma * (y[2] - y[3]) / quartiles},
		parent: point(), move: point(), step: point(), child: point(), best: best,
	}
}

// g is the constraint of Eq. 2; the objective f is the first coordinate.
func (s *algorithm) g(x []float64) float64 {
	return float64(s.problem.Cos*x[0]) + float64(s.problem.Sin*x[1])
}

// delta is Eq. 5. Rounding may leave a repaired parent just outside.
func (s *algorithm) delta() float64 { return max(-s.g(s.parent)/s.sigma, 0) }

// restart puts the parent at the starting distance from the constraint.
func (s *algorithm) restart() {
	clear(s.parent)
	s.parent[0], s.parent[1] = -s.start*s.width[0]*s.problem.Cos, -s.start*s.width[1]*s.problem.Sin
}

// rounds reports whether the parent is so far out, after a heavy-tailed step, that rounding would
// swallow much of the next.
func (s *algorithm) rounds() bool {
	const reach = 1e9
	return math.Abs(s.parent[0]) > reach*s.width[0] || math.Abs(s.parent[1]) > reach*s.width[1]
}

// size returns the size, in units of σ, of the numbers that the last generation added up.
func (s *algorithm) size() float64 {
	size := func(i int) float64 { return math.Abs(s.parent[i])/s.sigma + math.Abs(s.move[i]) }
	return s.problem.Cos*size(0) + s.problem.Sin*size(1)
}

func (s *algorithm) draw() {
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

// generation makes λ feasible children, and moves the parent by the weighted mean of the best steps.
func (s *algorithm) generation(ctx context.Context) error {
	for i := range s.best {
		s.best[i].f = math.Inf(-1)
	}
	for feasible := 0; feasible < s.problem.Lambda; {
		if s.used == batch && ctx.Err() != nil {
			return ctx.Err()
		}
		s.draw()
		vector.Combine(s.child, 1, s.parent, s.sigma, s.step) // Eq. 3
		if violation := s.g(s.child); violation > 0 {
			if s.problem.Handling == strategy.Resample {
				continue
			}
			s.repair(violation)
		}
		feasible++
		s.rank(s.parent[0] + float64(s.sigma*s.step[0]))
	}
	clear(s.move)
	if !s.problem.Elitist || s.best[0].f > s.parent[0] {
		for i, w := range s.problem.Weights {
			vector.AddScaled(s.move, w, s.best[i].step)
		}
	}
	vector.AddScaled(s.parent, s.sigma, s.move) // Eq. 4
	return nil
}

// repair changes the step of a child at which g has a positive value.
func (s *algorithm) repair(violation float64) {
	back := violation / s.sigma
	switch s.problem.Handling {
	case strategy.Truncate:
		vector.Scale(s.step, s.delta()/(s.delta()+back), s.step)
		return
	case strategy.Reflect:
		back *= 2
	}
	s.step[0], s.step[1] = s.step[0]-float64(back*s.problem.Cos), s.step[1]-float64(back*s.problem.Sin)
}

// rank puts the step, whose child has the given f, in its place among the best.
func (s *algorithm) rank(f float64) {
	at := len(s.best) - 1
	if !(f > s.best[at].f) {
		return
	}
	s.best[at], s.step = ranked{f, s.step}, s.best[at].step
	for ; at > 0 && f > s.best[at-1].f; at-- {
		s.best[at], s.best[at-1] = s.best[at-1], s.best[at]
	}
}

// illustrate records the parent of generation t, its δ, and the δ that Eq. 13 gives from the steps.
func (s *algorithm) illustrate(stats model.Stats, t int) {
	recursion := s.delta()
	if t > 0 {
		recursion = stats["from_steps"][t-1] - s.g(s.move)
	}
	stats["first"], stats["second"] = append(stats["first"], s.parent[0]), append(stats["second"], s.parent[1])
	stats["from_positions"] = append(stats["from_positions"], s.delta())
	stats["from_steps"] = append(stats["from_steps"], recursion)
}
