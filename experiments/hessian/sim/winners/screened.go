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
	kept    [batch]int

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
		tried, kept := s.scan(gaps[:min(len(gaps), len(bounds))], bounds, stop, max(s.mu-admitted, 1))
		for _, k := range kept {
			if k += p.used; p.values[k] < s.best[0].value {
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
// returns how many it has tried, and the places of those kept. With μ = 1 each one kept moves the
// stop up, so it goes on to the end and returns only the best.
//
// Levels are negative, so their bits descend as they rise. Comparing bits needs no branch.
func (s *screened) scan(gaps, bounds []float64, stop float64, wanted int) (tried int, kept []int) {
	level, left, end, single := s.level, s.left, math.Float64bits(stop), s.mu == 1
	bounds = bounds[:len(gaps)]
	count := 0
	for ; tried < len(gaps) && math.Float64bits(level) < end && (single || count < wanted); tried++ {
		bound := math.Float64bits(bounds[tried])
		if math.Float64bits(level) >= bound {
			bound = end
		}
		s.kept[count] = tried
		if bound < end {
			count++
		}
		if single {
			end = min(end, bound)
		}
		left--
		level += gaps[tried] / left
	}
	s.level, s.left = level, left
	if single {
		return tried, s.kept[max(count-1, 0):count]
	}
	return tried, s.kept[:count]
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
	for k, word := range s.words {
		s.gaps[k] = (float64(int64(word>>12)) + 0.5) * 0x1p-52
	}
	vector.Log(s.gaps, s.gaps)
	s.usedGap = 0
}
