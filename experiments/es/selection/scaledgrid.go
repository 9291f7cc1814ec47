package selection

import (
	"math"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/vector"
)

// finestScaledGrid keeps the tables of a scaledGrid well within a second-level cache.
const finestScaledGrid = 7

// A scaledGrid cuts the cube of the uniforms (u, v, z) behind a step ξM into boxes of equal probability. A box is
// a cell of a grid with a bin of z, and there are too many to list. But the cells are sorted by g, so a run of
// them is alike in g. The pairs of a run and a bin are sorted by their lower bound on ξg, as a grid's cells are.
// So an open pair, and then any cell of its run, gives a step that is resampled while it is surely infeasible.
type scaledGrid struct {
	ranking
	size   uint
	cells  *vector.Runs
	pairs  []boxKey
	levels *[ranks]level // of the pairs
	limits [ranks]uint16 // for each rank of δ, a box whose field of ξg is less is surely feasible
	fields
}

// A boxKey is the sum of a pair's key and a cell's. Its top two fields are upper bounds on ξx and on ξg, in
// logarithms, so that they add. Then come the top bytes of u, v and z, and a byte that the screen uses.
type boxKey = uint64

// Where the fields of a boxKey begin.
const xField, gField, uField, vField, zField = 48, 32, 24, 16, 8

// fields writes logarithms as whole numbers of a unit. A pair's field is that of ξ: reach ± ln ξ. A cell's
// field of x falls from span to 0 as a negative x falls from −least, and then, past all the sums that those
// can make, rises again for a positive one.
type fields struct {
	unit        float64
	reach, span int     // the greatest |ln ξ|, and the greatest ln(|x|/least)
	least       float64 // a smaller |x| counts as this much above 0
}

func newFields(x []float64, tau float64) fields {
	const (
		deepestZ = 9.1        // at the least tail of a word
		smallest = 1e-6       // of a quartile
		room     = 1<<16 - 64 // in a field, less what rounding adds
	)
	least := smallest * max(math.Abs(x[len(x)/4]), math.Abs(x[3*len(x)/4]))
	// The field of g, whose ranks cover fewer octaves than this, shares the unit.
	logs := max(vector.LogOf(min(max(x[len(x)-1], -x[0])/least, math.MaxFloat64)), 2*octaves)
	unit := (2*logs + float64(5*deepestZ*tau)) / room
	return fields{unit, int(deepestZ*tau/unit) + 2, int(logs/unit) + 2, least}
}

// up and down return a logarithm in units, with room for its rounding.
func (f fields) up(log float64) int   { return int(math.Ceil(log/f.unit + 0x1p-20)) }
func (f fields) down(log float64) int { return -f.up(-log) }

// ofX returns a cell's field of x, given its upper bound.
func (f fields) ofX(x float64) (field int, positive bool) {
	log := vector.LogOf(min(max(math.Abs(x)/f.least, 1), math.MaxFloat64))
	if x > -f.least {
		return f.span + 2*f.reach + 2 + f.up(log), true
	}
	return f.span - f.down(log), false
}

// bars returns the field of x up to which a box cannot beat a step, for a step whose x is positive and negative.
func (f fields) bars() [2]vector.LogRamp {
	slope, negatives := math.Ln2/f.unit, float64(f.span+2*f.reach+1)
	origin := vector.LogOf(f.least) / f.unit
	slack := float64(slope*vector.LogRampError) + 1
	return [2]vector.LogRamp{
		{Base: negatives + float64(f.reach+1) - origin - slack, Slope: slope, Least: negatives, Most: math.MaxUint16},
		{Base: float64(f.span+f.reach) + origin - slack, Slope: -slope, Least: 0, Most: negatives},
	}
}

// A run is consecutive cells whose bounds on x have one sign.
type run struct {
	least    float64 // of g, or 0
	positive bool
}

func newScaledGrid(p *Problem, plain *grid) *scaledGrid {
	edges := tailEdges(plain.size)
	x, y := make([]float64, len(edges)-1), make([]float64, len(edges)-1)
	p.Law.Transform(edges[1:], edges[1:], x, y)
	g := &scaledGrid{ranking: plain.ranking, size: plain.size, cells: new(vector.Runs), fields: newFields(x, p.Tau)}
	runs := g.setCells(plain, x)

	pairs, lower := make([]boxKey, 0, len(runs)*len(x)), make([]uint16, 0, len(runs)*len(x))
	for bin := range x {
		low := p.Tau * widen(marginal.Normal{}.Quantile(edges[bin]), -1)
		high := p.Tau * widen(marginal.Normal{}.Quantile(edges[bin+1]), 1)
		// The greatest ξ bounds a positive x and g, and the least a negative x.
		most, least, leastXi := boxKey(g.reach+g.up(high)), boxKey(g.reach-g.down(low)), vector.ExpOf(low)
		for i, r := range runs {
			key := most<<gField | boxKey(bin)<<(zField+8-g.size) | boxKey(i)
			if r.positive {
				key |= most << xField
			} else {
				key |= least << xField
			}
			pairs, lower = append(pairs, key), append(lower, g.lowerRank(r.least*leastXi))
		}
	}
	g.pairs, g.levels = sortByRank(pairs, lower), newLevels(lower)
	return g
}

// setCells sets the limits, and the cells from those of a grid, given the greatest x of each column.
func (g *scaledGrid) setCells(plain *grid, x []float64) (runs []run) {
	// A cell of rank 0 is feasible at any ξ and δ, and one of the last rank never surely.
	var gFields [ranks]int
	origin := g.ranking.least(2)
	for rank := 2; rank < ranks; rank++ {
		log := vector.LogOf(g.ranking.least(rank) / origin)
		gFields[rank-1], g.limits[rank] = 2*g.reach+1+g.up(log), uint16(3*g.reach+2+g.down(log))
	}
	gFields[ranks-1], g.limits[1] = math.MaxUint16-2*g.reach, uint16(2*g.reach+1)

	xFields, positives := make([]int, len(x)), make([]bool, len(x))
	for column := range x {
		xFields[column], positives[column] = g.ofX(widen(x[column], 1))
	}
	next := 0
	for _, positive := range []bool{false, true} {
		rank := 0 // of the lower bound
		for i, cell := range plain.cells {
			u, v, high := vector.CellParts(cell)
			column := u >> (8 - g.size)
			if positives[column] != positive {
				continue
			}
			for plain.levels[rank].open <= float64(i) {
				rank++
			}
			if next%vector.RunLength == 0 {
				runs = append(runs, run{g.ranking.least(rank), positive})
			}
			for range len(g.cells) / len(plain.cells) { // those of a coarse grid are repeated
				g.cells[next] = boxKey(xFields[column])<<xField | boxKey(gFields[high])<<gField | boxKey(u)<<uField | boxKey(v)<<vField
				next++
			}
		}
	}
	return runs
}
