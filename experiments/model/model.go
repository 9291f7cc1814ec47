// Package model is what a simulation or an exact computation implements and returns.
package model

import (
	"context"

	"esrepro/experiments/num/random"
)

// A Simulator simulates one cell. It is safe for concurrent use, and cheap to make: tables that
// only Simulate needs are built on first use.
type Simulator interface {
	// Chunking says how the cell's samples are cut into chunks.
	Chunking() Chunking
	// Simulate runs one chunk. It notices within a fraction of a second that ctx has ended.
	Simulate(ctx context.Context, chunk Chunk) (Stats, error)
	// Reduce turns the sum of the Stats of chunks 0 to k, which hold that many samples, into estimates.
	Reduce(total Stats, samples int64) Result
}

// A Chunk is a share of a cell's samples with a random stream of its own.
type Chunk struct {
	Index   int
	Samples int64
	Seed    random.Seed
}

// Chunking fixes the size of every chunk of a cell, whatever the number of samples asked for.
type Chunking struct {
	// First is the size of chunk 0, which alone must give honest error bars. Every size is a
	// multiple of it. With 0 the cell cannot be simulated: Reduce gets no Stats and says why.
	First int64
	// Cap bounds the sizes; about a fifth of a second of work suits.
	Cap int64
	// Cost is roughly the nanoseconds that a sample takes, for progress and for packing tasks.
	Cost float64
}

// Size returns the samples in chunk i. Sizes double every second chunk up to the cap, so
// rounding up to whole chunks at most doubles a request beyond First, and adds half at most to a large one.
func (c Chunking) Size(i int) int64 {
	size := c.First
	for ; i >= 2 && 2*size <= c.Cap; i -= 2 {
		size *= 2
	}
	return size
}

// Stats are named sufficient statistics, which add over chunks. What only one chunk reports,
// such as the few draws that illustrate a cell, passes through the sum unchanged.
type Stats map[string][]float64

// Add adds other to s, entry by entry. An absent entry counts as zero.
func (s Stats) Add(other Stats) {
	for name, terms := range other {
		sums := s[name]
		if missing := len(terms) - len(sums); missing > 0 {
			sums = append(sums, make([]float64, missing)...)
		}
		for i, x := range terms {
			sums[i] += x
		}
		s[name] = sums
	}
}
