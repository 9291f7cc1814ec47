package collocation

import (
	"math"
	"slices"

	"esrepro/experiments/es/exact/internal/transition"
	"esrepro/experiments/es/strategy"
)

// demand returns what a level needs of the table. A polynomial tail is followed as far as the
// slowest of the finite averages requires.
func (s *stationary) demand(l level) transition.Demand {
	r, d := s.regime, l.demand()
	d.OnlyX, d.Tolerance, d.Negligible = s.onlyX, s.coarsening*d.Tolerance, s.coarsening*d.Negligible
	exponent := s.tailIndex()
	if r.Rate.Finite {
		exponent = s.moveIndex() - 1
	}
	if r.MeanDelta.Finite {
		d.Power, exponent = 2, min(exponent, s.tailIndex()-1)
	}
	if r.Corrected && math.IsInf(exponent, 1) {
		d.Cutoffs = []int{transition.RungAbove(s.reach(l) / s.UnitG)}
		return d
	}
	if r.Borderline || !r.Positive { // the tail is no pure power, so extrapolation gains little
		exponent /= 2
	}
	if math.IsInf(exponent, 1) {
		exponent = transition.LightestIndex / 2.0
	}
	farthest := l.farthest()
	if s.Strategy.Mu() > 1 { // a convolution costs the cube of the mesh
		farthest = math.Cbrt(farthest)
	}
	d.Cutoffs = l.cutoffs(max(s.core, 2*s.start)/s.UnitG, exponent, farthest)
	if !r.Corrected {
		d.Beyond = s.tailBound()
	}
	return d
}

// tailBound returns a power law that lies well above π(δ > distance), judging by the last level.
func (s *stationary) tailBound() func(distance float64) float64 {
	const steepest, margin = 4, 10
	index := min(s.tailIndex(), steepest)
	scale := math.Pow(s.core/coreUnits, index)
	if len(s.solutions) > 0 {
		scale = math.Pow(s.start, index)
		e := s.solutions[len(s.solutions)-1].widest()
		for k, mass := range e.distribution(e.pi).beyond {
			scale = max(scale, margin*mass*math.Pow(e.edges[k], index))
		}
	}
	return func(distance float64) float64 { return min(1, scale*math.Pow(distance, -index)) }
}

// reach is the distance beyond which a stationary law with an exponential tail has no mass to speak of: so many
// decay lengths, and a step, beyond the start.
func (s *stationary) reach(l level) float64 {
	decays := 21 + 2*float64(l)
	return s.start + math.Abs(s.Shape.Centre(s.Cos, s.Sin)) + decays/s.decay + s.UnitG
}

// bulkWidth is that of the panels under an exponential tail: a step and a half, or three decay lengths.
func (s *stationary) bulkWidth() float64 { return max(1.5*s.UnitG, 3/s.decay) }

// extend lays out the edges of the mesh as far as a level needs, and returns the panels within each cutoff.
func (s *stationary) extend(l level, table *transition.Table) (panels []int) {
	const (
		growth = 1.5 // a panel is at most this many times as wide as it is far from the constraint
		// Beyond so many decay lengths, the mass left allows panels of so many.
		farDecays, farWidth = 7, 5.5
	)
	typical, farthest := s.fromConstraint(table)
	if s.edges == nil {
		s.edges = s.boundaryLayer(typical)
	}
	last := func() float64 { return s.edges[len(s.edges)-1] }
	for last() < s.start { // on its way, the law of δ_t widens as √δ
		s.edges = append(s.edges, last()+math.Sqrt(last()*s.UnitG))
	}
	if s.regime.Corrected {
		// Every level has a longer mesh than the last, or their change would not show the error of its end.
		for reach := max(s.reach(l), last()+s.UnitG); last() < reach; {
			width := s.bulkWidth()
			if (last()-s.start)*s.decay > farDecays {
				width = max(width, farWidth/s.decay)
			}
			s.edges = append(s.edges, last()+min(growth*last(), width))
		}
		for last() < farthest {
			s.edges = append(s.edges, last()+max(s.bulkWidth(), last()/4))
		}
		s.addKinks()
		return slices.Repeat([]int{len(s.edges) - 1}, len(table.Cutoffs))
	}
	s.addKinks()
	for k := 1; k <= table.Cutoffs[len(table.Cutoffs)-1]; k++ {
		edge := s.UnitG * transition.Rung(k)
		if edge > last() {
			s.edges = append(s.edges, edge)
		}
		if slices.Contains(table.Cutoffs, k) {
			i, _ := slices.BinarySearch(s.edges, edge)
			panels = append(panels, i)
		}
	}
	return panels
}

