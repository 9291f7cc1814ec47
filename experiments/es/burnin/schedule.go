package burnin

import (
	"fmt"
	"math"

	"esrepro/experiments/model"
)

// A cell is not simulated if it needs a longer burn-in than this, in generations, or a first chunk
// of more work than this, in units of Chunking.Cost.
const (
	maxBurnIn = 1e7
	maxWork   = 4e10
)

// A chunk runs from 64 chains, for its error bar, to 256, where the selector is fastest.
const (
	fewestChains = 64
	mostChains   = 256
)

// A Schedule says how to run the chains of a cell.
type Schedule struct {
	BurnIn  int64  // generations that each chain discards
	TooSlow string // why the cell cannot be run, or "" if it can
	// Chunking gives the sizes of the chunks. The largest take a fifth of a second, or as long as it
	// takes for burn-in to be a small part.
	Chunking model.Chunking
}

// NewSchedule returns the schedule for a relaxation time τ, in generations that each cost roughly
// so many nanoseconds, with a first chunk that is stretched by a factor.
//
// After 16τ a reflected Brownian motion's mean is within 1e-5 of its limit. Its time average is
// skewed, and takes some 3000τ generations in all for a normal interval to cover as it should.
// A chain that relaxes within a generation or so needs no more than independent draws would.
func NewSchedule(relaxation, cost float64, stretch int64) Schedule {
	if !(16*(1+relaxation) <= maxBurnIn) {
		return Schedule{TooSlow: fmt.Sprintf("not simulated: the chain mixes so slowly that burn-in would pass %.0e generations", maxBurnIn)}
	}
	burnIn := int64(math.Ceil(16 * (1 + relaxation)))
	first := fewestChains * stretch * max(16, int64(48*(relaxation-1)))
	if least := float64(first + fewestChains*burnIn); least*cost > maxWork {
		return Schedule{TooSlow: fmt.Sprintf("not simulated: the shortest valid run has %.1e generations, too many at this λ", least)}
	}
	return Schedule{
		BurnIn:   burnIn,
		Chunking: model.Chunking{First: first, Cap: max(int64(2e8/cost), 2*first, 32*fewestChains*burnIn), Cost: cost},
	}
}

// Split returns the chains of a chunk and the generations that each keeps: as many chains as
// leave burn-in at 3% of the work.
func (s Schedule) Split(samples int64) (chains int, length int64) {
	chains, length = fewestChains, samples/fewestChains
	for chains < mostChains && length%2 == 0 && length/2 >= 32*s.BurnIn {
		chains, length = 2*chains, length/2
	}
	return chains, length
}

// Generations returns all that a chunk draws, burn-in included.
func (s Schedule) Generations(samples int64) int64 {
	chains, length := s.Split(samples)
	return int64(chains) * (s.BurnIn + length)
}
