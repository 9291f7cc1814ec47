package selection

import (
	"context"
	"math"
	"math/bits"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// scaled is the screen of screened under self-adaptation, where a child's x is ξx.
//
// A child is one random word, which picks a box of a scaledGrid. The box only bounds the child's x. So a
// generation goes in three stages, and its law is exactly that of Literal:
//
//  1. lead gives each chain λ children, and makes a step of the surely feasible one with the greatest bound.
//  2. challenge lists the close calls: the children that may beat that step, or may be infeasible.
//  3. settle draws for each the child that would replace it, and makes it a step unless neither can matter.
type scaled struct {
	*Problem
	grid   *scaledGrid
	stream *random.Stream
	out    Generation
	screen *vector.BoxScreen
	bars   [2]vector.LogRamp
	keys   []boxKey // of a burst of children for each chain, by vector.Place
	best   steps    // of each chain; out shares its slices
	listed []int

	calls   []boxKey
	callers []int         // their chains
	spares  [batch]boxKey // would replace a batch of them
	steps   steps
	words   []uint64
}

// steps holds the fields of some children.
type steps struct{ x, y, g, logXi []float64 }

func newSteps(n int) steps {
	return steps{make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)}
}

func (p *Problem) scaled(s *random.Stream, chains int, generations int64) *scaled {
	n, grid := vector.Padded(chains), p.scaledGrids[min(p.gridSize(generations), finestScaledGrid)]()
	out := newGeneration(n)
	return &scaled{
		Problem: p, grid: grid, stream: s, out: out.part(0, chains), screen: vector.NewBoxScreen(grid.pairs, grid.cells, n),
		bars: grid.bars(), keys: make([]boxKey, n*min(p.Lambda, burst)), best: steps{out.X, out.Y, out.G, out.LogXi}, listed: make([]int, n),
		steps: newSteps(max(n, batch)), words: make([]uint64, random.Padded(3*max(n, batch))),
	}
}

func (s *scaled) Select(ctx context.Context, delta []float64) (*Generation, error) {
	s.aim(delta)
	for left := s.Lambda; left > 0; left -= burst {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.lead(len(delta), min(left, burst), left == s.Lambda)
		s.challenge(len(delta), min(left, burst), left == s.Lambda)
		for failures := 0; len(s.calls) > 0; {
			before := len(s.calls)
			if s.settle(delta); len(s.calls) < before {
				failures = 0
			} else if failures += min(before, batch); failures > patience {
				return nil, errInfeasible
			}
		}
	}
	return &s.out, nil
}

// aim sets the screen to the pairs that may be feasible for each chain.
func (s *scaled) aim(delta []float64) {
	g, open, limits := s.grid, s.screen.Open[:len(delta)], s.screen.Limits[:len(delta)]
	for i, d := range delta {
		rank := g.rank(d)
		open[i], limits[i] = g.levels[rank].open, uint64(g.limits[rank])<<xField
	}
}

// lead gives each chain that many children, and lets its leader compete.
func (s *scaled) lead(chains, children int, first bool) {
	group := block / children &^ (vector.Lanes - 1)
	for from := 0; from < chains; from += group {
		to := min(from+group, vector.Padded(chains))
		keys := s.keys[from*children : to*children]
		s.stream.Bits(keys)
		s.screen.Draw(from, to, keys)
	}
	leaders, leads := s.screen.Leaders[:vector.Padded(chains)], &s.steps
	if first {
		leads = &s.best
	}
	s.transform(leaders, leads)
	for i := 0; i < chains && !first; i++ {
		if leads.x[i] > s.best.x[i] && leaders[i] != 0 {
			s.take(i, leads, i)
		}
	}
}

// take makes a step the best of a chain.
func (s *scaled) take(chain int, from *steps, k int) {
	best := &s.best
	best.x[chain], best.y[chain], best.g[chain], best.logXi[chain] = from.x[k], from.y[k], from.g[k], from.logXi[k]
}

// challenge lists the close calls.
func (s *scaled) challenge(chains, children int, first bool) {
	vector.Ramp(s.screen.Bars, s.best.x, &s.bars)
	s.screen.Challenge(s.keys[:vector.Padded(chains)*children], children)
	for _, i := range nonZero(s.listed, s.screen.Calls[:chains]) {
		if s.screen.Leaders[i] == 0 && first { // no child is sure, so the step that leads is none of them
			s.best.x[i], s.screen.Bars[i] = -math.MaxFloat64, 0
		}
		for calls := s.screen.Calls[i]; calls != 0; calls &= calls - 1 {
			key := s.keys[vector.Place(i, children-1-bits.TrailingZeros64(calls), children)]
			s.calls, s.callers = append(s.calls, key), append(s.callers, i)
		}
	}
}

// settle takes the last batch of close calls. An infeasible one gives way to its spare, which is a close call too.
func (s *scaled) settle(delta []float64) {
	first := max(len(s.calls)-batch, 0)
	calls, callers := s.calls[first:], s.callers[first:]
	n := s.sift(calls, callers)
	for range vector.Lanes { // whole vectors are quicker
		calls = append(calls, 0)
	}
	s.transform(calls[:vector.Padded(n)], &s.steps)
	kept := first
	for k, i := range callers[:n] {
		feasible := count(s.steps.g[k] <= delta[i])
		if feasible&count(s.steps.x[k] > s.best.x[i]) != 0 {
			s.take(i, &s.steps, k)
		}
		s.calls[kept], s.callers[kept] = s.spares[uint8(k)], i
		kept += 1 - feasible
	}
	s.calls, s.callers = s.calls[:kept], s.callers[:kept]
}

// sift draws the spares, and moves to the front the close calls that need a step. It returns their number.
// One that cannot win needs none if it is surely feasible, or if its spare is and cannot win either.
func (s *scaled) sift(calls []boxKey, callers []int) (kept int) {
	screen, spares := s.screen, s.spares[:len(callers)]
	s.stream.Bits(s.spares[:random.Padded(len(callers))])
	for k, i := range callers {
		spares[k] = screen.Key(i, spares[k])
	}
	for k, i := range callers {
		call, spare, limit, bar := calls[k], spares[k], screen.Limits[i], screen.Bars[i]
		calls[kept], callers[kept], spares[kept] = call, i, spare
		kept += count(call > bar) | count(!vector.Sure(call, limit))&(count(spare > bar)|count(!vector.Sure(spare, limit)))
	}
	return kept
}

// transform makes a step at a uniform point of each box.
func (s *scaled) transform(keys []boxKey, to *steps) {
	n, size := len(keys), s.grid.size
	x, y, g, logXi := to.x[:n], to.y[:n], to.g[:n], to.logXi[:n]
	s.stream.Bits(s.words[:random.Padded(3*n)])
	vector.TailsIn(x, keys, s.words, uField, size)
	vector.TailsIn(y, keys, s.words[n:], vField, size)
	vector.TailsIn(logXi, keys, s.words[2*n:], zField, size)
	s.Law.Transform(x, y, x, y)
	marginal.Normal{}.Quantiles(logXi, logXi)
	s.mutate(x, y, g, logXi)
	vector.Combine(g, s.Cos, x, s.Sin, y)
}
