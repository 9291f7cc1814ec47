package selection

import (
	"math"

	"esrepro/experiments/num/vector"
)

// A grid has from 2^coarsest to 2^finest cells on each side.
const coarsest, finest = 4, 8

// A grid cuts the square of the uniforms (u, v) into cells of equal probability, and bounds g(M) on
// each. Bounds and distances are compared by their ranks; a cell holds that of its upper bound.
//
// The cells are sorted by their lower bound, so those that may be feasible at a distance δ come
// first. A uniform point in these open cells is a step, resampled while it is surely infeasible.
type grid struct {
	size   uint // there are 2^size rows, and as many columns
	factor float64
	cells  []vector.Cell
	levels [ranks]level
}

// A level describes the cells whose lower bound has at most some rank.
type level struct {
	open  float64 // how many there are
	steps float64 // the mean number of steps drawn until one falls in them
}

// A rank is the exponent and the leading bits of the mantissa of 1 + δ/spread, as a float64 stores them.
// So ranks are even near 0 and logarithmic far out. Cells that reach beyond the last are always close calls.
const (
	mantissaBits = 52
	exponentBias = 1023
	rankBits     = 8 // of the mantissa
	octaves      = 16
	ranks        = octaves << rankBits
)

// rank is at least 1 and increases with δ ≥ 0. Rank 0 is for negative bounds.
func (g *grid) rank(delta float64) uint64 {
	leading := math.Float64bits(float64(delta*g.factor)+1) >> (mantissaBits - rankBits)
	return min(leading-(exponentBias<<rankBits-1), ranks-1)
}

// gridFor returns the grid that suits a run of so many generations. A grid costs about as much to build, for
// each cell, as a close call costs to settle, and halving the cells' side halves the close calls: so 4^size
// balances 6·children/2^size.
func (p *Problem) gridFor(generations int64) *grid {
	size := coarsest
	for size < finest && float64(int(1)<<(3*size)) < float64(generations)*float64(p.Lambda) {
		size++
	}
	return p.grids[size]()
}

func newGrid(p *Problem, size uint) *grid {
	side := 1 << size
	g := &grid{size: size, factor: 1 / p.spread()}
	edges := make([]float64, side+1) // of u and of v
	for j := range side {
		edges[j] = vector.Tail(uint64(j) << (64 - size))
	}
	edges[side] = vector.Tail(math.MaxUint64)

	cells, lower := make([]vector.Cell, 0, side*side), make([]uint16, 0, side*side)
	least, most := make([]float64, side+1), make([]float64, side+1)
	for column := range side {
		p.enclose(edges[column], edges[column+1], edges, least, most)
		for row := range side { // g increases with v
			var low, high uint64
			if least[row] > 0 {
				low = g.rank(least[row])
			}
			if !(most[row+1] <= 0) {
				high = g.rank(most[row+1]) // the last rank for NaN
			}
			cells, lower = append(cells, vector.NewCell(column, row, size, high)), append(lower, uint16(low))
		}
	}
	g.sort(cells, lower)
	return g
}

// sort stores the cells in order of the ranks of their lower bounds, by counting, and fills in the levels.
func (g *grid) sort(cells []vector.Cell, lower []uint16) {
	var next [ranks]int32 // the place of the next cell of each rank
	for _, rank := range lower {
		next[rank]++
	}
	var end int32
	for rank, n := range &next {
		next[rank], end = end, end+n
		open := float64(max(end, 1)) // where nothing is feasible, the draws are rejected one by one
		g.levels[rank] = level{open, float64(len(cells)) / open}
	}
	g.cells = make([]vector.Cell, len(cells))
	for i, c := range cells {
		g.cells[next[lower[i]]] = c
		next[lower[i]]++
	}
}

// enclose sets least[j] and most[j] to bounds on g at v[j], for every u from u0 up to u1. These lie on one
// side of ½, which may be given with either sign.
func (p *Problem) enclose(u0, u1 float64, v, least, most []float64) {
	if math.Abs(u0) == 0.5 {
		u0 = 0.5
	}
	if math.Abs(u1) == 0.5 {
		u1 = -0.5
	}
	var x, y [2]float64
	p.Law.Transform([]float64{u0, u1}, []float64{0.5, 0.5}, x[:], y[:])
	p.Law.Bounds(u0, u1, v, least, most)
	for j := range v {
		least[j] = p.constraint(widen(x[0], -1), widen(least[j], -1))
		most[j] = p.constraint(widen(x[1], 1), widen(most[j], 1))
	}
}

// aim sets a screen to the cells that may be feasible for each chain, and draws to what λ children in those take.
func (g *grid) aim(s *vector.Screen, delta, draws []float64, lambda int) {
	n := len(delta)
	ranks, open, draws := s.Ranks[:n], s.Open[:n], draws[:n]
	for i, d := range delta {
		rank := g.rank(d)
		ranks[i], open[i], draws[i] = rank, g.levels[rank].open, float64(lambda)*g.levels[rank].steps
	}
}

// child returns the child that a random word picks among the open cells.
func (g *grid) child(word uint64, open float64) vector.Child {
	return vector.ChildOf(word, open, g.cells)
}

// widen moves x up or down by far more than the rounding error of Transform.
func widen(x, direction float64) float64 {
	const margin, smallest = 1e-9, 1e-3 // errors are relative down to this size
	return x + float64(direction*margin*(math.Abs(x)+smallest))
}

// spread returns a power of two near the scale of g(M).
func (p *Problem) spread() float64 {
	const perDeviation = 0.45 // roughly, between the 20% and the 80% quantile
	var x, y [3]float64
	p.Law.Transform([]float64{-0.2, 0.2, 0.2}, []float64{-0.2, -0.2, 0.2}, x[:], y[:])
	_, exponent := math.Frexp(perDeviation * p.constraint(x[2]-x[0], y[2]-y[1]+math.Abs(y[1]-y[0])))
	return math.Ldexp(1, exponent-1)
}
