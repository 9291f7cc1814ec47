package selection

import (
	"math"

	"esrepro/experiments/num/random"
)

// A strip is a range of u. In it every v below sure is feasible, and none above open. Those between are in doubt.
type strip struct {
	interval
	sure, open float64
}

// mass returns the chance of a draw in the strip, within a range of v of that height.
func (s *strip) mass(height float64) float64 { return float64(s.width() * height) }

// draw returns the signed tails of a uniform point of the strip, with v from low to high.
func (s *strip) draw(stream *random.Stream, low, high float64) (u, v float64) {
	const belowOne = 1 - 0x1p-53
	return s.at(stream.Uniform()), signedTail(min(low+float64((high-low)*stream.Uniform()), belowOne))
}

// A staircase encloses the feasible draws for a narrow range of δ, in strips from the greatest x down.
type staircase struct {
	// Thinning serves the first strips, which have a stage each. A last stage stands for all the rest.
	stages []stage
	guide
	draws float64 // the mean number of draws until λ are open
	odds  float64 // the open mass over the sure mass

	strips []strip
	// Masses of the last so many strips.
	doubt, open []float64
}

// A stage holds what a sweep needs of a strip. Through it the hazard grows by the open mass over S, the sure
// mass of all later strips.
type stage struct {
	base, slope float64 // the signed tail of u is base + slope·hazard
	open        float64
	odds        float64 // the open mass from its start on, over S
}

// mostOdds is where thinning ends, since it would discard too many candidates.
const mostOdds = 4

func newStaircase(strips []strip, lambda int, guides logScale) *staircase {
	n := len(strips)
	s := &staircase{strips: strips, doubt: make([]float64, n+1), open: make([]float64, n+1)}
	sure := make([]float64, n+1)
	for k := range n {
		at := &strips[n-1-k]
		sure[k+1], s.doubt[k+1] = sure[k]+at.mass(at.sure), s.doubt[k]+at.mass(at.open-at.sure)
		s.open[k+1] = s.open[k] + at.mass(at.open)
	}
	s.draws, s.odds = float64(lambda)/s.open[n], s.open[n]/sure[n]

	s.stages = make([]stage, 0, n)
	ends, hazard := make([]float64, 0, n+stride), 0.0
	for i, at := range strips {
		sureAfter := sure[n-1-i]
		odds, slope := s.open[n-i]/sureAfter, sureAfter/at.open
		if !(odds < mostOdds) {
			break
		}
		s.stages = append(s.stages, stage{at.start - float64(slope*hazard), slope, at.open, odds})
		hazard += at.width() / slope
		ends = append(ends, hazard)
	}
	s.stages = append(s.stages, stage{odds: math.Inf(1)})
	s.guide = newGuide(ends, guides)
	return s
}

// pick returns one of the last so many strips, with a chance in proportion to its part of some sums of masses.
func (s *staircase) pick(sums []float64, last int, uniform float64) *strip {
	return &s.strips[len(s.strips)-countUpTo(sums[:last], uniform*sums[last])]
}

// countUpTo returns how many of some ascending numbers are at most a limit. It bisects with no branch to mispredict.
func countUpTo(ascending []float64, limit float64) int {
	first := 0
	for n := len(ascending); n > 1; n -= n / 2 {
		first += n / 2 & -count(ascending[first+n/2-1] <= limit)
	}
	return first + count(ascending[first] <= limit)
}
