package selection

import (
	"math"

	"esrepro/experiments/num/vector"
)

// A grid has from 2^coarsestGrid to 2^finestGrid cells on each side.
const coarsestGrid, finestGrid = 4, 8

// A grid cuts the square of the uniforms (u, v) into cells of equal probability, and bounds g(M) on
// each. Bounds and distances are compared by their ranks; a cell holds that of its upper bound.
//
// The cells are sorted by their lower bound, so those that may be feasible at a distance δ come
// first. A uniform point in these open cells is a step, resampled while it is surely infeasible.
type grid struct {
	ranking
	size   uint // there are 2^size rows, and as many columns
	cells  []vector.Cell
	levels *[ranks]level
}

// A level describes the cells whose lower bound has at most some rank.
type level struct {
	open  float64 // how many there are
	steps float64 // the mean number of steps drawn until one falls in them
}

// A ranking gives each δ ≥ 0 a rank of at least 1, by a logScale. Rank 0 is for negative bounds. Cells that reach
// the last rank, which has no end, are always close calls.
type ranking struct{ perUnit float64 }

const (
	rankBits = 8
	octaves  = 16
	ranks    = octaves << rankBits
)

func (r ranking) scale() logScale { return logScale{r.perUnit, mantissaBits - rankBits} }

func (r ranking) rank(delta float64) uint64 { return uint64(min(r.scale().index(delta)+1, ranks-1)) }

// lowerRank is the rank of a lower bound of either sign, or of NaN.
func (r ranking) lowerRank(bound float64) uint16 {
	if bound > 0 {
		return uint16(r.rank(bound))
	}
	return 0
}

// least returns the least δ of a rank.
func (r ranking) least(rank int) float64 { return r.scale().edge(max(rank-1, 0)) }

// gridSize returns the size of the grid that suits a run of so many generations. A grid costs about as much to
// build, for each cell, as a close call costs to settle, and halving the cells' side halves the close calls: so
// 4^size balances 6·children/2^size. The next chunk of the cell shares the grid, which doubles its worth.
func (p *Problem) gridSize(generations int64) int {
	size := coarsestGrid
	for size < finestGrid && float64(int(1)<<(3*size)) < 2*float64(generations)*float64(p.Lambda) {
		size++
	}
	return size
}

// tailEdges cuts a uniform into 2^size equal parts, and returns their ends as signed tails.
func tailEdges(size uint) []float64 {
	edges := make([]float64, 1<<size+1)
	for j := range edges {
		edges[j] = vector.Tail(uint64(j) << (64 - size))
	}
	edges[1<<size] = vector.Tail(math.MaxUint64)
	return edges
}

func newGrid(p *Problem, size uint) *grid {
	side, edges := 1<<size, tailEdges(size) // of u and of v
	g := &grid{ranking: ranking{1 / p.spread()}, size: size}
	cells, lower := make([]vector.Cell, 0, side*side), make([]uint16, 0, side*side)
	least, most := make([]float64, side+1), make([]float64, side+1)
	for column := range side {
		p.enclose(edges[column], edges[column+1], edges, least, most)
		for row := range side { // g increases with v
			var high uint64
			if !(most[row+1] <= 0) {
				high = g.rank(math.Abs(most[row+1])) // the last rank for NaN
			}
			cells, lower = append(cells, vector.NewCell(column, row, size, high)), append(lower, g.lowerRank(least[row]))
		}
	}
	g.cells, g.levels = sortByRank(cells, lower), newLevels(lower)
	return g
}

// countsBelow returns, for each rank and one more, how many of some ranks are less.
func countsBelow(some []uint16) (counts [ranks + 1]int32) {
	for _, rank := range some {
		counts[rank+1]++
	}
	for rank := range ranks {
		counts[rank+1] += counts[rank]
	}
	return counts
}

// sortByRank sorts cells by their ranks, by counting.
func sortByRank[Cell uint32 | uint64 | tile](cells []Cell, ranked []uint16) []Cell {
	sorted, next := make([]Cell, len(cells)), countsBelow(ranked)
	for i, c := range cells {
		sorted[next[ranked[i]]] = c
		next[ranked[i]]++
	}
	return sorted
}

// newLevels takes the rank of each cell's lower bound.
func newLevels(lower []uint16) *[ranks]level {
	levels, counts := new([ranks]level), countsBelow(lower)
	for rank := range levels {
		open := float64(max(counts[rank+1], 1)) // where nothing is feasible, the draws are rejected one by one
		levels[rank] = level{open, float64(len(lower)) / open}
	}
	return levels
}

// aim sets a screen to the cells that may be feasible for each chain, and draws to what λ children in those take.
func (g *grid) aim(s *vector.Screen, delta, draws []float64, lambda int) {
	n, r, levels := len(delta), g.ranking, g.levels
	ranks, open, draws := s.Ranks[:n], s.Open[:n], draws[:n]
	for i, d := range delta {
		rank := r.rank(d)
		ranks[i], open[i], draws[i] = rank, levels[rank].open, float64(lambda)*levels[rank].steps
	}
}

// spread returns a power of two near the scale of g(M).
func (p *Problem) spread() float64 {
	const perDeviation = 0.45 // roughly, between the 20% and the 80% quantile
	var x, y [3]float64
	p.Law.Transform([]float64{-0.2, 0.2, 0.2}, []float64{-0.2, -0.2, 0.2}, x[:], y[:])
	_, exponent := math.Frexp(perDeviation * p.constraint(x[2]-x[0], y[2]-y[1]+math.Abs(y[1]-y[0])))
	return math.Ldexp(1, exponent-1)
}
