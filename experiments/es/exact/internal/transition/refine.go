package transition

import (
	"math"
	"slices"

	"esrepro/experiments/es/exact/internal/gauss"
	"esrepro/experiments/num/root"
)

// refine divides the slices that are too coarse, and reports whether there were any.
func (s *sheet) refine() bool {
	var kinks []float64
	finer, copied := s.spare[:0], 0
	for i := range s.slices {
		sl := &s.slices[i]
		if kinks = kinks[:0]; s.Strategy.Elitist && sl.mass() > s.Negligible {
			kinks = append(kinks, s.v(0)) // the weight jumps there
		}
		if _, jumps := kinkIn(sl.Span, kinks); !jumps {
			if !s.tooCoarse(i) {
				continue
			}
			// Until a slice is short its halves may serve other states, which a split at a break does not.
			if sl.Width() <= 2*s.Stretch*s.unit {
				kinks = s.appendBreaks(kinks, sl)
			}
		}
		finer, copied = append(finer, s.slices[copied:i]...), i+1
		halves := divide(sl.Span, sl.shell, kinks, s.unit, &sl.halves, s.newStrip)
		s.restart = s.restart || halves != sl.halves
		for _, half := range halves {
			finer = append(finer, slice{strip: half})
			s.fill(&finer[len(finer)-1])
		}
	}
	if copied > 0 {
		s.slices, s.spare = append(finer, s.slices[copied:]...), s.slices
	}
	return copied > 0
}

// tooCoarse reports whether the i-th slice must be divided.
func (s *sheet) tooCoarse(i int) bool {
	const (
		gross   = 1e-3 // an error that not even the rarest state may have
		visible = 1e-3 // the mass from which a comb shows in the stationary density
		narrow  = 0.05 // in units; a slice this short that is still unresolved holds a step, not a smooth tail
	)
	sl := &s.slices[i]
	var selected gauss.Samples
	for k, f := range &sl.density {
		selected[k] = f * sl.weight[k]
	}
	best, weight := gauss.Summarise(&selected), gauss.Summarise(&sl.weight)

	// A sharp change between an end and the outermost node shows in f as a gap to the next slice, and in the
	// weight as a gap to its known value at the end.
	rim := gauss.Nodes[0] * sl.Width()
	densityErr := sl.Width()*sl.summary.Error + sl.hidden + rim*(s.gap(i-1)+s.gap(i)+s.gapsAtKinks(sl))
	weightErr := rim * (math.Abs(weight.Left-sl.ends[0])*math.Abs(sl.density[0]) +
		math.Abs(weight.Right-sl.ends[1])*math.Abs(sl.density[gauss.Order-1]))
	selectedErr := sl.Width()*best.Error + densityErr*max(sl.ends[0], sl.ends[1]) + weightErr

	length := 1 + max(-s.x(sl.Lo), s.x(sl.Hi))/s.UnitX
	lever := length * s.beyond
	if s.Power == 2 && s.Unconstrained {
		lever *= length
	} else if s.Power == 2 {
		lever *= max(length, s.delta/s.UnitG)
	}
	densityErr /= s.total
	sharp := sl.Width() < narrow*s.unit && densityErr*s.total > unresolved*sl.mass()
	if sharp || s.besideKink(sl.Span) {
		lever, densityErr = cancellation*lever, cancellation*densityErr
	}
	comb := !s.repairs() && sl.Width() > s.widest*max(1, length/4) &&
		sl.Width()*best.Moments[0]*s.beyond > visible*length
	return (selectedErr*lever+densityErr > s.Tolerance || selectedErr > gross || comb) &&
		divisible(sl.Span, s.unit) && !s.Exhausted()
}

// besideKink reports whether a span of v ends on a kink, where the density may be singular.
func (s *sheet) besideKink(span gauss.Span) bool {
	return slices.ContainsFunc(s.breaks, func(x float64) bool { return endsAt(span, s.v(x)) }) ||
		slices.ContainsFunc(s.kinks, func(v float64) bool { return endsAt(span, v) })
}

// gap returns the jump in f from slice i to the next, unless the law has one there.
func (s *sheet) gap(i int) float64 {
	if i < 0 || i+1 == len(s.slices) || s.slices[i].Hi != s.slices[i+1].Lo {
		return 0
	}
	for _, kink := range s.kinks {
		if kink == s.slices[i].Hi {
			return 0
		}
	}
	return math.Abs(s.slices[i].summary.Right - s.slices[i+1].summary.Left)
}

// gapsAtKinks stands in for gap where a feasible slice ends on a kink, at which f may jump. At a small θ the
// chance of being feasible can fall from 1 to 0 between the outermost node and that end, so the law is asked.
func (s *sheet) gapsAtKinks(sl *slice) (sum float64) {
	const inside = 1e-9 // of the slice
	if s.repairs() || s.Unconstrained {
		return 0
	}
	for side, end := range [2]float64{sl.Lo, sl.Hi} {
		if !slices.Contains(s.kinks, end) {
			continue
		}
		if sl.rims[side] == nil {
			sl.rims[side] = new(column)
			s.open(sl.rims[side], sl.At([2]float64{inside, 1 - inside}[side]), 0)
		}
		var feasible gauss.Samples
		for k, f := range &sl.density {
			feasible[k] = f / sl.columns[k].marginal
		}
		fit, rim, outermost := gauss.Summarise(&feasible), sl.rims[side], &sl.columns[side*(gauss.Order-1)]
		if rim.marginal > 0 && outermost.matters {
			gap := math.Abs(s.cumulative(rim, s.cut)/rim.marginal - [2]float64{fit.Left, fit.Right}[side])
			if !math.IsNaN(gap) { // as it is if a column has no mass
				sum += gap * outermost.marginal
			}
		}
	}
	return sum
}

// findBreaks lists the x at which the density of a child's x has a kink at this state: where the constraint
// crosses a kink of the law, and where a repair puts one.
func (t *Table) findBreaks() {
	t.breaks = t.breaks[:0]
	if t.Unconstrained {
		return
	}
	for _, y := range t.Shape.Y.Kinks {
		t.breaks = append(t.breaks, (t.delta-t.Sin*y)/t.Cos)
	}
	for _, s := range t.sheets {
		for _, v := range s.kinks {
			t.breaks = append(t.breaks, s.x(v))
		}
	}
}

// appendBreaks appends the v at which a slice might be split. Besides the table's breaks, that is where the
// constraint crosses a kink that runs along a curve, such as the edge of a round support.
func (s *sheet) appendBreaks(kinks []float64, sl *slice) []float64 {
	for _, x := range s.breaks {
		kinks = append(kinks, s.v(x))
	}
	if _, found := kinkIn(sl.Span, kinks); found || s.repairs() {
		return kinks
	}
	for k := 1; k < gauss.Order; k++ {
		left, right := &sl.columns[k-1], &sl.columns[k]
		for j := 0; j < len(left.kinks) && len(left.kinks) == len(right.kinks); j++ {
			if (left.kinks[j] < s.y(left.v, s.cut)) == (right.kinks[j] < s.y(right.v, s.cut)) {
				continue
			}
			const tolerance = 1e-10 // in units
			crossing, err := root.Brent(left.v, right.v, tolerance*s.unit, func(x float64) float64 {
				s.Work += s.Shape.Cost + s.Shape.SectionCost
				if at := s.Law.Given(x).Kinks(); len(at) == len(left.kinks) {
					return at[j] - s.y(x, s.cut)
				}
				return math.NaN()
			})
			if err == nil {
				return append(kinks, crossing.X)
			}
		}
	}
	return kinks
}
