package selection

import (
	"context"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// bestFirst serves a repair, and makes steps of only the few children that may be among the best μ.
//
// The λ children are uniform points of a tiling. Sweep its tiles in order: with n children still to come, the hazard
// grows by an exponential draw of rate n from one to the next. Once the tiles that are left cannot beat the μ-th best
// so far, the other children do not matter. So the law is exactly that of Literal.
//
// It takes the chains in groups. A round gives each unfinished chain its next child.
type bestFirst struct {
	parents
	tiling *tiling
	stream *random.Stream
	known  []*ordering // those that it has met, by level

	// For each chain of the group:
	orderings [batch]*ordering
	hazards   [batch]float64

	// For each unfinished chain, and padding:
	chains            [batch]uint8
	tiles             [batch]tile
	u, v, delta, logs [batch]float64
	words             [2 * batch]uint64
}

func (p *Problem) bestFirst(s *random.Stream, chains int, generations int64) *bestFirst {
	const places = 1024 // so many parents fit a first-level cache
	t, width := p.tilingFor(generations), widthOf(min(chains, batch), p.Mu(), places)
	return &bestFirst{parents: p.newParents(chains, width, width), tiling: t, stream: s, known: make([]*ordering, len(t.orderings))}
}

func (b *bestFirst) Select(ctx context.Context, delta []float64) (*Generation, error) {
	for first := 0; first < len(delta); first += b.width {
		n := setLimits(b.limit, delta[first:])
		b.start(n)
		for made := range b.Lambda {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			b.advance(n, b.Lambda-made)
			if made >= b.Mu() {
				if n = b.sift(n); n == 0 {
					break
				}
			}
			b.draw(n)
			b.rank(n, made)
		}
		b.recombine(first)
	}
	return new(b.out.part(0, len(delta))), nil
}

// start begins a sweep for each of n chains.
func (b *bestFirst) start(n int) {
	t, known := b.tiling, b.known
	for i, delta := range b.limit[:n] {
		level, k := t.level(delta), uint8(i)
		if known[level] == nil {
			known[level] = t.orderings[level]()
		}
		b.orderings[k], b.hazards[k], b.chains[k], b.delta[k] = known[level], 0, k, delta
	}
}

// advance moves n sweeps on to the tile of the next of so many children.
func (b *bestFirst) advance(n, children int) {
	b.stream.Bits(b.words[:random.Padded(n)])
	vector.LogUniforms(b.logs[:vector.Padded(n)], b.words[:vector.Padded(n)])
	mean := 1 / float64(children)
	for i, chain := range b.chains[:n] {
		o := b.orderings[chain]
		b.hazards[chain] -= float64(mean * b.logs[uint8(i)])
		b.tiles[uint8(i)] = o.tiles[o.stageAt(b.hazards[chain])]
	}
}

// sift keeps those of n sweeps that may yet beat their μ-th best child, and returns their number.
func (b *bestFirst) sift(n int) (kept int) {
	bars := b.fields[0].best[(b.Mu()-1)*b.width:]
	for i, chain := range b.chains[:n] {
		k, at := uint8(kept), b.tiles[uint8(i)]
		b.chains[k], b.tiles[k], b.delta[k] = chain, at, b.delta[uint8(i)]
		kept += count(at.bound > bars[chain])
	}
	return kept
}

// draw makes a repaired step at a uniform point of each of n tiles.
func (b *bestFirst) draw(n int) {
	cuts, c := b.tiling.cuts, &b.children
	b.stream.Bits(b.words[:random.Padded(2*n)])
	for i, at := range b.tiles[:n] {
		k := int(uint8(i))
		b.u[k], b.v[k] = cuts[at.u].at(random.Uniform(b.words[2*k])), -cuts[at.v].at(random.Uniform(b.words[2*k+1]))
	}
	for ; n%vector.Lanes != 0; n++ { // whole vectors are quicker
		b.u[n], b.v[n] = anyTail, anyTail
	}
	b.Law.Transform(b.u[:n], b.v[:n], c.x[:n], c.y[:n])
	vector.Combine(c.g[:n], b.Cos, c.x[:n], b.Sin, c.y[:n])
	b.repair(c.x, c.y, c.g, c.factor, b.delta[:n])
}

// rank inserts the children of n sweeps among the best of those made before. Few of them need to move up.
func (b *bestFirst) rank(n, made int) {
	width, x, last := b.width, b.fields[0].best, min(made, b.Mu()-1)*b.width
	if made < b.Mu() { // no sweep has ended
		for _, f := range b.fields {
			copy(f.best[last:], f.all[:n])
		}
	}
	rival := min(made, b.Mu())*width - width // the row that a child must beat to move
	if rival < 0 {
		return
	}
	movers, m := b.words[:n], 0
	for i, chain := range b.chains[:n] {
		movers[m] = uint64(i)
		m += count(b.children.x[i] > x[rival+int(chain)])
	}
	for _, i := range movers[:m] {
		from := last + int(b.chains[i])
		to := rival + int(b.chains[i])
		for to >= width && b.children.x[i] > x[to-width] {
			to -= width
		}
		for _, f := range b.fields {
			for at := from; at > to; at -= width {
				f.best[at] = f.best[at-width]
			}
			f.best[to] = f.all[i]
		}
	}
}
