package transition

import (
	"math"

	"esrepro/experiments/es/exact/internal/gauss"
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
			if c := &s.slices[i].columns[k]; c.whole < len(c.pieces) || c.endsEarly || !c.tabulated && c.matters {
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
