package collocation

import (
	"math"
)

// A plane tabulates the law of a step in the coordinates x and a = g(M), as finely as its states
// turn out to need. Both axes are ladders of spans that are halved on demand. The states share
// them, so h is evaluated once, and all that falls in one cell is summed before it meets a mesh.
type plane struct {
	*problem
	demand
	strips []*strip
	cells  []*cell
	floor  float64 // G at the lowest state
	// widest bounds the strips that carry mass. Where g is nearly a function of x, wider ones would
	// still give the averages, but turn q into a comb and so blur the stationary density.
	widest float64
	used   []*cell
}

// A demand says how far and how finely to tabulate.
type demand struct {
	tolerance  float64 // the error that one span may add
	negligible float64 // the share of an average that may be dropped
	power      float64 // averages grow as this power of a step's length
	// cutoffs are the rungs at which a polynomial tail is cut off, for extrapolation.
	cutoffs []int
	// beyond guesses the probability that δ exceeds a distance, since rare states need less care.
	beyond func(distance float64) float64
	// tilt is the α of an average of exp(−αg), which magnifies the far left tail.
	tilt float64
	// stretch scales the ladders, so that no two levels share their nodes.
	stretch float64
}

// A strip is a span of x.
type strip struct {
	span
	shell   int // the number of cutoffs that it lies beyond
	halves  []*strip
	h       samples    // h₁ at the nodes
	ends    [2]float64 // and at the ends
	columns [order]*column
}

// A cell is a span of a.
type cell struct {
	span
	shell  int
	slope  float64 // how much an average changes when mass here moves by one unit
	halves []*cell

	// The rest belongs to the current state.
	used    bool
	q       samples  // the density of g(M*)
	partial *samples // the weights of the feasible part, if the constraint cuts the cell
}

// A column is the law of a given x, as polynomial pieces from left to right.
type column struct {
	x      float64
	joint  func(y float64) float64 // h(x, ·)
	scale  float64                 // turns h into the density of a given x
	weight float64                 // the most that any state gives it
	pieces []piece
}

// A piece is the density of a column on one cell, with its integrals of y and y².
type piece struct {
	*cell
	density samples
	y, yy   float64
}

// lightRungs reach 364 units, where exponential tails have long ended.
const lightRungs = 6

func newPlane(p *problem, d demand, lowest float64) *plane {
	pl := &plane{problem: p, demand: d, widest: math.Inf(1)}
	xRungs, aRungs := lightRungs, max(lightRungs, d.cutoffs[len(d.cutoffs)-1]+2)
	if p.heavyX {
		xRungs = aRungs + 4 // a large x is feasible beside a low y
	}
	d.ladder(xRungs, p.unitX, func(s span, shell int) { pl.strips = append(pl.strips, pl.newStrip(s, shell)) })
	d.ladder(aRungs, p.unitG, func(s span, shell int) { pl.cells = append(pl.cells, pl.newCell(s, shell)) })
	var all []slice
	all, pl.floor = pl.slices(lowest)
	var steepest float64 // of P(g ≤ δ | x)
	for _, s := range all {
		for k := 1; k < order; k++ {
			if s.h[k]*p.unitX > 0.01 {
				rise := s.density[k]/s.h[k] - s.density[k-1]/s.h[k-1]
				steepest = max(steepest, math.Abs(rise)/(s.width()*(gauss.node[k]-gauss.node[k-1])))
			}
		}
	}
	pl.widest = d.stretch * max(6/steepest, p.unitX/6)
	return pl
}

// ladder visits that many spans on each side of 0, from left to right.
func (d demand) ladder(rungs int, unit float64, visit func(s span, shell int)) {
	for i := -rungs; i < rungs; i++ {
		k := max(i, -i-1)
		s, shell := span{d.stretch * unit * rung(k), d.stretch * unit * rung(k+1)}, 0
		if i < 0 {
			s = span{-s.hi, -s.lo}
		}
		for len(d.cutoffs) > 1 && shell < len(d.cutoffs) && d.cutoffs[shell] <= k {
			shell++
		}
		visit(s, shell)
	}
}

func (pl *plane) newStrip(s span, shell int) *strip {
	st := &strip{span: s, shell: shell}
	for k, t := range gauss.node {
		st.h[k], _, _ = pl.law.First(s.at(t))
	}
	st.ends[0], _, _ = pl.law.First(s.lo)
	st.ends[1], _, _ = pl.law.First(s.hi)
	pl.work += (order + 2) * pl.evaluation
	return st
}

