package collocation

import (
	"math"

	"esrepro/experiments/es/exact/internal/transition"
	"esrepro/experiments/model"
)

// free describes the move without the constraint.
type free struct {
	*problem
	x, y, square, drift series
	// Where δ has a stationary law, these set its scales. They come from the first level alone.
	core  float64 // the distance within which a chain feels the bulk of the steps more than their tails
	decay float64 // the κ > 0 with m(κ) = 1, where m(α) = E exp(−αg); 0 if there is none

	// walks hold m for the last two levels, and edge its minimum.
	walks [2]*walk
	edge  series
}

// freeWork is the work allowed for the move without the constraint.
const freeWork = 200e6

// newFree returns the free move with its scales, if there is any need of them.
func (p *problem) newFree() *free {
	f := &free{
		problem: p, x: series{unit: p.UnitX}, y: series{unit: p.UnitY},
		square: series{unit: p.UnitX*p.UnitX + p.UnitY*p.UnitY}, drift: series{unit: p.UnitG}, edge: series{unit: 1},
		core: coreUnits * p.UnitG,
	}
	if p.regime.Stationary && p.Strategy.EqualWeights() && f.tabulable() {
		p.Budget = p.Work + freeWork
		if f.add(0, 0); f.walks[1] != nil {
			f.core = max(f.core, coreUnits*f.walks[1].spread/f.drift.value())
			if p.regime.Corrected {
				f.decay = f.walks[1].decay()
			}
		}
	}
	return f
}

// coreUnits is the width of the core, in units of g or in the lengths variance/drift of a diffusion.
const coreUnits = 3

// tabulable reports whether the move has a mean, or at least an exponential tail away from the constraint.
func (f *free) tabulable() bool { return min(f.regime.Up, f.regime.Down) > 1 || f.regime.Corrected }

// solve refines the moments, and the edge if it is wanted and the chain mixes geometrically.
func (f *free) solve() {
	if !f.tabulable() {
		return
	}
	var tilt float64
	if f.decay > 0 && f.Strategy.Mu() == 1 { // each of several parents is tilted too little to need it
		tilt, _ = f.walks[1].minimum()
	}
	done := level(len(f.x.values))
	f.refine(freeWork, &f.drift, func(l level) bool {
		f.add(l+done, tilt)
		if f.decay > 0 && !f.noSpectrum && !f.Exhausted() {
			for _, w := range f.walks[min(len(f.edge.values), 1):] {
				_, edge := w.minimum()
				f.edge.add(edge)
			}
		}
		const edgeTarget = 1e-6
		return settled(&f.x, &f.drift) && !(f.edge.errEst() > edgeTarget)
	})
}

// add adds a level to the moments.
func (f *free) add(l level, tilt float64) {
	const past = 5 // the units from which a tail is a power law
	r, d := f.regime, l.demand()
	d.Unconstrained, d.Tilt, d.Cutoffs = true, tilt, []int{0}
	index := min(r.X, r.Y)
	if r.Escapes && index > 2 {
		d.Power = 2
	}
	if index > 1 && !math.IsInf(index, 1) {
		d.Cutoffs = l.cutoffs(past, index-d.Power, l.farthest())
	}
	table := transition.NewTable(f.Chain, d)
	defer table.Release()
	move := table.Move(math.Inf(1))
	if f.Exhausted() {
		return
	}
	if !settled(&f.x, &f.drift) { // further levels serve the edge, and must not change the moments
		f.addMoments(move, d.Cutoffs, index)
	}
	if r.Stationary && f.Strategy.EqualWeights() && (f.walks[1] == nil || !f.noSpectrum) {
		f.walks = [2]*walk{f.walks[1], f.newWalk(move, f.drift.value())}
	}
}

func (f *free) addMoments(move *transition.Move, cutoffs []int, index float64) {
	f.x.add(extrapolate(cutoffs, index-1, func(i int) float64 { return move.Within[i].X }))
	f.y.add(extrapolate(cutoffs, index-1, func(i int) float64 { return move.Within[i].Y }))
	f.square.add(extrapolate(cutoffs, index-2, func(i int) float64 { return move.Within[i].Square }))
	f.drift.add(f.Cos*f.x.value() + f.Sin*f.y.value())
	floor := sharedFloor(move.Defect, &f.x, &f.drift)
	f.x.floor, f.y.floor, f.square.floor, f.drift.floor = floor, floor, floor, floor
}

// driftLimit returns the limit in (15).
func (f *free) driftLimit() model.Quantity {
	const name = "drift_limit"
	switch r := f.regime; {
	case math.IsNaN(r.Up + r.Down):
		return model.Missing(name, r.Rate.Reason)
	case r.Up <= 1:
		return model.Missing(name, "does not exist: g(M*) has no mean without the constraint")
	case r.Down <= 1:
		return model.Missing(name, "infinite: g(M*) has no finite mean without the constraint")
	default:
		return named(name, f.drift.quantity())
	}
}
