package transition

import (
	"math"
	"slices"

	"esrepro/experiments/es/exact/internal/gauss"
	"esrepro/experiments/es/strategy"
)

// A sheet tabulates the steps that get one handling, as finely as the states turn out to need.
type sheet struct {
	*Table
	chart
	strips []*strip  // the ladder of v
	cells  []*cell   // the ladder of b
	kinks  []float64 // the v at which the density is not analytic, whatever the state
	// outer holds the probability of an x below and above the strips.
	outer [2]float64

	// The rest belongs to the current state.
	placement
	slices, spare []slice
	restart       bool // the slices are no good start for the next state
	fewest        int  // the number of slices after the last restart
	sums          cellSums
}

// A strip is a span of v.
type strip struct {
	gauss.Span
	shell   int // the number of cutoffs that it lies beyond
	halves  *[2]*strip
	columns [gauss.Order]column
	hidden  float64 // the probability that its nodes miss
	// rims are columns just inside those of its ends that lie on a kink, once they are needed.
	rims [2]*column
}

// A cell is a span of b.
type cell struct {
	gauss.Span
	shell     int
	slope     float64 // how much an average changes when mass here moves by one unit
	halves    *[2]*cell
	roughness float64 // the relative error of the last column that had to divide it
	index     int32   // in the sheet's sums, or 0 until it holds a piece

	// upTo holds the weights of the integral up to the last cut that fell inside.
	upTo *gauss.Samples
	cut  float64
}

const (
	// lightRungs reach some hundreds of units, where exponential tails have long ended.
	lightRungs = 5
	// farRungs reach 1e9 units, for a mixture with a far mode. Where a CDF shows no mass, they cost nothing.
	farRungs = 19
	// rayRungs cover the slopes of rays, which have Cauchy tails whatever the law, to 1e-10.
	rayRungs = 21
	// mostRungs reach 1e38 units.
	mostRungs = 80

	// LightestIndex stands in for the index of a tail that has every moment but is heavier than exponential.
	LightestIndex = 5
)

func (t *Table) newSheet(handling strategy.Handling) *sheet {
	const usual = 12 // slices
	s := &sheet{Table: t, chart: newChart(t.Chain, handling), restart: true, sums: newCellSums()}
	s.slices, s.spare = make([]slice, 0, usual), make([]slice, 0, usual)
	vRungs, bRungs := s.rungs()
	t.ladder(bRungs, 0, t.UnitG, nil, func(span gauss.Span, shell int) {
		if !s.repairs() || span.Lo < 0 {
			s.cells = append(s.cells, s.newCell(span, shell))
		}
	})
	if s.repairs() {
		s.layOutRepaired(vRungs)
	} else {
		s.layOutFeasible(vRungs)
	}
	return s
}

// rungs returns the lengths of the ladders.
func (s *sheet) rungs() (v, b int) {
	x, y, cutoff := s.Shape.X, s.Shape.Y, s.Cutoffs[len(s.Cutoffs)-1]+1
	v = lightRungs + RungAbove(math.Abs(x.Centre)/s.UnitX+math.Abs(s.Shape.Centre(s.Cos, s.Sin))/s.UnitG)
	b = max(v, cutoff)
	heavy := min(x.Left.Rate, x.Right.Rate) == 0
	if !s.repairs() {
		if heavy {
			return b + 4, max(b, farRungs) // a large x is feasible beside a low y
		}
		for ; v < mostRungs; v++ {
			_, below, _ := s.Law.First(-s.Stretch * s.unit * Rung(v))
			if _, _, above := s.Law.First(s.Stretch * s.unit * Rung(v)); below+above < s.Negligible {
				break
			}
		}
		return v, max(b, farRungs)
	}
	// Here no CDF accounts for the steps beyond the ladders, so these must reach the end of every tail.
	if heavy || min(y.Left.Rate, y.Right.Rate) == 0 {
		index := min(x.Left.Index, x.Right.Index, y.Left.Index, y.Right.Index, LightestIndex)
		b = min(max(b, RungAbove(math.Pow(s.Negligible, -1/index))), mostRungs)
		v = b
	}
	if s.radial() {
		v = max(v, rayRungs)
	}
	return v, b
}