// fromConstraint returns how far a selected child of δ = 0 typically lands, up to one unit and if it leaves the
// constraint at all, and how far with any probability to speak of.
func (s *stationary) fromConstraint(table *transition.Table) (typical, farthest float64) {
	const rare = 1e-4 // of the tolerance
	var mass float64
	table.Move(0).Selected.Integrate(func(g, w float64) {
		if mass, typical = mass+w, typical+w*min(-g, s.UnitG); w > rare*table.Tolerance {
			farthest = max(farthest, -g)
		}
	})
	if !(typical > 0) {
		return s.UnitG, farthest
	}
	return typical / mass, farthest
}

// boundaryLayer returns edges up to one unit that shrink threefold towards the constraint, until they resolve a
// typical landing. Truncation scales steps by δ, which puts a term δ·ln δ into every average.
func (s *stationary) boundaryLayer(typical float64) []float64 {
	const thinnest, underTruncation = 1e-9, 2e-3
	width := max(2*typical, thinnest*s.UnitG)
	if s.Strategy.Handling == strategy.Truncate {
		width *= underTruncation
	}
	edges := []float64{s.UnitG}
	for edges[0] > width {
		edges = slices.Insert(edges, 0, edges[0]/3)
	}
	return slices.Insert(edges, 0, 0)
}

// addKinks puts an edge at each state where the averages have a kink.
func (s *stationary) addKinks() {
	const apart = 1e-6 // in units; a nearer edge does as well
	for _, g := range s.Kinks() {
		if i, _ := slices.BinarySearch(s.edges, g); 0 < i && i < len(s.edges) &&
			min(g-s.edges[i-1], s.edges[i]-g) > apart*s.UnitG {
			s.edges = slices.Insert(s.edges, i, g)
		}
	}
}

// withMargin returns the edges with some more panels, and the number of panels that hold states. An eigenfunction
// and the drift feel the constraint for some steps, however little mass π has there. And steps leave the states:
// single parents may while their mean does not, and an eigenfunction must be continued there.
func (s *stationary) withMargin(l level) (edges []float64, active int) {
	const margin = 3
	edges = slices.Clone(s.edges)
	last := func() float64 { return edges[len(edges)-1] }
	if s.regime.Corrected && (s.Strategy.Mu() > 1 || !s.noSpectrum) {
		for steps := 7 + 1.5*float64(l); last() < steps*s.UnitG; {
			edges = append(edges, last()+s.bulkWidth())
		}
	}
	active = len(edges) - 1
	mu := float64(s.Strategy.Mu())
	for range margin {
		if s.regime.Corrected && (mu > 1 || !s.noSpectrum) {
			edges = append(edges, last()+s.bulkWidth())
		} else if last() < mu*edges[active] {
			edges = append(edges, 3*last())
		}
	}
	return edges, active
}

// split divides the panels that spoil an average or the density.
func (s *stationary) split(e *equilibrium, next level) {
	const (
		// Of the error of interpolating φ, about this little survives in an average.
		surviving = 3e-3
		// The error in a panel's share of the density curve, which only the first levels try to reduce.
		blur, lastForDensity = 3e-4, 2
		// A panel is split nearer to the constraint, where functions vary faster.
		at = 0.4
	)
	rewards := []func(i int) float64{func(i int) float64 { return e.rows[i].draws }}
	if s.regime.Rate.Finite {
		widest := len(e.rows[0].within) - 1
		rewards = append(rewards, func(i int) float64 { return e.rows[i].within[widest].X / s.rate.size() })
	}
	if s.regime.MeanDelta.Finite {
		rewards = append(rewards, func(i int) float64 { return e.states[i] / s.delta.size() })
	}
	errs := make([]float64, e.active)
	for _, reward := range rewards {
		for k, err := range e.panelErrors(reward) {
			errs[k] = max(errs[k], err)
		}
	}
	s.edges = []float64{0}
	for k, err := range errs {
		panel := e.panel(k)
		if surviving*err > next.tolerance() || next <= lastForDensity && e.densityRoughness(k, e.pi) > blur {
			s.edges = append(s.edges, panel.At(at))
		}
		s.edges = append(s.edges, panel.Hi)
	}
}
