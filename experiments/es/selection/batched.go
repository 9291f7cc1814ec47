package selection

import (
	"context"
	"math/bits"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// batched makes every child. It takes the chains in groups, and holds a group's children in a matrix
// with a column for each chain. A sorting network finds the best of each column.
type batched struct {
	parents
	stream  *random.Stream
	keys    []uint64 // of the children: x, with the row in the lowest bits
	pending []int32  // the places of infeasible children
	supply  supply   // replaces them
}

func (p *Problem) batched(s *random.Stream, chains int) *batched {
	const places = 1024 // so many children fit a first-level cache
	width := widthOf(chains, p.rows(), places)
	size := width * p.rows()
	return &batched{parents: p.newParents(chains, width, size), stream: s, keys: make([]uint64, size), pending: make([]int32, size)}
}

func (b *batched) Select(ctx context.Context, delta []float64) (*Generation, error) {
	rows := len(b.keys) / b.width
	for first := 0; first < len(delta); first += b.width {
		setLimits(b.limit, delta[first:])
		for left, held := b.Lambda, 0; left > 0; held = b.Mu() {
			if held > 0 {
				b.hold()
			}
			end := min(held+left, rows)
			if err := b.draw(ctx, held*b.width, end*b.width); err != nil {
				return nil, err
			}
			b.rank(end)
			left -= end - held
		}
		b.recombine(first)
	}
	return new(b.out.part(0, len(delta))), nil
}

// draw fills some whole rows with feasible children.
func (b *batched) draw(ctx context.Context, from, to int) error {
	c := &b.children
	b.sample(b.stream, c.x[from:to], c.y[from:to], c.g[from:to], c.logXi[from:to])
	if b.Handling == strategy.Resample {
		return b.resample(ctx, from, to)
	}
	for at := from; at < to; at += b.width {
		b.repair(c.x[at:], c.y[at:], c.g[at:], c.factor[at:], b.limit)
	}
	return ctx.Err()
}

// rank finds the best μ children in the first so many rows. Values of x that differ only in the bits that
// the row takes, a relative 1e-14 at a small μ, count as equal.
func (b *batched) rank(rows int) {
	width := b.width
	label := uint64(1)<<bits.Len(uint(len(b.keys)/width)) - 1
	for row := range rows {
		vector.SortKeys(b.keys[row*width:], b.children.x[row*width:][:width], uint64(row), label)
	}
	clear(b.keys[rows*width:])
	vector.Exchange(b.keys, width, b.network())

	places := b.pending[:b.Mu()*width]
	for i, key := range b.keys[:len(places)] {
		places[i] = int32(int(key&label)*width + i&(width-1))
	}
	for _, f := range b.fields {
		best := f.best[:len(places)]
		for i, at := range places {
			best[i] = f.all[at]
		}
	}
}

// hold moves the best children to the top rows.
func (b *batched) hold() {
	for _, f := range b.fields {
		copy(f.all, f.best)
	}
}