func (s *sheet) repairs() bool { return s.handling != strategy.Resample }

// layOutFeasible makes the strips of x, leaving out those without mass to speak of.
func (s *sheet) layOutFeasible(rungs int) {
	s.kinks = s.Shape.X.Kinks
	s.ladder(rungs, 0, s.unit, s.kinks, func(span gauss.Span, shell int) {
		gain := float64(s.Strategy.Lambda) / s.leastFeasible * s.Lever(span.Reach()/s.unit)
		if s.massOfX(span)*gain > s.negligibleColumn {
			s.resolve(s.newStrip(span, shell))
		}
	})
	if len(s.strips) > 0 {
		_, s.outer[0], _ = s.Law.First(s.strips[0].Lo)
		_, _, s.outer[1] = s.Law.First(s.strips[len(s.strips)-1].Hi)
	}
}

// resolve appends a feasible strip, or as many parts as the marginal density needs. Every state would ask for
// these, and could not share them once it had split the strip at a break of its own.
func (s *sheet) resolve(st *strip) {
	var marginal gauss.Samples
	for k := range marginal {
		marginal[k] = st.columns[k].marginal
	}
	errEst := st.Width()*gauss.Summarise(&marginal).Error + st.hidden
	if s.besideKink(st.Span) {
		errEst *= cancellation * float64(min(s.Strategy.Lambda, cancellation))
	}
	if !(errEst > s.Tolerance) || !divisible(st.Span, s.unit) || s.Exhausted() {
		s.strips = append(s.strips, st)
		return
	}
	for _, half := range divide(st.Span, st.shell, nil, s.unit, &st.halves, s.newStrip) {
		s.resolve(half)
	}
}

func (s *sheet) layOutRepaired(rungs int) {
	for _, corner := range s.corners() {
		if a := s.Cos*corner[0] + s.Sin*corner[1]; a > 0 {
			s.kinks = append(s.kinks, s.of(corner[0], a))
		}
	}
	slices.Sort(s.kinks)
	s.ladder(rungs, s.centre, s.unit, s.kinks, func(span gauss.Span, shell int) {
		if s.radial() { // a slope is no length, and truncation thins the tails enough to need no cutoff
			shell = 0
		}
		s.strips = append(s.strips, s.newStrip(span, shell))
	})
}

// massOfX returns the probability of a span of x, from the nearer tail.
func (c *Chain) massOfX(span gauss.Span) float64 {
	_, belowLo, aboveLo := c.Law.First(span.Lo)
	_, belowHi, aboveHi := c.Law.First(span.Hi)
	c.Work += 2 * c.Shape.Cost
	if belowHi < aboveLo {
		return belowHi - belowLo
	}
	return aboveLo - aboveHi
}

func (s *sheet) newStrip(span gauss.Span, shell int) *strip {
	st := &s.store.strips.take(1)[0]
	*st = strip{Span: span, shell: shell}
	var seen float64
	for k, t := range gauss.Nodes {
		s.open(&st.columns[k], span.At(t), gauss.Weights[k]*span.Width())
		seen += gauss.Weights[k] * span.Width() * st.columns[k].marginal
	}
	if !s.repairs() {
		const rounding = 1e-12
		mass := s.massOfX(span)
		st.hidden = gauss.Positive(math.Abs(mass-seen) - rounding*mass)
	}
	return st
}

func (s *sheet) newCell(span gauss.Span, shell int) *cell {
	const greatestExponent = 100 // keeps the tilt finite
	length := span.Reach() / s.UnitG
	slope := s.Lever(length) / (1 + length) * s.Beyond(max(span.Lo, 0))
	if s.Tilt > 0 && span.Lo < 0 {
		slope *= math.Exp(min(-s.Tilt*span.Lo, greatestExponent))
	}
	ce := &s.store.cells.take(1)[0]
	*ce = cell{Span: span, shell: shell, slope: slope}
	return ce
}
