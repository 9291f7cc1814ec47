package winners

import (
	"context"
	"math"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// screened finds the best μ of λ candidates without drawing those that cannot win, and without F.
//
// It is rejection sampling, done in a good order. Give each candidate a uniform U and a proposal x
// from a tilted law q. Keeping x if U ≤ φ(x)/q(x) gives it exactly the density φ. That ratio rises with
// J, so the U are drawn in ascending order, and the search ends at the first U above the ratio of the
// μ-th best so far: no later candidate can beat it. That takes about μ√(πn) proposals at any λ.
//
// Each shell of J has a tilt and an interval of U of its own. A candidate that no shell keeps lies
// beyond them all, and is drawn only if they hold fewer than μ.
//
// Each U is held as ln(1 − U), which from one of m ascending uniforms to the next falls by Exp(1)/m.
type screened struct {
	*problem
	stream *random.Stream
	pools  []pool // for each shell
	rest   pool   // of plain candidates beyond the shells
	best   ranking

	words   []uint64
	gaps    []float64 // −Exp(1)
	usedGap int
	kept    [batch]uint64

	// The state of a generation's search:
	level float64 // ln(1 − U) of the next candidate
	left  float64 // the candidates from that one on
}

func prepareScreened(p *problem) func(*random.Stream) sampler {
	shells := p.shells()
	return func(stream *random.Stream) sampler {
		s := &screened{
			problem: p, stream: stream, best: make(ranking, p.mu),
			words: make([]uint64, batch), gaps: make([]float64, batch), usedGap: batch,
		}
		for _, sh := range shells {
			s.pools = append(s.pools, pool{shell: sh, last: vector.Log1pOf(-sh.end)})
			s.rest.inner = sh.outer
		}
		return s
	}
}

// Draw implements sampler.
func (s *screened) Draw(ctx context.Context, y [][]float64, omega []float64) error {
	for first := 0; first < len(omega); first += s.mu {
		s.best.reset(first)
		s.level, s.left = s.unusedGaps()[0]/s.lambda, s.lambda
		s.usedGap++
		kept := 0
		for i := 0; i < len(s.pools) && kept < s.mu; i++ {
			kept = s.search(y, &s.pools[i], kept)
		}
		if kept < s.mu {
			s.drawRest(y, s.lambda-float64(kept))
		}
		for _, w := range s.best {
			omega[w.place] = w.value
		}
	}
	return ctx.Err()
}

// search goes through a shell until no later candidate can beat the best μ. It takes and returns
// the number of candidates that the generation has admitted.
func (s *screened) search(y columns, p *pool, admitted int) int {
	for stop := p.last; s.level > stop; {
		p.refill(s.problem, s.stream)
		gaps, bounds := s.unusedGaps(), p.bounds[p.used:]
		gaps = gaps[:min(len(gaps), len(bounds))]
		var tried int
		var kept []uint64
		if s.mu <= few {
			tried, kept = s.scanFew(gaps, bounds, stop)
		} else {
			tried, kept = s.scan(gaps, bounds, stop, max(s.mu-admitted, 1))
		}
		for _, place := range kept {
			if k := p.used + int(place); p.values[k] < s.best[0].value {
				s.best.admit(y, p.x, k, ranked{value: p.values[k], bound: p.bounds[k]})
				admitted++
			}
		}
		if s.best[0].bound > stop {
			stop = s.best[0].bound
		}
		p.used, s.usedGap = p.used+tried, s.usedGap+tried
	}
	return admitted
}

// scan tries proposals until the level falls to stop, or it has kept as many as are wanted. It
// returns how many it has tried, and the places of those kept.
//
// Levels are negative, so their bits descend as they rise. Comparing bits needs no branch.
func (s *screened) scan(gaps, bounds []float64, stop float64, wanted int) (tried int, kept []uint64) {
	level, left, end := s.level, s.left, math.Float64bits(stop)
	bounds = bounds[:len(gaps)]
	count := 0
	for ; tried < len(gaps) && math.Float64bits(level) < end && count < wanted; tried++ {
		s.kept[count] = uint64(tried)
		bound := math.Float64bits(bounds[tried])
		if math.Float64bits(level) >= bound {
			bound = end
		}
		if bound < end {
			count++
		}
		left--
		level += gaps[tried] / left
	}
	s.level, s.left = level, left
	return tried, s.kept[:count]
}

// few is the greatest μ at which sorting every proposal in is quicker than a branch on each that is kept.
const few = 8

// scanFew is scan for a small μ. It holds the best μ bounds in order, and moves the stop up to the last
// of them. Each carries its place in its lowest bits, so those within a relative 6e-14 count as equal.
func (s *screened) scanFew(gaps, bounds []float64, stop float64) (tried int, kept []uint64) {
	const place = batch - 1
	level, left, none := s.level, s.left, math.Float64bits(stop)
	bounds, kept = bounds[:len(gaps)], s.kept[:s.mu]
	for i := range kept {
		kept[i] = none
	}
	for end := none; tried < len(gaps) && math.Float64bits(level) < end; tried++ {
		key := math.Float64bits(bounds[tried])&^place | uint64(tried)
		if math.Float64bits(level) >= key {
			key = none
		}
		for i, other := range kept {
			end, key = min(key, other), max(key, other)
			kept[i] = end
		}
		left--
		level += gaps[tried] / left
	}
	s.level, s.left = level, left
	for i, key := range kept {
		if key == none {
			return tried, kept[:i]
		}
		kept[i] = key & place
	}
	return tried, kept
}

// drawRest draws the candidates that lie beyond the shells.
func (s *screened) drawRest(y columns, candidates float64) {
	for p := &s.rest; candidates > 0; p.used++ {
		if p.refill(s.problem, s.stream); p.values[p.used] > p.inner {
			if candidates--; p.values[p.used] < s.best[0].value {
				s.best.admit(y, p.x, p.used, ranked{value: p.values[p.used]})
			}
		}
	}
}

func (s *screened) unusedGaps() []float64 {
	if s.usedGap == len(s.gaps) {
		s.drawGaps()
	}
	return s.gaps[s.usedGap:]
}

func (s *screened) drawGaps() {
	s.stream.Bits(s.words)
	vector.LogUniforms(s.gaps, s.words)
	s.usedGap = 0
}
