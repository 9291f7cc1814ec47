package selection

import (
	"context"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// batch is the number of steps that are made at a time.
const batch = 256

// sample fills the slices with independent steps, their g and, under self-adaptation, their ln ξ.
func (p *Problem) sample(s *random.Stream, x, y, g, logXi []float64) {
	p.Law.Sample(s, x, y)
	if p.Tau > 0 {
		s.Normals(logXi)
		p.mutate(x, y, g, logXi)
	}
	vector.Combine(g, p.Cos, x, p.Sin, y)
}

// mutate turns standard normal draws z into ln ξ = τz, sets xi, and multiplies the steps by it.
func (p *Problem) mutate(x, y, xi, z []float64) {
	vector.Scale(z, p.Tau, z)
	vector.Exp(xi, z)
	vector.Mul(x, x, xi)
	vector.Mul(y, y, xi)
}

// A supply holds a batch of steps, to be taken in turn.
type supply struct {
	x, y, g, logXi [batch]float64
	left           int // the last so many are unused
}

// refill sees that there is an unused step. It fails when ctx ends.
func (s *supply) refill(ctx context.Context, p *Problem, stream *random.Stream) error {
	if s.left > 0 {
		return nil
	}
	p.sample(stream, s.x[:], s.y[:], s.g[:], s.logXi[:])
	s.left = batch
	return ctx.Err()
}

// take returns the index of the next step with g ≤ limit, and the number of steps that this used.
func (s *supply) take(
	ctx context.Context, p *Problem, stream *random.Stream, limit float64,
) (at, draws int, err error) {
	for draws = 1; draws < patience; draws++ {
		if s.left == 0 { // spares a call for each step
			if err := s.refill(ctx, p, stream); err != nil {
				return 0, 0, err
			}
		}
		at, s.left = batch-s.left, s.left-1
		if s.g[at] <= limit {
			return at, draws, nil
		}
	}
	return 0, 0, errInfeasible
}
