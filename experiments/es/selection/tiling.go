package selection

import (
	"math"
	"slices"
	"sync"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/num/vector"
)

// A tiling cuts the square of the uniforms (u, v) into tiles, and orders them by a bound on the repaired x. The
// best children have a great u or a small v, so the tiles shrink towards those sides. It is safe for concurrent use.
type tiling struct {
	*Problem
	cuts           []interval // of u, and of 1 − v
	boxes          []box      // of the tiles, by u and then v
	levels, guides logScale   // of δ, and of the hazard
	ranking        logScale   // of the size of a bound
	orderings      []func() *ordering
}

// With each step of resolution, the sides of a tile and the ranges of δ halve.
const finestTiling = 3

// ridgeShare is roughly the greatest share of the λ children that become steps. It is reached at a small θ, where
// reflection and truncation give x a ridge along the constraint, which runs through many tiles.
const ridgeShare = 1.0 / 64

// A box bounds the steps of a tile.
type box struct{ left, right, low, high float64 }

// An ordering lists the tiles for a narrow range of δ, or level. Its hazard is −ln of the mass that is still to come.
type ordering struct {
	guide
	tiles []tile
}

type tile struct {
	bound float64 // on the repaired x, in this tile and all later ones
	u, v  uint8   // the numbers of its cuts
}

// tilingFor returns the tiling that suits a run of so many generations. With each step of resolution it costs
// eight times as much to order, and spares half of the steps that are made in vain.
func (p *Problem) tilingFor(generations int64) *tiling {
	const repaid = 4000 // children, at the coarsest resolution
	resolution, children := 0, float64(generations)*(float64(p.Mu())+ridgeShare*float64(p.Lambda))
	for resolution < finestTiling && math.Ldexp(repaid, 4*resolution) < children {
		resolution++
	}
	return p.tilings[resolution]()
}

func newTiling(p *Problem, resolution int) *tiling {
	unit := p.sensitivity()
	t := &tiling{
		Problem: p, cuts: cuts(math.Ldexp(1, -resolution), 0.02/float64(p.Lambda)), ranking: newLogScale(unit, rankBits-1),
		levels: newLogScale(unit, resolution), guides: newLogScale(2/float64(p.Lambda), 2*resolution+2),
	}
	n := len(t.cuts)
	v, low, high := make([]float64, n+1), make([]float64, n+1), make([]float64, n+1)
	for j, cut := range t.cuts {
		v[j] = -cut.start
	}
	v[0], v[n] = -leastTail, leastTail
	for _, cut := range t.cuts {
		u0, u1 := cut.ends()
		left, right := p.bounds(u0, u1, v, low, high)
		for j := range n { // y increases with v
			t.boxes = append(t.boxes, box{left, right, low[j], high[j+1]})
		}
	}

	add := func(near, far float64) {
		t.orderings = append(t.orderings, sync.OnceValue(func() *ordering { return t.order(near, far) }))
	}
	add(0, 0) // where a repair often leaves the chain
	last := t.levels.index(p.reach()) + 1
	for level := range last {
		add(t.levels.edge(level), t.levels.edge(level+1))
	}
	add(t.levels.edge(last), math.Inf(1))
	return t
}

// cuts returns intervals that cover a uniform from the top down, in even steps of roughly its normal score. The
// first has at most some tail, and the last has the lowest few percent.
func cuts(step, tail float64) (all []interval) {
	const lowest = 0.05
	tailAt := func(j int) float64 {
		z := float64(float64(j) * step)
		return vector.ExpOf(-0.4*z*(2+z)) / 2
	}
	j := 0
	for ; tailAt(j) > tail; j++ {
		all = append(all, interval{tailAt(j + 1), tailAt(j)})
	}
	all = append(all, interval{0, tailAt(j)})
	slices.Reverse(all)
	for j = 0; tailAt(j) > lowest; j++ {
		all = append(all, interval{-tailAt(j), -tailAt(j + 1)})
	}
	return append(all, interval{-tailAt(j), 0})
}

// level returns the number of the ordering for a distance.
func (t *tiling) level(delta float64) int {
	return min(t.levels.index(delta)+count(delta > 0), len(t.orderings)-1)
}

// bound returns one on the repaired x of the steps in a box, at any δ from near to far.
func (t *tiling) bound(b box, near, far float64) float64 {
	ceiling, repaired := b.right, math.NaN() // which is passed over
	switch least, most := t.constraint(b.left, b.low), t.constraint(b.right, b.high); {
	case math.IsNaN(b.right):
		return math.Inf(1)
	case t.Handling != strategy.Truncate: // the lesser of x and a linear function, which falls with y
		retracted := func(x float64) float64 { return x - float64(t.retraction()*t.Cos*(t.constraint(x, b.low)-far)) }
		repaired = max(retracted(b.left), retracted(b.right))
	case b.right > 0 && least > far:
		repaired = b.right * (far / least)
	case b.right <= 0 && !(most <= near): // shortening raises a negative x
		ceiling, repaired = 0, b.right*(near/most)
	}
	if repaired < ceiling {
		return repaired
	}
	return ceiling
}

// order returns the ordering for every δ from near to far.
func (t *tiling) order(near, far float64) *ordering {
	// Any order is right, so the bounds are sorted only by their ranks, on either side of 0.
	const side = ranks / 2
	tiles, ranked := make([]tile, len(t.boxes)), make([]uint16, len(t.boxes))
	for i, b := range t.boxes {
		bound := t.bound(b, near, far)
		rank := min(t.ranking.index(math.Abs(bound)), side-2) + count(bound != 0)
		if bound > 0 {
			rank = -rank
		}
		tiles[i], ranked[i] = tile{bound, uint8(i / len(t.cuts)), uint8(i % len(t.cuts))}, uint16(side+rank)
	}
	tiles = sortByRank(tiles, ranked)

	// ends[i] is first the mass after tile i, and then its hazard.
	ends, later := make([]float64, len(tiles)-1, len(tiles)-1+stride), 0.0
	for i := len(ends) - 1; i >= 0; i-- {
		next := tiles[i+1]
		later += float64(t.cuts[next.u].width() * t.cuts[next.v].width())
		tiles[i].bound, ends[i] = max(tiles[i].bound, next.bound), later
	}
	vector.Log(ends, ends)
	for i, log := range ends {
		ends[i] = max(-log, 0)
	}
	return &ordering{newGuide(ends, t.guides), tiles}
}
