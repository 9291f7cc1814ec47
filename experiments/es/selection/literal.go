package selection

import (
	"context"
	"math"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/num/random"
)

// Literal returns the selector that follows the definition, one child after another.
func (p *Problem) Literal(s *random.Stream, chains int) Selector {
	return p.withElitism(&literal{Problem: p, stream: s, out: newGeneration(chains)}, chains)
}

type literal struct {
	*Problem
	stream *random.Stream
	out    Generation
	supply supply
	best   []child
}

// A child is one feasible step. Its factor is that of truncation, or 1.
type child struct{ x, y, g, logXi, factor float64 }

func (l *literal) Select(ctx context.Context, delta []float64) (*Generation, error) {
	for i, d := range delta {
		limit := math.Inf(1)
		if l.Handling == strategy.Resample {
			limit = d
		}
		l.best, l.out.Draws[i] = l.best[:0], 0
		for range l.Lambda {
			s := &l.supply
			at, draws, err := s.take(ctx, l.Problem, l.stream, limit)
			if err != nil {
				return nil, err
			}
			l.out.Draws[i] += float64(draws)
			c := child{s.x[at], s.y[at], s.g[at], s.logXi[at], 1}
			if c.g > d {
				c = l.repaired(c, d)
			}
			if len(l.best) < l.Mu() || c.x > l.best[len(l.best)-1].x {
				l.best = keepBest(l.best, l.Mu(), c)
			}
		}
		l.recombine(&l.out, i, l.best, d)
	}
	return &l.out, nil
}

// keepBest inserts a child into a list in descending order of x, and cuts that to μ.
func keepBest(best []child, mu int, c child) []child {
	at := len(best)
	for at > 0 && c.x > best[at-1].x {
		at--
	}
	if at == mu {
		return best
	}
	if len(best) < mu {
		best = append(best, c)
	}
	for i := len(best) - 1; i > at; i-- {
		best[i] = best[i-1]
	}
	best[at] = c
	return best
}

// recombine sets the move of chain i to the weighted mean of its best children.
func (p *Problem) recombine(out *Generation, i int, best []child, delta float64) {
	var mean child
	var plain, shortened float64 // variances along a further coordinate
	for rank, w := range p.Weights {
		c := best[rank]
		mean.x, mean.y, mean.g = mean.x+float64(w*c.x), mean.y+float64(w*c.y), mean.g+float64(w*c.g)
		mean.logXi += float64(w * c.logXi)
		plain, shortened = plain+float64(w*w), shortened+float64((w*c.factor)*(w*c.factor))
	}
	out.X[i], out.Y[i], out.G[i] = mean.x, mean.y, settled(mean.g, delta)
	out.LogXi[i], out.Rest[i] = mean.logXi, math.Sqrt(shortened/plain)
}
