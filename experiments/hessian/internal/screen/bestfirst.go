package screen

import (
	"context"
	"math"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// bestFirst is the method at the optimum. It draws the top byte of each candidate's uniforms, which
// bounds J from below. Then it finishes candidates in order of their bounds, until the next bound
// passes the best J. Generations advance together, so that finishing runs on long slices.
type bestFirst struct {
	*plan
	stream *random.Stream
	lambda int
	block  int // candidates of one generation at a time

	words  []uint64 // the top bytes, by tile and row
	keys   []uint32 // the bounds, by generation and candidate
	next   []uint32 // for each generation, the key to finish next
	active []int32  // the generations that may still improve
	places []int    // of the candidates being finished, in keys
	fresh  []uint64 // their whole words, by candidate and pair
	x, y   []float64
}

// The bytes of a group stay within the second-level cache, and those of a pass within the first.
const groupBytes, passBytes = 192 << 10, 16 << 10

func newBestFirst(p *Problem, s *random.Stream) *bestFirst {
	b := &bestFirst{plan: p.plan(), stream: s, lambda: p.lambda}
	b.block = ceilDiv(p.lambda, ceilDiv(p.lambda, vector.KeyIndex+1))
	group := max(1, min(256, groupBytes/(b.block*(b.rows()+4)), 1024/len(b.pairs)))
	tiles, elements := ceilDiv(group*b.block, vector.Tile), vector.Padded(group*len(b.pairs))
	b.words, b.keys = make([]uint64, tiles*b.rows()*vector.Lanes), make([]uint32, (tiles+1)*vector.Tile)
	b.next, b.active, b.places = make([]uint32, group), make([]int32, group), make([]int, group)
	b.fresh, b.x, b.y = make([]uint64, 2*elements), make([]float64, elements), make([]float64, elements)
	return b
}

func (b *bestFirst) group() int { return len(b.next) }

func (b *bestFirst) run(ctx context.Context, e *elite, first, end int) error {
	for left := b.lambda; left > 0; left -= b.block {
		if err := ctx.Err(); err != nil {
			return err
		}
		length := min(left, b.block)
		b.screen((end - first) * length)
		active := b.active[:end-first]
		for g := range active {
			active[g], b.next[g] = int32(g), 0
		}
		for {
			vector.Next(b.next, active, b.keys, length)
			if active = b.hopeful(active, e.limit[first:end], length); len(active) == 0 {
				break
			}
			b.finish(b.places[:len(active)])
			b.admit(e, first, active)
		}
	}
	return nil
}

// screen draws the top bytes of that many candidates, and bounds their values.
func (b *bestFirst) screen(candidates int) {
	size := b.rows() * vector.Lanes
	tiles, pass := ceilDiv(candidates, vector.Tile), max(1, passBytes/(8*size))
	for t := 0; t < tiles; t += pass {
		end := min(t+pass, tiles)
		words := b.words[t*size : end*size]
		b.stream.Bits(words)
		vector.Bounds(b.keys[t*vector.Tile:end*vector.Tile], t*vector.Tile, words, b.terms)
	}
}

// hopeful keeps the generations whose next bound is below their limit, and finds those candidates.
func (b *bestFirst) hopeful(active []int32, limit []float64, length int) []int32 {
	next, places, scale, kept := b.next, b.places, b.scale, 0
	for _, g := range active {
		key, start := next[g], int(g)*length
		next[g] = key + 1
		active[kept], places[kept] = g, start+(int(key)-start)&vector.KeyIndex
		bound := float64(math.Float32frombits(key&^vector.KeyIndex)) * scale
		kept += count(bound < limit[g]) & int(^key>>31)
	}
	return active[:kept]
}

// finish draws the remaining bits of some candidates, and makes their coordinates. It spoils places.
func (b *bestFirst) finish(places []int) {
	n := vector.Padded(len(places) * len(b.pairs))
	b.stream.Bits(b.fresh[:2*n])
	radii, angles := b.fresh[:n], b.fresh[n:2*n]
	size := uint(b.rows() * vector.Lanes)
	for i, place := range places {
		word, shift := vector.Locate(place)
		places[i] = int((uint(place)/vector.Tile*size+word)<<6 | shift)
	}
	for _, r := range b.radii {
		restore(radii[r.pair:], len(b.pairs), b.words[r.offset:], places)
	}
	for _, r := range b.angles {
		restore(angles[r.pair:], len(b.pairs), b.words[r.offset:], places)
	}
	vector.Polar(b.x[:n], b.y[:n], radii, angles)
}

// restore puts the bytes that the screen saw, at some bit positions of words, at the top of every
// so many fresh words.
func restore(fresh []uint64, every int, words []uint64, positions []int) {
	k := 0
	for _, at := range positions {
		fresh[k] = words[at>>6]>>(at&63)<<56 | fresh[k]>>8
		k += every
	}
}

// admit evaluates the finished candidates, and keeps those that beat their generation's limit.
func (b *bestFirst) admit(e *elite, first int, active []int32) {
	pairs, columns := b.pairs, e.y
	for i, g := range active {
		x, y := b.x[i*len(pairs):][:len(pairs)], b.y[i*len(pairs):][:len(pairs)]
		var value float64
		for j, p := range pairs {
			value += float64(p.small*x[j]*x[j]) + float64(p.large*y[j]*y[j])
		}
		if generation := first + int(g); value < e.limit[generation] {
			k := e.admit(generation, value)
			for j, c := 0, len(columns)-1; c >= 0; j, c = j+1, c-2 {
				columns[c][k] = y[j]
				if c > 0 {
					columns[c-1][k] = x[j]
				}
			}
		}
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
