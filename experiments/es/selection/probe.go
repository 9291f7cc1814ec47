package selection

import (
	"context"
	"math"

	"esrepro/experiments/num/random"
)

// A probe is a run of draws among the open points of a staircase, up to the first feasible one. Most runs end at
// once on a sure point, which takes no step. A probe is made only for a run whose next point is in doubt.
//
// It serves one of two ends. Among the points beyond a candidate, it discards the candidate unless it ends
// on a sure point of a later strip. Among all points, its length gives an unbiased count of a child's draws.
type probe struct {
	chain, candidate uint8
	stage            int  // that of the candidate, or counting
	swept            bool // its point lies before the candidate, and does not count
}

const counting = -1

// count begins the count of each chain's draws.
func (d *descending) count(draws []float64) {
	for i, word := range d.randomWords() {
		stairs := d.sweeps[uint8(i)].stairs
		if draws[i] = stairs.draws; random.Uniform(word)*stairs.odds >= 1 {
			d.probes = append(d.probes, probe{chain: uint8(i), stage: counting})
		}
	}
}

// settle makes the steps of the candidates, and runs the probes to their ends.
func (d *descending) settle(ctx context.Context, draws []float64) error {
	candidates := len(d.unfinished)
	for from, failures := 0, 0; from < candidates+len(d.probes); from = candidates {
		for k := range d.probes {
			d.u[candidates+k], d.v[candidates+k] = d.place(&d.probes[k])
		}
		d.transform(from, candidates+len(d.probes))
		going := d.probes[:0]
		for k, p := range d.probes {
			if d.goesOn(p, d.g[candidates+k], draws) {
				going = append(going, p)
			}
		}
		if failures += len(going); len(going) < len(d.probes) {
			failures = 0
		} else if failures > patience {
			return errInfeasible
		}
		d.probes = going
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// place draws the point of a probe, among those in doubt. All of the candidate's own strip is in doubt.
func (d *descending) place(p *probe) (u, v float64) {
	stairs := d.sweeps[p.chain].stairs
	later := len(stairs.strips) - 1 - p.stage
	if p.stage != counting {
		own := &stairs.strips[p.stage]
		if mass := own.mass(own.open); d.stream.Uniform()*(mass+stairs.doubt[later]) < mass {
			u, v = own.draw(d.stream, 0, own.open)
			p.swept = u <= d.u[p.candidate]
			return u, v
		}
	}
	p.swept = false
	at := stairs.pick(stairs.doubt, later, d.stream.Uniform())
	return at.draw(d.stream, at.sure, at.open)
}

// goesOn acts on the g of a probe's point, and reports whether the run has a next point that is in doubt.
func (d *descending) goesOn(p probe, g float64, draws []float64) bool {
	s := &d.sweeps[p.chain]
	feasible, odds := g <= s.delta && !p.swept, s.stairs.odds
	switch {
	case p.stage != counting && feasible:
		d.discard(p.candidate)
	case p.stage != counting:
		odds = s.stairs.stages[p.stage].odds
	case !feasible:
		draws[p.chain] += s.stairs.draws
	}
	return !feasible && d.stream.Uniform()*odds >= 1
}

// discard sees that a candidate, whose step is made, does not pass for a child.
func (d *descending) discard(candidate uint8) { d.g[candidate] = math.NaN() }
