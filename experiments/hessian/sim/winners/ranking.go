package winners

import "math"

// A ranking is a binary heap of a generation's best candidates so far, with the worst of them first.
type ranking []ranked

type ranked struct {
	value float64 // J
	bound float64 // for the screened sampler: the level at which no later candidate can beat it
	place int     // among the winners of a batch
}

// reset starts a generation whose winners take the places from first on.
func (r ranking) reset(first int) {
	for i := range r {
		r[i] = ranked{math.Inf(1), math.Inf(-1), first + i}
	}
}

// admit puts point k of some candidates in the place of the worst.
func (r ranking) admit(winners, candidates columns, k int, c ranked) {
	c.place = r[0].place
	for i, x := range candidates {
		winners[i][c.place] = x[k]
	}
	at := 0
	for below := 1; below < len(r); at, below = below, 2*below+1 {
		if below+1 < len(r) && r[below+1].value > r[below].value {
			below++
		}
		if c.value >= r[below].value {
			break
		}
		r[at] = r[below]
	}
	r[at] = c
}
