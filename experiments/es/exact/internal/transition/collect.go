package transition

import (
	"math"
	"slices"

	"esrepro/experiments/es/exact/internal/gauss"
	"esrepro/experiments/num/vector"
)

// collect adds the sheet's selected children to a measure and to the moments of each shell. It returns their mass.
func (s *sheet) collect(to *Measure, shells []Moments) (mass float64) {
	negligible := s.negligibleColumn
	for i := range s.slices {
		sl, x := &s.slices[i], 0.0
		for k := range sl.columns {
			c, w := &sl.columns[k], sl.weight[k]*gauss.Weights[k]*sl.Width()
			selected := w * sl.density[k]
			mass += selected
			x += selected * s.x(c.v)
			if math.Abs(selected) <= negligible {
				continue
			}
			if s.onConstraint() {
				to.OnConstraint += selected
			} else {
				s.scatter(c, w)
			}
			if !s.OnlyX {
				s.addMoments(shells, sl, k, w)
			}
		}
		shells[sl.shell].X += x
	}
	for _, index := range s.sums.used {
		span, density := s.sums.cells[index], &s.sums.densities[index]
		share := span.Width() * math.Abs(gauss.Dot(density, &gauss.Weights)) * s.Lever(span.Reach()/s.UnitG)
		if share > s.Negligible || s.Tilt > 0 {
			to.Parts = s.appendPart(to.Parts, span, density)
		}
	}
	s.sums.reset()
	return mass
}

// live tabulates a column if need be, and returns the number of its pieces that begin below the cut.
func (s *sheet) live(c *column) int {
	if !c.tabulated {
		s.tabulate(c)
		c.seek(s.cut)
	}
	if c.whole < len(c.pieces) && c.pieces[c.whole].Lo < s.cut {
		return c.whole + 1
	}
	return c.whole
}

// scatter adds w times a column to the sums of its cells.
func (s *sheet) scatter(c *column, w float64) {
	n := s.live(c)
	s.sums.mark(c.indices[:n])
	vector.Scatter(s.sums.densities, c.indices[:n], w, c.densities)
	s.Work += BlockWork + 4*n
}

// appendPart appends the part of a density on a cell that lies below the cut, as a density of the child's g.
func (s *sheet) appendPart(parts []Part, span gauss.Span, density *gauss.Samples) []Part {
	parts = append(parts, Part{span, *density})
	p := &parts[len(parts)-1]
	if span.Hi > s.cut {
		p.Hi = s.cut
		span.Restrict(&p.Density, density, p.Span)
	}
	p.Lo, p.Hi = p.Lo+s.shift, p.Hi+s.shift
	return parts
}

// addMoments adds w times the moments Y and Square of the k-th column of a slice to those of each shell.
func (s *sheet) addMoments(shells []Moments, sl *slice, k int, w float64) {
	c := &sl.columns[k]
	x, own := s.x(c.v), &shells[sl.shell]
	own.Square += w * sl.density[k] * x * x
	if s.onConstraint() {
		y := s.y(x, s.delta)
		own.add(w*sl.density[k], Moments{Y: y, Square: y * y})
		return
	}
	n, perG := s.live(c), 1/s.Sin
	for i := range n {
		p := &c.pieces[i]
		m := p.moments
		if i == c.whole {
			var weighted gauss.Samples
			vector.Mul(weighted[:], p.weightsUpTo(s.cut)[:], c.densities[i][:])
			m[0], m[1], m[2] = gauss.Sum(&weighted), gauss.Dot(&weighted, &gauss.Nodes), gauss.Dot(&weighted, &squares)
		}
		y, rise := (p.Lo+s.shift-s.Cos*x)*perG, p.Width()*perG
		to := &shells[max(sl.shell, p.shell)]
		to.Y += w * (y*m[0] + rise*m[1])
		to.Square += w * (y*y*m[0] + rise*(2*y*m[1]+rise*m[2]))
	}
	s.Work += BlockWork + 3*n
}

// squares are those of the Gauss nodes.
var squares = func() (s gauss.Samples) {
	vector.Mul(s[:], gauss.Nodes[:], gauss.Nodes[:])
	return s
}()

// cellSums holds a density for each cell that has a piece, from index 1.
type cellSums struct {
	cells     []gauss.Span
	densities []gauss.Samples
	marked    []bool
	used      []int32 // the marked indices
}

func newCellSums() cellSums {
	const usual = 32
	return cellSums{make([]gauss.Span, 1, usual), make([]gauss.Samples, 1, usual), make([]bool, 1, usual), nil}
}

func (s *cellSums) indexOf(ce *cell) int32 {
	if ce.index == 0 {
		ce.index = int32(len(s.cells))
		if n := len(s.densities); n == cap(s.densities) { // append would grow a long slice by only a quarter
			s.densities = slices.Grow(s.densities, n)
		}
		s.cells, s.marked = append(s.cells, ce.Span), append(s.marked, false)
		s.densities = append(s.densities, gauss.Samples{})
	}
	return ce.index
}

func (s *cellSums) mark(indices []int32) {
	for _, i := range indices {
		if !s.marked[i] {
			s.marked[i], s.used = true, append(s.used, i)
		}
	}
}

func (s *cellSums) reset() {
	for _, i := range s.used {
		s.marked[i], s.densities[i] = false, gauss.Samples{}
	}
	s.used = s.used[:0]
}
