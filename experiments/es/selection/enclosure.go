package selection

import (
	"math"
	"sync"

	"esrepro/experiments/num/vector"
)

// An enclosure builds and shares the staircases of a problem at one resolution: one for each narrow range
// of δ, or level. It is safe for concurrent use.
type enclosure struct {
	*Problem
	resolution     int
	levels, guides logScale // of δ, and of the hazard
	lastLevel      int      // which has no end
	// The heights of v at which g is bounded, from 0 to 1, and the signed tails of all but those two.
	heights, tails []float64

	mutex      sync.Mutex
	staircases []*staircase // by level
	sides      [2]band      // above and below u = ½, halved as the levels need
}

// With each step of resolution, the share of draws that are in doubt halves.
const coarsestEnclosure, finestEnclosure = 3, 7

// enclosureFor returns the enclosure that suits a run of so many generations. With each step of resolution it
// costs four times as much to build, so 4^resolution balances children/2^resolution.
func (p *Problem) enclosureFor(generations int64) *enclosure {
	resolution, children := coarsestEnclosure, float64(generations)*float64(p.Mu())
	for resolution < finestEnclosure && math.Ldexp(1, 3*resolution) < children {
		resolution++
	}
	return p.enclosures[resolution]()
}

func newEnclosure(p *Problem, resolution int) *enclosure {
	e := &enclosure{Problem: p, resolution: resolution}
	// The more children, the less likely is the v of a winner: the heights crowd towards 0 by a power.
	n, power := 4<<resolution, 1+vector.LogOf(float64(p.Lambda)/float64(p.Mu()))/4
	for j := range n + 1 {
		e.heights = append(e.heights, vector.ExpOf(power*vector.LogOf(float64(j)/float64(n))))
		if j > 0 && j < n {
			e.tails = append(e.tails, signedTail(e.heights[j]))
		}
	}
	e.sides = [2]band{p.newBand(interval{0, 0.5}, e.tails), p.newBand(interval{-0.5, 0}, e.tails)}
	e.levels, e.guides = newLogScale(p.sensitivity(), resolution-1), newLogScale(4/float64(p.Lambda), resolution)
	e.lastLevel = e.levels.index(p.reach()) + 1
	e.staircases = make([]*staircase, e.lastLevel+1)
	return e
}

// sensitivity returns roughly the change of δ that changes the law of the best child: the spread of g at a
// given x, or the gap between two children if that is wider.
func (p *Problem) sensitivity() float64 {
	var x, y [4]float64
	p.Law.Transform([]float64{-0.25, 0.25, 0.5, 0.5}, []float64{0.5, 0.5, -0.25, 0.25}, x[:], y[:])
	along := math.Abs(p.constraint(x[1]-x[0], y[1]-y[0]))
	return max(p.Sin*(y[3]-y[2]), 2*along/float64(p.Lambda))
}

// reach returns roughly a δ beyond which the constraint seldom touches any child.
func (p *Problem) reach() float64 {
	const farthest = 1 << 30 // times the sensitivity, which bounds the number of levels
	tail := 0.02 / float64(p.Lambda)
	var x, y [3]float64
	p.Law.Transform([]float64{tail, 0.5, -tail}, []float64{0.25, tail, 0.25}, x[:], y[:])
	g := max(p.constraint(x[0], y[0]), p.constraint(x[1], y[1]), p.constraint(x[2], y[2]), 0)
	return min(2*g, farthest*p.sensitivity())
}

// staircase returns that of a level.
func (e *enclosure) staircase(level int) *staircase {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.staircases[level] == nil {
		near, far := e.levels.edge(level), e.levels.edge(level+1) // widen leaves a margin for their rounding
		if level == e.lastLevel {
			far = math.Inf(1)
		}
		strips, open := e.strips(near, far, 1)
		for expected := 1.0; open < expected/3; { // little is feasible, so the strips are too coarse
			expected = open
			strips, open = e.strips(near, far, expected)
		}
		e.staircases[level] = newStaircase(strips, e.Lambda, e.guides)
	}
	return e.staircases[level]
}

// strips encloses what is feasible at every δ from near to far, and returns the open mass. It halves the bands
// until each holds a small share of the expected mass or, where the best μ children are likely to lie, of the
// mass before it.
func (e *enclosure) strips(near, far, expected float64) (strips []strip, open float64) {
	const mostStrips = 4096
	share, perChild := math.Ldexp(1, -e.resolution), expected/float64(e.Lambda)
	strips = make([]strip, 0, 4<<e.resolution)
	var add func(*band)
	add = func(b *band) {
		s, scale := strip{interval: b.interval, open: e.heights[countUpTo(b.least, far)+1]}, expected
		if open < 2*float64(e.Mu()+4)*perChild {
			scale = min(scale, 2*(float64(3*perChild)+open))
		}
		if s.mass(s.open) <= share*scale || len(strips) >= mostStrips {
			s.sure = e.heights[countUpTo(b.most, near)]
			strips, open = append(strips, s), open+s.mass(s.open)
			return
		}
		if b.halves == nil {
			middle := b.at(0.5)
			b.halves = &[2]band{e.newBand(interval{b.start, middle}, e.tails), e.newBand(interval{middle, b.end}, e.tails)}
		}
		add(&b.halves[0])
		add(&b.halves[1])
	}
	add(&e.sides[0])
	add(&e.sides[1])
	return strips, open
}
