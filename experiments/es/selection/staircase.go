package selection

import (
	"math"
	"sort"
	"sync"
)

// A staircase encloses the feasible part of the square of uniforms, for a narrow range of δ. Its steps are
// strips of t = 1 − u, from the greatest x down. They are narrow where the best children are likely to lie.
type staircase struct {
	strips []strip
	// The strips before this one have enough sure mass after them for thinning to be quick.
	usable int
}

// A strip spans t from start to end. In it every v below sure is feasible, and none above open.
type strip struct {
	start, end, sure, open float64
	sureAfter              float64 // the surely feasible mass of all later strips
	hazard                 float64 // Σ open mass/sureAfter, over the strips up to this one
}

// staircases builds and shares those of a problem.
type staircases struct {
	mutex   sync.Mutex
	byLevel map[uint64]*staircase
	bounds  map[[2]float64]*[2][heights]float64 // of g at each height, by the ends of a strip
}

// The heights of v at which g is bounded: four in each octave up to 1.
const (
	perOctave = 4
	heights   = 40*perOctave + 1
)

func height(j int) float64 {
	return math.Ldexp(1+float64(j%perOctave)/perOctave, j/perOctave-heights/perOctave)
}

// signedTail returns the signed tail of u = 1 − t, within the range that laws accept.
func signedTail(t float64) float64 {
	const least = 1e-30
	if t <= 0.5 {
		return max(t, least)
	}
	return min(t-1, -least)
}

// signedTailOfV returns the signed tail of v itself.
func signedTailOfV(v float64) float64 { return -signedTail(v) }

// levelBits is how many bits of the mantissa of δ + floor tell its staircase.
const levelBits = 4

// levelOf returns the number of the staircase for a distance. Below the floor, levels are evenly spaced.
func levelOf(delta, floor float64) uint64 {
	const farthest = 1 << 24 // times the floor; the last level has no end
	return math.Float64bits(min(delta, farthest*floor)+floor) >> (mantissaBits - levelBits)
}

// staircase returns that of a level.
func (p *Problem) staircase(level uint64, floor float64) *staircase {
	all := &p.staircases
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if all.byLevel == nil {
		all.byLevel, all.bounds = map[uint64]*staircase{}, map[[2]float64]*[2][heights]float64{}
	}
	if all.byLevel[level] == nil {
		edge := func(level uint64) float64 { return math.Float64frombits(level<<(mantissaBits-levelBits)) - floor }
		near, far := edge(level), edge(level+1) // enclose leaves a margin for the rounding of δ + floor
		if level == levelOf(math.Inf(1), floor) {
			far = math.Inf(1)
		}
		all.byLevel[level] = p.newStaircase(near, far)
	}
	return all.byLevel[level]
}

// newStaircase halves a strip until it holds few children, or few beside the sure ones before it.
func (p *Problem) newStaircase(near, far float64) *staircase {
	const mostStrips = 4096
	var s staircase
	var sureBefore float64
	var add func(start, end float64)
	add = func(start, end float64) {
		next := p.strip(start, end, near, far)
		if (end-start)*next.open > max(0.25/float64(p.Lambda), sureBefore/4) && len(s.strips) < mostStrips {
			add(start, (start+end)/2)
			add((start+end)/2, end)
			return
		}
		s.strips, sureBefore = append(s.strips, next), sureBefore+float64((end-start)*next.sure)
	}
	add(0, 0.5)
	add(0.5, 1)

	var hazard float64
	for after := sureBefore; s.usable < len(s.strips); s.usable++ {
		at := &s.strips[s.usable]
		if after -= float64((at.end - at.start) * at.sure); !(after > sureBefore/2) {
			break
		}
		hazard += (at.end - at.start) * at.open / after
		at.sureAfter, at.hazard = after, hazard
	}
	return &s
}

// strip returns the strip with the given ends, for every δ from near to far.
func (p *Problem) strip(start, end, near, far float64) strip {
	bounds := p.staircases.bounds[[2]float64{start, end}]
	if bounds == nil {
		var v [heights]float64
		for j := range v {
			v[j] = signedTailOfV(height(j))
		}
		bounds = new([2][heights]float64)
		p.enclose(signedTail(end), signedTail(start), v[:], bounds[0][:], bounds[1][:])
		p.staircases.bounds[[2]float64{start, end}] = bounds
	}
	least, most := &bounds[0], &bounds[1]
	s := strip{start: start, end: end}
	s.open = height(sort.Search(heights-1, func(j int) bool { return least[j] > far }))
	if j := sort.Search(heights, func(j int) bool { return !(most[j] <= near) }); j > 0 {
		s.sure = height(j - 1)
	}
	return s
}

// find returns the index of the strip that holds t.
func (s *staircase) find(t float64) int {
	return sort.Search(len(s.strips)-1, func(i int) bool { return s.strips[i].end > t })
}
