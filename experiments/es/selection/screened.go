package selection

import (
	"context"
	"math/bits"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// screened returns the selector that makes few of its children into steps.
//
// A child is one random word, which picks a cell of the grid and a u within it. Since x increases
// with u, the best child is the one with the greatest u, and no step is needed to find it. Nor is one
// needed to see that a child is feasible, unless the constraint may cross its cell: that is a close call.
// So a generation goes in four stages, and its law is exactly that of Literal:
//
//  1. aim finds the cells that may be feasible at each chain's δ.
//  2. draw gives each chain λ children in them, keeps the best sure one, and lists the close calls.
//  3. settle makes steps of the close calls, and draws again for those that are infeasible.
//  4. finish makes a step of each winner.
func (p *Problem) screened(s *random.Stream, chains int, generations int64) *screened {
	n, grid := vector.Padded(chains), p.grids[p.gridSize(generations)]()
	return &screened{
		Problem: p, grid: grid, screen: vector.NewScreen(grid.cells, n), stream: s, out: newGeneration(chains),
		u: make([]float64, n), v: make([]float64, n), words: make([]uint64, max(n, block)),
	}
}

const (
	block = 1024 // children are drawn so many at a time, which fit a first-level cache
	burst = 63   // of which a chain takes at most one for each bit of its doubts, less the top one
)

type screened struct {
	*Problem
	grid   *grid
	stream *random.Stream
	out    Generation
	screen *vector.Screen // its Best is that of all the feasible children so far

	u, v     []float64  // of each chain's winner
	words    []uint64   // random bits
	doubtful [block]int // the chains of a block that have close calls

	calls   []vector.Child                      // the children that may be infeasible
	callers []int                               // their chains
	steps   struct{ u, v, x, y [batch]float64 } // of a batch of them
	leaders []leader
}

// A leader is a close call that proved feasible and the best so far, with the v that it was given.
type leader struct {
	chain int
	child vector.Child
	v     float64
}

func (s *screened) Select(ctx context.Context, delta []float64) (*Generation, error) {
	s.grid.aim(s.screen, delta, s.out.Draws, s.Lambda)
	clear(s.screen.Best)
	s.leaders = s.leaders[:0]
	for left := s.Lambda; left > 0; left -= burst {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.draw(len(delta), min(left, burst))
		for tries := 0; len(s.calls) >= batch || len(s.calls) > 0 && left <= burst; tries++ {
			if tries > patience/batch {
				return nil, errInfeasible
			}
			s.settle(delta)
		}
	}
	return s.finish(len(delta)), nil
}

// draw gives each chain that many children. It keeps the best of those that are surely feasible,
// and notes the close calls.
func (s *screened) draw(chains, children int) {
	group := block / children &^ (vector.Lanes - 1)
	for first := 0; first < chains; first += group {
		end := min(first+group, vector.Padded(chains))
		words := s.words[:(end-first)*children]
		s.stream.Bits(words)
		s.screen.Draw(first, end, words)
		for _, i := range nonZero(s.doubtful[:], s.screen.Doubts[first:min(end, chains)]) {
			for doubts := s.screen.Doubts[first+i]; doubts != 0; doubts &= doubts - 1 {
				word := words[vector.Place(i, children-1-bits.TrailingZeros64(doubts), children)]
				child, _ := s.screen.Child(first+i, word)
				s.calls, s.callers = append(s.calls, child), append(s.callers, first+i)
			}
		}
	}
}

// nonZero lists the indices of the words that are not zero, with no branch to mispredict.
func nonZero(dst []int, words []uint64) []int {
	n := 0
	for i, word := range words {
		dst[n] = i
		n += int(-word >> 63) // no word has its top bit set
	}
	return dst[:n]
}

// settle turns the last close calls into steps. An infeasible one gives way to a new child.
func (s *screened) settle(delta []float64) {
	g, first := s.grid, max(len(s.calls)-batch, 0)
	calls, callers := s.calls[first:], s.callers[first:]
	n := vector.Padded(len(calls))
	for range n - len(calls) {
		s.calls = append(s.calls, calls[0]) // whole vectors are quicker
	}
	u, v, x, y := s.steps.u[:n], s.steps.v[:n], s.steps.x[:n], s.steps.y[:n]
	s.uniforms(s.calls[first:], u, v)
	s.Law.Transform(u, v, x, y)
	s.calls, s.callers = s.calls[:first], s.callers[:first]
	for j, i := range callers {
		if feasible := s.constraint(x[j], y[j]) <= delta[i]; !feasible {
			s.out.Draws[i] += g.levels[s.screen.Ranks[i]].steps
			if child, sure := s.screen.Child(i, s.stream.Uint64()); sure {
				s.screen.Best[i] = max(s.screen.Best[i], child)
			} else {
				s.calls, s.callers = append(s.calls, child), append(s.callers, i)
			}
		} else if calls[j] > s.screen.Best[i] {
			s.screen.Best[i] = calls[j]
			s.leaders = append(s.leaders, leader{i, calls[j], v[j]})
		}
	}
}

// uniforms draws the remaining bits of some children.
func (s *screened) uniforms(children []vector.Child, u, v []float64) {
	words := s.words[:len(children)]
	s.stream.Bits(words)
	vector.Uniforms(u, v, children, words, s.grid.size)
}

// finish turns each chain's best child into a step.
func (s *screened) finish(n int) *Generation {
	u, v, x, y := s.u[:n], s.v[:n], s.out.X[:n], s.out.Y[:n]
	s.uniforms(s.screen.Best[:n], u, v)
	for _, l := range s.leaders {
		if s.screen.Best[l.chain] == l.child {
			v[l.chain] = l.v
		}
	}
	s.Law.Transform(u, v, x, y)
	vector.Combine(s.out.G[:n], s.Cos, x, s.Sin, y)
	return &s.out
}
