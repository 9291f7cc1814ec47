package adaptive

import (
	"context"
	"math"

	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// batch is the number of children drawn at a time, a power of two.
const batch = 512

// self runs σ-self-adaptation, one chain after another, on a common supply of children.
type self struct {
	adaptation.Self
	distances
	problem *selection.Problem
	stream  *random.Stream

	logXi, xi, f, g [batch]float64 // of each child: ln ξ, ξ, f(ξM) and g(ξM)
	used            int
}

func newSelf(r adaptation.Self, p *selection.Problem, stream *random.Stream, start distances) *self {
	return &self{Self: r, distances: start, problem: p, stream: stream, used: batch}
}

func (s *self) advance(ctx context.Context, generations int64, growth []float64) error {
	for i := range growth {
		for range generations {
			var best uint64
			var g, xi, logXi float64
			for need := s.problem.Lambda; need > 0; {
				if s.used == batch {
					if err := ctx.Err(); err != nil {
						return err
					}
					s.draw()
				}
				var top uint64
				if top, need = s.scan(s.delta[i], need); top > best {
					child := top % batch
					best, g, xi, logXi = top, s.g[child], s.xi[child], s.logXi[child]
				}
			}
			growth[i] += logXi
			s.move(i, (s.delta[i]-g)/xi, g, logXi)
		}
	}
	return nil
}

func (s *self) draw() {
	x, y := s.f[:], s.g[:]
	s.problem.Law.Sample(s.stream, x, y)
	s.stream.Normals(s.xi[:])
	vector.Scale(s.logXi[:], s.Tau, s.xi[:])
	vector.Exp(s.xi[:], s.logXi[:])
	vector.Combine(s.g[:], s.problem.Cos, x, s.problem.Sin, y)
	vector.Mul(s.g[:], s.g[:], s.xi[:])
	vector.Mul(s.f[:], x, s.xi[:])
	s.used = 0
}

// scan takes children until `need` are feasible or the batch ends. It returns the rank of the best
// feasible one, or 0, and how many are still needed. A rank sorts as f does, but that its lowest
// bits hold the child's index. The loop compares floats as integers, and so has no branch to miss.
func (s *self) scan(delta float64, need int) (top uint64, left int) {
	limit, i := int64(math.Float64bits(delta)), uint(s.used)
	for ; need > 0 && i < batch; i++ {
		f := math.Float64bits(s.f[i])
		rank := (f^(uint64(int64(f)>>63)|1<<63))&^(batch-1) | uint64(i)
		var feasible int
		if int64(math.Float64bits(s.g[i])) <= limit { // as g ≤ δ, since δ ≥ 0
			feasible = 1
		}
		top, need = max(top, rank&uint64(-feasible)), need-feasible
	}
	s.used = int(i)
	return top, need
}
