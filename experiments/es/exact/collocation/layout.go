package collocation

import (
	"math"
	"slices"
)

// demand returns what a level needs of the plane. A polynomial tail is followed as far as the
// slowest of the finite averages requires.
func (s *stationary) demand(l level) demand {
	r := s.regime
	d := demand{tolerance: l.tolerance(), negligible: l.tolerance() / 1e5, power: 1, stretch: l.stretch()}
	exponent := s.tailIndex()
	if r.Rate.Finite {
		exponent = r.Up - 1
	}
	if r.MeanDelta.Finite {
		d.power, exponent = 2, min(exponent, s.tailIndex()-1)
	}
	if r.Corrected {
		d.cutoffs, d.beyond = []int{rungAbove(s.reach(l) / s.unitG)}, func(float64) float64 { return 1 }
		return d
	}
	if r.Borderline || !r.Positive { // the tail is no pure power, so extrapolation gains little
		exponent /= 2
	}
	d.cutoffs = l.cutoffs(max(s.core, 2*s.start)/s.unitG, exponent)
	d.beyond = s.tailBound()
	return d
}

// tailBound returns a power law that lies well above π(δ > distance), judging by the last level.
func (s *stationary) tailBound() func(distance float64) float64 {
	index := min(s.tailIndex(), 4)
	scale := math.Pow(s.core/3, index)
	if len(s.solutions) > 0 {
		scale = math.Pow(s.start, index)
		e := s.solutions[len(s.solutions)-1].widest()
		sh := e.shape(e.pi)
		for k, mass := range sh.beyond {
			scale = max(scale, 10*mass*math.Pow(sh.edges[k], index))
		}
	}
	return func(distance float64) float64 { return min(1, scale*math.Pow(distance, -index)) }
}

// reach is the distance beyond which a stationary law with an exponential tail has no mass to speak of.
func (s *stationary) reach(l level) float64 {
	return s.start + (18+3*float64(l))/s.decay + (4+float64(l))*s.unitG
}

// extend lays out the edges of the mesh as far as a level needs, and returns the panels within each cutoff.
func (s *stationary) extend(l level, pl *plane) (panels []int) {
	if s.edges == nil {
		s.edges = boundaryLayer(pl)
	}
	last := func() float64 { return s.edges[len(s.edges)-1] }
	for last() < s.start { // on its way, the law of δ_t widens as √δ
		s.edges = append(s.edges, last()+math.Sqrt(last()*s.unitG))
	}
	if s.regime.Corrected {
		for last() < s.reach(l) {
			s.edges = append(s.edges, last()+min(1.5*last(), max(1.5*s.unitG, 3/s.decay)))
		}
		return []int{len(s.edges) - 1}
	}
	for k := 1; k <= pl.cutoffs[len(pl.cutoffs)-1]; k++ {
		if s.unitG*rung(k) > last() {
			s.edges = append(s.edges, s.unitG*rung(k))
		}
		if slices.Contains(pl.cutoffs, k) {
			panels = append(panels, slices.Index(s.edges, s.unitG*rung(k)))
		}
	}
	return panels
}

// boundaryLayer returns edges up to one unit that resolve where a step from δ = 0 lands.
func boundaryLayer(pl *plane) []float64 {
	var typical float64
	for _, c := range pl.move(0).cells {
		c.integrate(c.span, func(a, w float64) { typical += w * min(-a, pl.unitG) })
	}
	edges := []float64{pl.unitG}
	for edges[0] > max(2*typical, 1e-9*pl.unitG) {
		edges = slices.Insert(edges, 0, edges[0]/3)
	}
	return slices.Insert(edges, 0, 0)
}

// split divides the panels that spoil an average or the density.
func (s *stationary) split(e *equilibrium, next level) {
	rewards := []func(i int) float64{func(i int) float64 { return e.draws[i] }}
	if s.regime.Rate.Finite {
		rewards = append(rewards, func(i int) float64 { return e.moments[i][len(e.moments[i])-1].x / s.rate.size() })
	}
	if s.regime.MeanDelta.Finite {
		rewards = append(rewards, func(i int) float64 { return e.states[i] / s.delta.size() })
	}
	flaws := make([]float64, e.panels())
	for _, reward := range rewards {
		for k, flaw := range e.flaws(reward) {
			flaws[k] = max(flaws[k], flaw)
		}
	}
	s.edges = []float64{0}
	for k, flaw := range flaws {
		panel := e.panel(k)
		blur := panel.width() * e.roughness(e.densityOn(k, e.pi), e.degree-3)
		if flaw > 100*next.tolerance() || next <= 2 && blur > 3e-4 {
			s.edges = append(s.edges, panel.at(0.4))
		}
		s.edges = append(s.edges, panel.hi)
	}
}
