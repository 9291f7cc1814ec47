package selection

import (
	"context"
)

// resample replaces the infeasible children, round after round, until none is left.
func (b *batched) resample(ctx context.Context, from, to int) error {
	pending := b.infeasible(from, to)
	for round := 0; len(pending) > 0; round++ {
		if round == patience {
			return errInfeasible
		}
		kept := 0
		for done := 0; done < len(pending); {
			if err := b.supply.refill(ctx, b.Problem, b.stream); err != nil {
				return err
			}
			some := pending[done:min(done+b.supply.left, len(pending))]
			kept += b.replace(pending[kept:], some)
			done += len(some)
		}
		pending = pending[:kept]
	}
	return ctx.Err()
}

// infeasible lists the places whose child is infeasible.
func (b *batched) infeasible(from, to int) []int32 {
	pending, limit, n := b.pending, b.limit, 0
	for row := from; row < to; row += len(limit) {
		for i, g := range b.children.g[row:][:len(limit)] {
			pending[n] = int32(row + i)
			n += count(g > limit[i])
		}
	}
	return pending[:n]
}

// replace puts steps of the supply in some places. It lists and counts those that are infeasible again.
func (b *batched) replace(again, places []int32) (n int) {
	s, c, limit := &b.supply, &b.children, b.limit
	x, next := c.x, batch-s.left
	y, g, logXi := c.y[:len(x)], c.g[:len(x)], c.logXi[:len(x)]
	for j, at := range places {
		k, column := (next+j)&(batch-1), int(at)&(len(limit)-1)
		x[at], y[at], g[at], logXi[at] = s.x[k], s.y[k], s.g[k], s.logXi[k]
		again[n] = at
		n += count(s.g[k] > limit[column])
	}
	s.left -= len(places)
	return n
}
