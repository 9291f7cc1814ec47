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

// There are 256 ranks to each of 16 octaves. Cells that reach beyond them are always evaluated.
const ranks = 256 * 16

// rank is at least 1 and increases with δ ≥ 0. Rank 0 is for negative bounds.
func (g *grid) rank(delta float64) uint64 {
	return min(math.Float64bits(float64(delta*g.factor)+1)>>44-(1023<<8-1), ranks-1)
}

func newGrid(p *Problem, size uint) *grid {
	side := 1 << size
	g := &grid{size: size, factor: 1 / p.spread()}
	unsorted, lower := make([]vector.Cell, 0, side*side), make([]uint16, 0, side*side)
	var counts [ranks]int32

	buffer := make([]float64, 6*(side+1))
	column := func(i int) []float64 { return buffer[i*(side+1):][:side+1] }
	u, v, x0, y0, x1, y1 := column(0), column(1), column(2), column(3), column(4), column(5)
	for j := range side {
		v[j] = vector.Tail(uint64(j) << (64 - size))
	}
	v[side] = vector.Tail(math.MaxUint64)
	for i, edge := range v {
		for j := range u {
			u[j] = edge
		}
		x0, y0, x1, y1 = x1, y1, x0, y0
		p.Law.Transform(u, v, x1, y1)
		if i == 0 {
			continue
		}
		// By the monotonicity of Transform, x and y are extreme at the corners.
		left, right := float64(p.Cos*widen(x0[0], -1)), float64(p.Cos*widen(x1[0], 1))
		for j := range side {
			low, high := uint64(0), uint64(0)
			if bound := left + float64(p.Sin*widen(min(y0[j], y1[j]), -1)); bound > 0 {
				low = g.rank(bound)
			}
			if bound := right + float64(p.Sin*widen(max(y0[j+1], y1[j+1]), 1)); !(bound <= 0) {
				high = g.rank(bound) // the last rank for NaN
			}
			unsorted = append(unsorted, vector.Cell(((i-1)<<24|j)<<(8-size))|vector.Cell(high<<8))
			lower = append(lower, uint16(low))
			counts[low]++
		}
	}

	// A counting sort, which leaves each rank's end in counts.
	var start int32
	for rank, n := range &counts {
		counts[rank], start = start, start+n
	}
	g.cells = make([]vector.Cell, len(unsorted))
	for i, c := range unsorted {
		g.cells[counts[lower[i]]] = c
		counts[lower[i]]++
	}
	for rank, n := range &counts {
		open := float64(max(n, 1)) // where nothing is feasible, the draws are rejected one by one
		g.levels[rank] = level{open, float64(len(g.cells)) / open}
	}
	return g
}

// child returns the child that a random word picks among the open cells. The very greatest words
// round up to the next cell, so the index wraps as in vector.Gather.
func (g *grid) child(word uint64, open float64) vector.Child {
	spot := vector.Spot(word, open)
	return vector.ChildAt(spot, uint64(g.cells[int(spot>>48)&(len(g.cells)-1)]))
}

// widen moves x up or down by far more than the rounding error of Transform.
func widen(x, direction float64) float64 { return x + float64(direction*1e-9*(math.Abs(x)+1e-3)) }

// spread returns a power of two near the scale of g(M).
func (p *Problem) spread() float64 {
	var x, y [3]float64
	p.Law.Transform([]float64{-0.2, 0.2, 0.2}, []float64{-0.2, -0.2, 0.2}, x[:], y[:])
	_, exponent := math.Frexp(0.45 * p.constraint(x[2]-x[0], y[2]-y[1]+math.Abs(y[1]-y[0])))
	return math.Ldexp(1, exponent-1)
}
