package collocation

import (
	"math"
	"slices"

	"esrepro/experiments/es/exact/internal/transition"
	"esrepro/experiments/es/strategy"
)

// stationary describes the chain in equilibrium.
type stationary struct {
	*free
	rate, second, delta, draws, square series
	// solutions are those of the last two levels.
	solutions []solution
	edges     []float64
	// start is a state from which the way to π must be resolved too.
	start float64
	// coarsening multiplies the tolerances of the tables.
	coarsening float64
}

// A solution is the equilibrium at one level, for each cutoff.
type solution struct {
	cutoffs    []int
	equilibria []*equilibrium
}

func (s solution) widest() *equilibrium { return s.equilibria[len(s.equilibria)-1] }

const (
	maxStates      = 900   // bounds the size of a linear system
	stationaryWork = 700e6 // is the work allowed
	// Beyond these many units, the core or the start would need more than maxStates.
	widestCore, farthestStart = 1e12, 1e4
	// widePanel, in cores, is the width from which drift outweighs diffusion across a panel.
	widePanel = 100
)

// solveStationary refines π. If not even two levels fit in the work allowed, it starts again with coarser
// tables, since a rough value with its error is better than none.
func (p *problem) solveStationary(f *free, start float64) (s *stationary) {
	for _, coarsening := range []float64{1, gain * gain} {
		s = &stationary{
			free: f, start: start, coarsening: coarsening, rate: series{unit: p.UnitX}, delta: series{unit: p.UnitG},
			draws: series{unit: 1}, second: series{unit: p.UnitY}, square: series{unit: f.square.unit},
		}
		if !(f.core < widestCore*p.UnitG) || start > farthestStart*p.UnitG || f.decay == 0 && p.regime.Corrected {
			break
		}
		if p.refine(stationaryWork, &s.draws, s.solve); len(s.solutions) == 2 || !p.Exhausted() {
			break
		}
	}
	return s
}

// solved reports whether π is known well enough for curves.
func (s *stationary) solved() bool {
	return s.draws.errEst() < useless && !(s.rate.errEst() >= useless && s.delta.errEst() >= useless)
}

// tailIndex is that of the stationary law, and moveIndex that of the length of a move under it.
func (s *stationary) tailIndex() float64 { return s.regime.Up - s.regime.Return() }
func (s *stationary) moveIndex() float64 { return min(s.regime.Up, s.regime.Repaired) }

// solve adds a level to each series.
func (s *stationary) solve(l level) (done bool) {
	table := transition.NewTable(s.Chain, s.demand(l))
	defer table.Release()
	panels := s.extend(l, table)
	if len(s.edges)*l.degree() > maxStates {
		return true
	}
	edges, active := s.withMargin(l)
	k := s.newKernel(table, newMesh(edges, l.degree(), widePanel*s.core), active)
	if k == nil {
		return true
	}
	found := solution{cutoffs: table.Cutoffs}
	for i, n := range panels {
		if i > 0 && n == panels[i-1] {
			found.equilibria = append(found.equilibria, found.widest())
			continue
		}
		e := k.equilibrium(n, s.core+math.Abs(s.Shape.Centre(s.Cos, s.Sin)))
		if e == nil {
			return true
		}
		found.equilibria = append(found.equilibria, e)
		s.Work += len(e.pi) * len(e.pi) * len(e.pi) / 12
	}
	s.solutions = append(s.solutions[max(0, len(s.solutions)-1):], found)
	if settled(s.addAverages(found)...) {
		return true
	}
	s.split(found.widest(), l+1)
	return false
}

// addAverages adds a solution's averages to the series, and returns those that decide when to stop.
func (s *stationary) addAverages(found solution) (deciding []*series) {
	r, e := s.regime, found.widest()
	average := func(to *series, exponent float64, reward func(state, cutoff int) float64) {
		to.add(extrapolate(found.cutoffs, exponent, func(cutoff int) float64 {
			return found.equilibria[cutoff].mean(func(i int) float64 { return reward(i, cutoff) })
		}))
	}
	average(&s.draws, s.tailIndex(), func(i, _ int) float64 { return e.rows[i].draws })
	deciding = append(deciding, &s.draws)
	if r.Rate.Finite {
		average(&s.rate, s.moveIndex()-1, func(i, cutoff int) float64 { return e.rows[i].within[cutoff].X })
		s.second.add(-s.rate.value() * s.Cos / s.Sin) // E_π g = 0
		deciding = append(deciding, &s.rate)
	}
	if r.MeanDelta.Finite {
		average(&s.delta, s.tailIndex()-1, func(i, _ int) float64 { return e.states[i] })
		deciding = append(deciding, &s.delta)
	}
	if r.MeanSquare.Finite && !s.onlyX {
		average(&s.square, s.moveIndex()-2, func(i, cutoff int) float64 { return e.rows[i].within[cutoff].Square })
	}
	floor := sharedFloor(math.Abs(e.mean(func(i int) float64 { return e.rows[i].defect })), deciding...)
	for _, series := range slices.Concat(deciding, []*series{&s.square}) {
		series.floor = floor
	}
	s.second.floor = s.rate.errEst() * s.rate.size() * s.Cos / s.Sin / s.second.size()
	s.square.floor = max(floor, s.second.floor) // at a small θ, moves that barely change x are long in y
	if s.Strategy.Handling != strategy.Resample {
		s.draws.values[len(s.draws.values)-1], s.draws.floor = 1, 0
	}
	return deciding
}
