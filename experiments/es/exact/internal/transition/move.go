package transition

import (
	"math"

	"esrepro/experiments/es/exact/internal/gauss"
	"esrepro/experiments/num/vector"
)

// A Move is the law of the parent's move at one state. It is valid until the table's next.
type Move struct {
	Draws float64 // for each child
	// Within holds the moments of the move over the steps within each cutoff.
	Within []Moments
	// Stay is the probability that elitism keeps the parent.
	Stay float64
	// Defect is the amount by which the probabilities that were found fail to sum to 1.
	Defect float64

	// Selected is the law of g for a selected child, which is the move if μ = 1.
	Selected Measure
	// Parents is set if the move is the plain mean of μ > 1 steps.
	Parents *Parents
}

// Moments are expectations of x, y and x² + y². Square is NaN for unequal weights.
type Moments struct{ X, Y, Square float64 }

func (m *Moments) add(w float64, other Moments) {
	m.X, m.Y, m.Square = m.X+w*other.X, m.Y+w*other.Y, m.Square+w*other.Square
}

// A Measure is a measure of g: a sum of polynomial densities, which may overlap, and an atom at g = δ.
type Measure struct {
	Parts        []Part
	OnConstraint float64
}

// A Part is a density on a span of g.
type Part struct {
	gauss.Span
	Density gauss.Samples
}

// Integrate visits the nodes and weights of the parts.
func (m Measure) Integrate(visit func(g, weight float64)) {
	for i := range m.Parts {
		p := &m.Parts[i]
		for k, t := range gauss.Nodes {
			visit(p.At(t), p.Density[k]*gauss.Weights[k]*p.Width())
		}
	}
}

// Move returns the move at a state, which is +Inf for an Unconstrained table.
func (t *Table) Move(delta float64) *Move {
	m := &t.move
	if t.outOfReach && delta >= t.delta {
		return m
	}
	t.rank(delta)
	*m = Move{Draws: 1 / t.total, Selected: Measure{Parts: m.Selected.Parts[:0]}, Parents: m.Parents}
	shells := make([]Moments, len(t.Cutoffs)+1)
	var mass float64
	for _, s := range t.sheets {
		mass += s.collect(&m.Selected, shells)
	}
	for i := 1; i < len(shells); i++ {
		shells[i].add(1, shells[i-1])
	}
	m.Within = shells[:len(t.Cutoffs):len(t.Cutoffs)]

	if t.Strategy.Elitist {
		m.Stay = math.Pow(gauss.Positive(1-t.improving()), float64(t.Strategy.Lambda))
	}
	m.Defect = math.Abs(mass + m.Stay - 1)
	if t.hasRepair() {
		m.Draws, m.Defect = 1, m.Defect+math.Abs(t.total-1)
	}
	t.outOfReach = !t.hasRepair() && t.sheets[0].uncut()
	if t.Strategy.Mu() > 1 {
		t.recombine(m)
	}
	return m
}

// uncut reports whether the constraint takes nothing from any column that matters.
func (s *sheet) uncut() bool {
	for i := len(s.slices) - 1; i >= 0; i-- {
		for k := range s.slices[i].columns {
			if c := &s.slices[i].columns[k]; c.whole < len(c.pieces) || c.endsEarly || !c.tabulated && s.matters(c) {
				return false
			}
		}
	}
	return true
}

// improving returns the probability that a child has x > 0.
func (t *Table) improving() (probability float64) {
	for _, s := range t.sheets {
		probability += s.outside(1)
		for i := range s.slices {
			if sl := &s.slices[i]; s.x(sl.At(0.5)) >= 0 {
				probability += sl.mass()
			}
		}
	}
	return probability / t.total
}

// collect adds the sheet's selected children to a measure and to the moments of each shell. It returns their mass.
func (s *sheet) collect(to *Measure, shells []Moments) (mass float64) {
	negligible := s.negligibleColumn
	for i := range s.slices {
		sl := &s.slices[i]
		for k := range sl.columns {
			c, w := &sl.columns[k], sl.weight[k]*gauss.Weights[k]*sl.Width()
			selected := w * sl.density[k]
			mass += selected
			shells[sl.shell].X += selected * s.x(c.v)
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
	}
	for _, index := range s.sums.used {
		span, density := s.sums.cells[index], &s.sums.densities[index]
		if span.Width()*math.Abs(gauss.Dot(density, &gauss.Weights))*s.Lever(span.Reach()/s.UnitG) > s.Negligible || s.Tilt > 0 {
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
			m = [3]float64{gauss.Sum(&weighted), gauss.Dot(&weighted, &gauss.Nodes), gauss.Dot(&weighted, &squaredNodes)}
		}
		y, rise := (p.Lo+s.shift-s.Cos*x)*perG, p.Width()*perG
		to := &shells[max(sl.shell, p.shell)]
		to.Y += w * (y*m[0] + rise*m[1])
		to.Square += w * (y*y*m[0] + rise*(2*y*m[1]+rise*m[2]))
	}
	s.Work += BlockWork + 3*n
}

var squaredNodes = func() (squares gauss.Samples) {
	vector.Mul(squares[:], gauss.Nodes[:], gauss.Nodes[:])
	return squares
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
		s.cells, s.densities, s.marked = append(s.cells, ce.Span), append(s.densities, gauss.Samples{}), append(s.marked, false)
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