func (pl *plane) newCell(s span, shell int) *cell {
	slope := math.Pow(1+s.reach()/pl.unitG, pl.power-1) * pl.beyond(max(s.lo, 0)) * math.Exp(min(pl.tilt*max(-s.lo, 0), 100))
	return &cell{span: s, shell: shell, slope: slope}
}

// halve splits a span in the middle, keeping the halves for others, or at a kink once it is short.
func halve[T any](pl *plane, s span, shell int, kink, short float64, kept *[]T, build func(span, int) T) []T {
	at := func(v float64) []T {
		parts := s.split(v)
		return []T{build(parts[0], shell), build(parts[1], shell)}
	}
	if pl.kinkY && s.inside(kink) && s.width() < short {
		return at(kink)
	}
	if *kept == nil {
		*kept = at(s.at(0.5))
	}
	return *kept
}

// column returns the column at a node of a strip.
func (pl *plane) column(s *strip, k int) *column {
	if s.columns[k] != nil {
		return s.columns[k]
	}
	x := s.at(gauss.node[k])
	c := &column{x: x, joint: pl.along(x), scale: 1 / (s.h[k] * pl.sin)}
	_, cdf, _ := pl.law.First(c.x)
	c.weight = s.h[k] * gauss.weight[k] * s.width() * pl.lambda / pl.floor * math.Pow(min(1, cdf/pl.floor), pl.lambda-1)
	lo := pl.below(c.x, pl.cells[0].lo)
	for _, root := range pl.cells {
		hi := pl.below(c.x, root.hi)
		pl.cover(c, root, span{lo, hi})
		lo = hi
	}
	s.columns[k] = c
	return c
}

// cover appends the pieces of a column on a cell, over which its CDF runs through the span cdf.
// The CDF reveals a ridge that slips between the nodes, and mends the mass of a rough piece.
func (pl *plane) cover(c *column, ce *cell, cdf span) {
	worth := c.weight * ce.slope
	drop := pl.negligible / (worth * (1 + ce.reach()/pl.unitG))
	if cdf.width()+2e-16*cdf.hi <= drop || pl.exhausted() {
		return
	}
	p := piece{cell: ce}
	for k, t := range gauss.node {
		p.density[k] = c.scale * c.joint(pl.y(c.x, ce.at(t)))
	}
	pl.work += order * pl.evaluation
	mass := ce.width() * gauss.weight.dot(&p.density)
	missing := max(0, math.Abs(mass-cdf.width())-1e-12*cdf.hi)
	if mass+missing <= drop {
		return
	}
	// Errors of interpolation mostly cancel in an average, but those of an unresolved piece do not.
	flaw := ce.width()*gauss.roughness(&p.density) + missing
	misplaced := flaw * (1 + 200*min(1, 30*flaw/(mass+missing))) * ce.width() / pl.unitG
	if worth*misplaced > pl.tolerance && ce.divisible(pl.unitG) {
		halves := halve(pl, ce.span, ce.shell, pl.cos*c.x, 1.5*pl.unitG, &ce.halves, pl.newCell)
		middle := pl.below(c.x, halves[0].hi)
		for i, part := range cdf.split(middle) {
			pl.cover(c, halves[i], part)
		}
		return
	}
	if c.weight*missing > 1e-16 {
		p.mend(mass, cdf.width())
	}
	p.y, p.yy = p.moments(pl.problem, c.x, &gauss.weight)
	c.pieces = append(c.pieces, p)
}

// mend changes the mass of a piece: by a factor if it is nearly right, and else to a flat density.
func (p *piece) mend(from, to float64) {
	for k := range p.density {
		if math.Abs(from-to) < to/2 {
			p.density[k] *= to / from
		} else {
			p.density[k] = to / p.width()
		}
	}
}

// moments returns the integrals of y and y² under the given weights.
func (p *piece) moments(pr *problem, x float64, weights *samples) (y, yy float64) {
	first, rise := pr.y(x, p.lo), p.width()/pr.sin
	for k, t := range gauss.node {
		v := first + t*rise
		m := weights[k] * p.density[k] * v
		y, yy = y+m, yy+m*v
	}
	return y * p.width(), yy * p.width()
}
