package selection

import (
	"context"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// descending draws only the best μ of λ resampled children, from the top down, at a cost that hardly grows with λ.
//
// Sweep the strips of a staircase in order, so that x falls. With n children still to come, the next one appears
// at the rate n/F for each unit of feasible mass, where F is the feasible mass not yet swept. F is not known, but
// the later strips hold a set of known mass S ≤ F that is surely feasible. So candidates are proposed at the
// greater rate n/S, and a feasible one is kept with the chance S/F (thinning, after Lewis and Shedler).
// That is the chance that a feasible draw, not yet swept, lands in the set. So one such draw decides (see probe),
// and the law is exactly that of Literal.
//
// It takes the chains a batch at a time. A round gives each unfinished chain one candidate.
type descending struct {
	*enclosure
	stream *random.Stream
	out    Generation
	known  []*staircase // those that it has met, by level

	sweeps     [batch]sweep // by chain
	unfinished []uint8      // chains
	probes     []probe
	// The candidate of each unfinished chain, then up to two probes for each, and padding.
	u, v, x, y, g [3*batch + vector.Lanes]float64

	chains, listed [batch]uint8
	logs           [batch]float64
	words          [batch]uint64
	best           []child
}

// A sweep is the state of a chain within a generation.
type sweep struct {
	stairs       *staircase
	delta        float64
	hazard       float64 // Σ open mass/S, up to the candidate
	stage, found int     // where that lies, and the children so far
	x, y         float64 // their weighted sum
}

func (p *Problem) descending(s *random.Stream, chains int, generations int64) *descending {
	e := p.enclosureFor(generations)
	return &descending{enclosure: e, stream: s, out: newGeneration(chains), known: make([]*staircase, e.lastLevel+1)}
}

func (d *descending) Select(ctx context.Context, delta []float64) (*Generation, error) {
	for first := 0; first < len(delta); first += batch {
		end := min(first+batch, len(delta))
		out := d.out.part(first, end)
		d.start(delta[first:end])
		d.count(out.Draws)
		for len(d.unfinished) > 0 {
			late := d.propose()
			if err := d.settle(ctx, out.Draws); err != nil {
				return nil, err
			}
			for _, k := range late {
				if err := d.finish(ctx, k); err != nil {
					return nil, err
				}
			}
			d.accept()
		}
		for i := range out.X {
			out.X[i], out.Y[i] = d.sweeps[uint8(i)].x, d.sweeps[uint8(i)].y
		}
		d.constrain(&out, delta[first:end])
	}
	return &d.out, nil
}

// start begins a sweep for each chain.
func (d *descending) start(delta []float64) {
	known, levels := d.known, d.levels
	for i, limit := range delta {
		level := min(levels.index(limit), len(known)-1)
		if known[level] == nil {
			known[level] = d.staircase(level)
		}
		s := &d.sweeps[uint8(i)]
		s.stairs, s.delta, s.hazard, s.found, s.x, s.y = known[level], limit, 0, 0, 0, 0
		d.chains[uint8(i)] = uint8(i)
	}
	d.unfinished = d.chains[:len(delta)]
}

// randomWords returns a fresh word for each unfinished chain.
func (d *descending) randomWords() []uint64 {
	d.stream.Bits(d.words[:random.Padded(len(d.unfinished))])
	return d.words[:len(d.unfinished)]
}

// propose moves each sweep on by an exponential draw of rate n, and sets the uniforms of its candidate. It returns
// the places of the sweeps that this takes beyond the reach of thinning.
func (d *descending) propose() (late []uint8) {
	padded := vector.Padded(len(d.unfinished))
	vector.LogUniforms(d.logs[:padded], d.randomWords()[:padded])
	lambda := d.Lambda
	for k, chain := range d.unfinished {
		s := &d.sweeps[chain]
		s.hazard -= d.logs[uint8(k)] / float64(lambda-s.found)
		s.stage = s.stairs.stageAt(s.hazard)
	}

	doubts := 0
	for i, word := range d.randomWords() {
		k := uint8(i)
		s := &d.sweeps[d.chains[k]]
		at := &s.stairs.stages[s.stage]
		luck := float64(random.Uniform(word) * at.odds) // below 1, where the probe ends at once, this is uniform
		d.u[k], d.v[k] = at.base+float64(at.slope*s.hazard), signedTail(float64(at.open*luck))
		d.listed[uint8(doubts)] = k
		doubts += count(luck >= 1)
	}

	late = d.listed[:0]
	for _, k := range d.listed[:doubts] {
		s := &d.sweeps[d.chains[k]]
		if s.stage == len(s.stairs.stages)-1 {
			d.u[k], d.v[k], late = anyTail, anyTail, append(late, k)
			continue
		}
		d.v[k] = signedTail(float64(s.stairs.stages[s.stage].open * d.stream.Uniform()))
		d.probes = append(d.probes, probe{chain: d.chains[k], candidate: k, stage: s.stage})
	}
	return late
}

// accept adds the candidates that are children to their moves, and drops the sweeps that are done.
func (d *descending) accept() {
	weights, kept := d.Weights, 0
	for i, chain := range d.unfinished {
		k, s := uint8(i), &d.sweeps[chain]
		if d.g[k] <= s.delta {
			w := weights[s.found]
			s.x, s.y, s.found = s.x+float64(w*d.x[k]), s.y+float64(w*d.y[k]), s.found+1
		}
		d.chains[uint8(kept)] = chain
		kept += count(s.found < len(weights))
	}
	d.unfinished = d.chains[:kept]
}

// finish takes the place of a candidate beyond the reach of thinning. It draws all the children that are still to
// come, in the strips that are left. That is rare unless little mass is sure.
func (d *descending) finish(ctx context.Context, k uint8) error {
	s := &d.sweeps[d.chains[k]]
	weights, best := d.Weights[s.found:], d.best[:0]
	for left, failures := d.Lambda-s.found, 0; left > 0; {
		from, to := batch, batch+min(left, batch) // past the candidates
		for j := from; j < to; j++ {
			at := s.stairs.pick(s.stairs.open, len(s.stairs.strips)-s.stage, d.stream.Uniform())
			d.u[j], d.v[j] = at.draw(d.stream, 0, at.open)
		}
		d.transform(from, to)
		for j := from; j < to; j++ {
			if failures++; d.g[j] <= s.delta {
				best, left, failures = keepBest(best, len(weights), child{x: d.x[j], y: d.y[j]}), left-1, 0
			}
		}
		if failures > patience {
			return errInfeasible
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	for rank, w := range weights {
		s.x, s.y = s.x+float64(w*best[rank].x), s.y+float64(w*best[rank].y)
	}
	s.found, d.best = d.Mu(), best
	d.discard(k)
	return nil
}

// anyTail is a uniform for a step that is not used.
const anyTail = 0.25

// transform makes the steps of some points.
func (d *descending) transform(from, to int) {
	for ; (to-from)%vector.Lanes != 0; to++ { // whole vectors are quicker
		d.u[to], d.v[to] = anyTail, anyTail
	}
	x, y := d.x[from:to], d.y[from:to]
	d.Law.Transform(d.u[from:to], d.v[from:to], x, y)
	vector.Combine(d.g[from:to], d.Cos, x, d.Sin, y)
}
