package transition

import (
	"sort"

	"esrepro/experiments/es/exact/internal/gauss"
)

// A slice is a strip at one state: the children on it, and how selection weighs them.
type slice struct {
	*strip
	density gauss.Samples // f(v), the mass of each column below the cut
	summary gauss.Summary // of f
	// above holds the sheet's mass of children beyond each node, and beyond that past the right end.
	above  gauss.Samples
	beyond float64
	// weight turns f into the density of a selected child, as in Lemma 1, and ends holds it at the two ends.
	weight gauss.Samples
	ends   [2]float64
}

func (sl *slice) mass() float64 { return sl.Width() * sl.summary.Moments[0] }

// rank finds, on every sheet, slices that resolve the selected children at a state.
func (t *Table) rank(delta float64) {
	const nearZero = 1e-13 // in units; see chart.at
	t.delta, t.beyond = delta, 1
	if !t.Unconstrained {
		t.beyond = t.Beyond(delta)
	}
	for _, s := range t.sheets {
		s.placement = s.at(delta, nearZero*t.UnitG)
		s.begin()
	}
	t.findBreaks()
	for divided := true; divided; {
		t.total, divided = 0, false
		for _, s := range t.sheets {
			t.total += s.accumulate()
		}
		for _, s := range t.sheets {
			s.weigh()
		}
		for _, s := range t.sheets {
			divided = s.refine() || divided
		}
	}
	for _, s := range t.sheets {
		if s.fewest == 0 {
			s.fewest = len(s.slices)
		}
		s.restart = s.restart || len(s.slices) > s.fewest+s.fewest/4+1
	}
}

// begin slices the strips of the last state, which is usually close, unless they have grown too many.
func (s *sheet) begin() {
	if s.restart {
		s.slices, s.restart, s.fewest = s.slices[:0], false, 0
		for _, st := range s.strips {
			s.slices = append(s.slices, slice{strip: st})
		}
	}
	for i := range s.slices {
		s.fill(&s.slices[i])
	}
}

func (s *sheet) fill(sl *slice) {
	for k := range sl.density {
		sl.density[k] = s.kept(&sl.columns[k])
	}
	sl.summary = gauss.Summarise(&sl.density)
	s.Work += 6 * BlockWork
}

// accumulate sums the children from the right, and returns their mass.
func (s *sheet) accumulate() float64 {
	sum := s.outside(1)
	for i := len(s.slices) - 1; i >= 0; i-- {
		sl := &s.slices[i]
		sl.above, sl.beyond = gauss.Above(&sl.density), sum
		for k, v := range &sl.above {
			sl.above[k] = sum + sl.Width()*v
		}
		sum += sl.mass()
	}
	return sum + s.outside(0)
}

// outside returns the mass of the children to the left (0) or right (1) of the strips, taking them to be as
// often feasible as at the outermost node.
func (s *sheet) outside(side int) float64 {
	if s.outer[side] == 0 {
		return 0
	}
	sl, k := &s.slices[side*(len(s.slices)-1)], side*(gauss.Order-1)
	if sl.density[k] <= 0 {
		return 0
	}
	return s.outer[side] * sl.density[k] / sl.columns[k].marginal
}

// ranksPerSlice counts the points of a slice that are ranked: the nodes, then the left and the right end.
const ranksPerSlice = gauss.Order + 2

// ranks returns, for each slice, the probability that a child has a greater x than each of its points.
func (s *sheet) ranks() []float64 {
	s.batch = s.batch[:0]
	for i := range s.slices {
		sl := &s.slices[i]
		s.batch = append(append(s.batch, sl.above[:]...), sl.beyond+sl.mass(), sl.beyond)
		for _, other := range s.sheets {
			if other != s {
				other.addAbove(s.batch[i*ranksPerSlice:], gauss.Span{Lo: other.v(s.x(sl.Lo)), Hi: other.v(s.x(sl.Hi))})
			}
		}
	}
	scale := 1 / s.total
	batch := s.batch
	for i, above := range batch {
		if rank := above * scale; rank >= belowOne {
			batch[i] = belowOne
		} else {
			batch[i] = gauss.Positive(rank)
		}
	}
	return batch
}

// belowOne keeps ln(1 − rank) finite.
const belowOne = 1 - 0x1p-53

// addAbove adds the sheet's mass of children beyond each of the ranked points of a span of v.
func (s *sheet) addAbove(dst []float64, span gauss.Span) {
	var at, values gauss.Samples
	span.Nodes(&at)
	s.above(&values, &at)
	for k, v := range &values {
		dst[k] += v
	}
	for k := range at {
		at[k] = span.Hi
	}
	at[0] = span.Lo
	s.above(&values, &at)
	dst[gauss.Order] += values[0]
	dst[gauss.Order+1] += values[1]
}

// above sets dst to the sheet's mass of children beyond each of some ascending v.
func (s *sheet) above(dst, v *gauss.Samples) {
	for k := 0; k < gauss.Order; {
		i := s.locate(v[k])
		if i == len(s.slices) {
			clear(dst[k:])
			return
		}
		sl := &s.slices[i]
		var t, values gauss.Samples
		for j := range t {
			t[j] = min(max(sl.Share(v[j]), 0), 1)
		}
		gauss.Interpolate(&values, &sl.above, &t)
		s.Work += 4 * BlockWork
		for dst[k], k = values[k], k+1; k < gauss.Order && v[k] < sl.Hi; k++ {
			dst[k] = values[k]
		}
	}
}

// locate returns the index of the first slice that ends beyond v.
func (s *sheet) locate(v float64) int {
	return sort.Search(len(s.slices), func(i int) bool { return s.slices[i].Hi > v })
}

// weigh applies selection.
func (s *sheet) weigh() {
	weights := s.ranks()
	s.selectionWeights(weights)
	for i := range s.slices {
		sl, w, scale := &s.slices[i], weights[i*ranksPerSlice:][:ranksPerSlice], 1/s.total
		if s.Strategy.Elitist && s.x(sl.At(0.5)) < 0 {
			scale = 0
		}
		for k := range sl.weight {
			sl.weight[k] = scale * w[k]
		}
		sl.ends = [2]float64{scale * w[gauss.Order], scale * w[gauss.Order+1]}
	}
	s.Work += 8 * BlockWork * len(s.slices)
}
