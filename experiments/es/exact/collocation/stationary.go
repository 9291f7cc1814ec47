package collocation

// stationary describes the chain in equilibrium.
type stationary struct {
	*problem
	*free
	rate, second, delta, draws, square series
	// solutions are those of the last two levels.
	solutions []solution
	edges     []float64
	// start is a state from which the way to π must be resolved too.
	start float64
}

// A solution is the equilibrium at one level, for each cutoff.
type solution struct {
	cutoffs    []int
	equilibria []*equilibrium
}

func (s solution) widest() *equilibrium { return s.equilibria[len(s.equilibria)-1] }

// maxStates bounds the size of a linear system.
const maxStates = 900

func (p *problem) solveStationary(f *free, start float64) *stationary {
	s := &stationary{
		problem: p, free: f, start: start, rate: series{unit: p.unitX}, delta: series{unit: p.unitG},
		draws: series{unit: 1}, second: series{unit: p.unitY}, square: series{unit: f.square.unit},
	}
	if !(f.core < 1e12*p.unitG) || start > 1e4*p.unitG || p.regime.Corrected && f.decay == 0 {
		return s
	}
	p.refine(1000e6, s.solve)
	return s
}

// tailIndex is that of the stationary law.
func (s *stationary) tailIndex() float64 { return s.regime.Up - s.regime.Return() }

// solve adds a level to each series.
func (s *stationary) solve(l level) (done bool) {
	r := s.regime
	pl := newPlane(s.problem, s.demand(l), 0)
	panels := s.extend(l, pl)
	if len(s.edges)*l.degree() > maxStates {
		return true
	}
	k := newKernel(pl, newMesh(s.edges, l.degree(), 100*s.core))
	if k == nil || s.exhausted() {
		return true
	}
	found := solution{cutoffs: pl.cutoffs}
	for _, n := range panels {
		e := k.equilibrium(n)
		if e == nil {
			return true
		}
		found.equilibria = append(found.equilibria, e)
		s.work += len(e.pi) * len(e.pi) * len(e.pi) / 5
	}
	s.solutions = append(s.solutions[max(0, len(s.solutions)-1):], found)

	average := func(to *series, exponent float64, reward func(state, cutoff int) float64) {
		to.add(extrapolate(found.cutoffs, exponent, func(cutoff int) float64 {
			return found.equilibria[cutoff].mean(func(i int) float64 { return reward(i, cutoff) })
		}))
	}
	wanted := []*series{&s.draws}
	average(&s.draws, s.tailIndex(), func(i, _ int) float64 { return k.draws[i] })
	if r.Rate.Finite {
		average(&s.rate, r.Up-1, func(i, cutoff int) float64 { return k.moments[i][cutoff].x })
		s.second.add(-s.rate.value() * s.cos / s.sin) // E_π g(M*) = 0
		wanted = append(wanted, &s.rate)
	}
	if r.MeanDelta.Finite {
		average(&s.delta, s.tailIndex()-1, func(i, _ int) float64 { return k.states[i] })
		wanted = append(wanted, &s.delta)
	}
	if r.MeanSquare.Finite {
		average(&s.square, r.Up-2, func(i, cutoff int) float64 { return k.moments[i][cutoff].square })
	}
	if settled(wanted...) {
		return true
	}
	s.split(found.widest(), l+1)
	return false
}
