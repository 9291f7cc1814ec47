package transition

import (
	"math"

	"esrepro/experiments/es/exact/internal/gauss"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/vector"
)

// A column is the joint density of v and b at one v. It is tabulated when a state first needs it.
type column struct {
	v float64
	// gain turns an error in the column's mass into a bound on that of an average, at any state.
	gain float64
	// The law knows the marginal density of v, and the conditional CDF, only on the feasible sheet.
	marginal float64
	matters  bool // it has enough mass there to affect some average
	section  step.Section
	kinks    []float64 // the section's, in y

	asked     int // the times that the law gave the mass below a cut
	tabulated bool
	pieces    []piece         // from left to right
	densities []gauss.Samples // of each piece
	indices   []int32         // of each piece's cell
	total     float64         // the mass up to the end of the last
	endsEarly bool            // mass that matters was dropped after it
	whole     int             // the number of pieces that lay wholly below the last cut
}

// A piece is the part of a column on one cell.
type piece struct {
	*cell
	before  float64    // the mass of the column to the left
	moments [3]float64 // the integrals of 1, t and t², where t runs from 0 to 1 across the cell
	// The law must give the mass up to a cut inside a rough piece, or in a gap that was dropped before one.
	rough, afterGap bool
}

// open prepares the column at v, whose weight in the quadrature over v is given.
func (s *sheet) open(c *column, v, weight float64) {
	lambda := float64(s.Strategy.Lambda)
	c.v, c.gain = v, weight*lambda/s.leastFeasible
	if s.repairs() {
		return
	}
	var below float64
	c.marginal, below, _ = s.Law.First(v)
	s.Work += s.Shape.Cost + s.Shape.SectionCost
	// A low x is seldom selected, but still counts in the probability of being feasible.
	if beats := below / s.leastFeasible; beats < 1 && !s.hasRepair() {
		c.gain *= 1/lambda + math.Pow(beats, float64(s.Strategy.Lambda-s.Strategy.Mu()))
	}
	c.matters = c.gain*c.marginal*s.Lever(math.Abs(v)/s.unit) > s.negligibleColumn
}

// cumulative returns the mass of a column of the feasible sheet up to b, from the law.
func (s *sheet) cumulative(c *column, b float64) float64 {
	if math.IsInf(b, 1) {
		return c.marginal
	}
	if c.section == nil {
		c.section = s.Law.Given(c.v)
		c.kinks = c.section.Kinks()
	}
	s.Work += s.Shape.Cost
	return c.marginal * c.section.Below(s.y(c.v, b))
}

// kept returns the mass of a column below the cut.
func (s *sheet) kept(c *column) float64 {
	const worthTabulating = 4 // calls of the law; a strip that is divided never gets that far
	if !c.tabulated {
		switch {
		case s.repairs() || c.asked > worthTabulating:
			s.tabulate(c)
		case c.matters:
			c.asked++
			return s.cumulative(c, s.cut)
		default:
			return 0
		}
	}
	switch p := c.seek(s.cut); {
	case p == nil && !c.endsEarly:
		return c.total
	case p == nil || p.rough && p.Lo < s.cut || p.afterGap && p.Lo >= s.cut:
		return s.cumulative(c, s.cut)
	case p.Lo >= s.cut:
		return p.before
	default:
		return p.before + gauss.Dot(p.weightsUpTo(s.cut), &c.densities[c.whole])
	}
}

// seek counts the pieces that lie wholly below a cut, and returns the next, or nil.
func (c *column) seek(cut float64) *piece {
	n := c.whole
	for n > 0 && c.pieces[n-1].Hi > cut {
		n--
	}
	for n < len(c.pieces) && c.pieces[n].Hi <= cut {
		n++
	}
	if c.whole = n; n == len(c.pieces) {
		return nil
	}
	return &c.pieces[n]
}

// weightsUpTo returns the weights of the integral from the cell's left end to a cut inside it.
func (ce *cell) weightsUpTo(cut float64) *gauss.Samples {
	if ce.upTo == nil || ce.cut != cut {
		if ce.upTo == nil {
			ce.upTo = new(gauss.Samples)
		}
		*ce.upTo, ce.cut = gauss.UpTo(ce.Share(cut)), cut
		vector.Scale(ce.upTo[:], ce.Width(), ce.upTo[:])
	}
	return ce.upTo
}
