package selection

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// batched makes every child. It takes the chains in groups, and holds a group's children in a matrix
// with a column for each chain. A sorting network finds the best of each column.
type batched struct {
	*Problem
	stream *random.Stream
	out    Generation
	width  int // a power of two

	limit    []float64 // δ of each column
	children matrix
	fields   []field  // those of the matrix that the strategy uses
	keys     []uint64 // of the children: x, with the row in the lowest bits
	pending  []int32  // the places of infeasible children
	supply   supply   // replaces them
}

// A matrix holds children by rows. The fields are those of a child.
type matrix struct{ x, y, g, logXi, factor []float64 }

// A field is one field of all the children, of the best μ in order, and of their mean in the Generation.
type field struct{ all, best, mean []float64 }

func (p *Problem) batched(s *random.Stream, chains int) *batched {
	const places = 1024 // so many children fit a first-level cache
	width := p.width(chains, places)
	size := width * p.rows()
	b := &batched{
		Problem: p, stream: s, out: newGeneration(chains + width), width: width,
		limit: make([]float64, width), keys: make([]uint64, size), pending: make([]int32, size),
	}
	b.out.Draws = slices.Repeat([]float64{float64(p.Lambda)}, len(b.out.X))
	add := func(used bool, mean []float64) []float64 {
		f := field{make([]float64, size), make([]float64, width*p.Mu()), mean}
		if used {
			b.fields = append(b.fields, f)
		}
		return f.all
	}
	b.children = matrix{
		x: add(true, b.out.X), y: add(true, b.out.Y), g: add(true, b.out.G),
		logXi: add(p.Tau > 0, b.out.LogXi), factor: add(p.Handling == strategy.Truncate, nil),
	}
	return b
}

func (b *batched) Select(ctx context.Context, delta []float64) (*Generation, error) {
	rows := len(b.keys) / b.width
	for first := 0; first < len(delta); first += b.width {
		for i := copy(b.limit, delta[first:]); i < b.width; i++ {
			b.limit[i] = math.Inf(1)
		}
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
		switch b.Handling {
		case strategy.Project:
			vector.Retract(c.x[at:], c.y[at:], c.g[at:], b.limit, 1, b.Cos, b.Sin)
		case strategy.Reflect:
			vector.Retract(c.x[at:], c.y[at:], c.g[at:], b.limit, 2, b.Cos, b.Sin)
		default:
			vector.Shorten(c.x[at:], c.y[at:], c.g[at:], c.factor[at:], b.limit)
		}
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

// recombine sets the moves of the group that begins at some chain.
func (b *batched) recombine(first int) {
	for _, f := range b.fields {
		if f.mean != nil {
			mean := f.mean[first:][:b.width]
			vector.Scale(mean, b.Weights[0], f.best[:b.width])
			for rank := 1; rank < b.Mu(); rank++ {
				vector.AddScaled(mean, b.Weights[rank], f.best[rank*b.width:][:b.width])
			}
		}
	}
	if b.Mu() > 1 {
		g := b.out.G[first:][:b.width]
		for i, delta := range b.limit {
			g[i] = settled(g[i], delta)
		}
	}
	if b.Handling == strategy.Truncate {
		b.shortening(b.out.Rest[first:][:b.width])
	}
}

// shortening sets rest to √(Σ w²·factor²/Σ w²). It overwrites the factors.
func (b *batched) shortening(rest []float64) {
	factors := b.fields[len(b.fields)-1].best
	if b.Mu() == 1 {
		copy(rest, factors)
		return
	}
	vector.Mul(factors, factors, factors)
	clear(rest)
	effective := b.EffectiveMu()
	for rank, w := range b.Weights {
		vector.AddScaled(rest, effective*w*w, factors[rank*b.width:][:b.width])
	}
	for i, variance := range rest {
		rest[i] = math.Sqrt(variance)
	}
}
