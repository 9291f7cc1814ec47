package selection

import (
	"context"
	"math"

	"esrepro/experiments/num/random"
)

// Literal returns the selector that follows the paper: it resamples each child until it is feasible.
func (p *Problem) Literal(s *random.Stream, chains int) Selector {
	return &literal{Problem: p, stream: s, out: newGeneration(chains), used: batch}
}

type literal struct {
	*Problem
	stream *random.Stream
	out    Generation
	x, y   [batch]float64
	used   int
}

func (l *literal) Select(ctx context.Context, delta []float64) (*Generation, error) {
	out := &l.out
	for i, d := range delta {
		out.X[i], out.Draws[i] = math.Inf(-1), 0
		for need := l.Lambda; need > 0; l.used++ {
			if l.used == batch {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				l.Law.Sample(l.stream, l.x[:], l.y[:])
				l.used = 0
			}
			out.Draws[i]++
			x, y := l.x[l.used], l.y[l.used]
			if g := l.constraint(x, y); g <= d {
				need--
				if x > out.X[i] {
					out.X[i], out.Y[i], out.G[i] = x, y, g
				}
			}
		}
	}
	return out, nil
}
