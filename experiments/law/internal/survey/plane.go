package survey

import (
	"math"
	"slices"

	"esrepro/experiments/law/internal/symbolic"
)

// A Plane is the survey of a formula h(x, y).
type Plane struct {
	// Panels are ascending intervals of x, each so narrow that no feature of h hides between its nodes.
	// Outside them h is negligible.
	Panels [][2]float64
	// LogScale is roughly the logarithm of the integral.
	LogScale float64
	// Deep says that the tails were followed to the depth that was asked for.
	Deep bool

	search *search
	hull   symbolic.Box // of the mass
	bulk   [2]float64   // the ends of x outside which a section may fail
}

// OfPlane surveys a formula in two variables.
func OfPlane(p *symbolic.Program, limits Limits) (*Plane, *Fault) {
	s := &search{Program: p, Limits: limits, dimensions: 2}
	var narrow [][2]float64 // intervals of x with a feature about as wide as they are
	s.onSplit = func(l *leaf) {
		if s.holdsIsland(l) {
			narrow = append(narrow, l.Box[0])
		}
	}
	if f := s.run(); f != nil {
		return nil, f
	}
	if s.mass.Sign() == 0 {
		return nil, &Fault{Problem: Vanishes}
	}
	empty := [2]float64{math.Inf(1), math.Inf(-1)}
	pl := &Plane{LogScale: s.mass.Log(), search: s, hull: symbolic.Box{empty, empty}, bulk: empty}
	var occupied [][2]float64
	for _, l := range s.live {
		share := math.Exp(l.bound - pl.LogScale)
		for axis := range pl.hull {
			pl.hull[axis] = joined(pl.hull[axis], l.Box[axis])
		}
		if share > leftOver && !l.Rough {
			pl.bulk = joined(pl.bulk, l.Box[0])
		}
		if s.setsWidth(l, share) {
			narrow = append(narrow, l.Box[0])
		}
		occupied = append(occupied, l.Box[0])
	}
	pl.Deep = max(-pl.hull[0][0], pl.hull[0][1], -pl.hull[1][0], pl.hull[1][1]) < s.Reach &&
		(len(s.open) == 0 || s.open[0].bound <= pl.LogScale+math.Log(s.Depth))
	kinks := pl.Kinks(0)
	pl.cover([2]float64{-s.Reach, 0}, occupied, narrow, kinks)
	pl.cover([2]float64{0, s.Reach}, occupied, narrow, kinks)
	return pl, nil
}

func joined(a, b [2]float64) [2]float64 { return [2]float64{min(a[0], b[0]), max(a[1], b[1])} }

// holdsIsland reports whether a box has a closed kink, such as the rim of a small disc, that a line along
// neither of its sides would meet.
func (s *search) holdsIsland(l *leaf) bool {
	meets := func(axis, side int) bool {
		edge := l.Box
		edge[axis] = [2]float64{edge[axis][side], edge[axis][side]}
		return s.Enclose(edge).Kinks.Has(symbolic.Both)
	}
	return l.Kinks.Has(symbolic.Both) && !meets(0, 0) && !meets(0, 1) && (!meets(1, 0) || !meets(1, 1))
}

// setsWidth reports whether a leaf is as narrow as it is for a feature of its own, rather than for lying by a kink.
func (s *search) setsWidth(l *leaf, share float64) bool {
	const heavy, light = 1e-2, 1e-10
	if l.Rough || share < light {
		return false
	}
	wider, width := l.Box, l.Box[0][1]-l.Box[0][0]
	wider[0] = [2]float64{l.Box[0][0] - 2*width, l.Box[0][1] + 2*width}
	e := s.Enclose(wider)
	return share > heavy || e.Rough && e.Kinks == 0
}

// cover appends the panels of an interval. None spans a kink, more than an octave, or many times a narrow interval.
func (pl *Plane) cover(ends [2]float64, occupied, narrow [][2]float64, kinks []float64) {
	const times = 4
	within := func(all [][2]float64) [][2]float64 {
		apart := func(in [2]float64) bool { return in[1] <= ends[0] || in[0] >= ends[1] }
		return slices.DeleteFunc(slices.Clone(all), apart)
	}
	if occupied, narrow = within(occupied), within(narrow); len(occupied) == 0 {
		return
	}
	width := ends[1] - ends[0]
	if width > max(1, min(math.Abs(ends[0]), math.Abs(ends[1]))) ||
		slices.ContainsFunc(narrow, func(in [2]float64) bool { return times*(in[1]-in[0]) < width }) {
		pl.cover([2]float64{ends[0], cut(ends)}, occupied, narrow, kinks)
		pl.cover([2]float64{cut(ends), ends[1]}, occupied, narrow, kinks)
		return
	}
	for _, kink := range kinks {
		if ends[0] < kink && kink < ends[1] {
			pl.Panels, ends[0] = append(pl.Panels, [2]float64{ends[0], kink}), kink
		}
	}
	pl.Panels = append(pl.Panels, ends)
}

// Section surveys h(x, ·) to a depth. It returns neither a line nor a fault where x is too far out to matter.
func (pl *Plane) Section(x, depth float64) (*Line, *Fault) {
	const boxes = 5000
	if !(pl.hull[0][0] <= x && x <= pl.hull[0][1]) {
		return nil, nil
	}
	line, fault := OfLine(pl.search.Given(x), Limits{Reach: pl.search.Reach, Depth: depth, Boxes: boxes})
	if fault != nil && pl.bulk[0] <= x && x <= pl.bulk[1] {
		return nil, &Fault{fault.Problem, []float64{x, fault.At[0]}}
	}
	if line != nil { // a section is kept for its panels and kinks, which need no boxes
		line.search.live, line.search.open = nil, nil
	}
	return line, nil
}

// Kinks returns the values of one variable at which h has a kink or a jump along the other.
func (pl *Plane) Kinks(axis int) []float64 { return pl.search.kinks(pl.hull, axis) }

// Support returns bounds on a variable outside which h is 0. They may be infinite.
func (pl *Plane) Support(axis int) (lo, hi float64) { return pl.search.support(axis) }

// Positive reports whether h is known to be positive throughout, and whether it is known not to be.
func (pl *Plane) Positive() (yes, no bool) { return pl.search.positive() }

// MayJump reports whether h has a conditional or a floor that changes anywhere.
func (pl *Plane) MayJump() bool {
	return slices.ContainsFunc(slices.Concat(pl.search.live, pl.search.open), func(l *leaf) bool { return l.Jumps })
}

// Check holds an integral of h over y, times exp(−LogScale), to the least mass of each box that was examined.
func (pl *Plane) Check(between func(lo, hi float64) float64) *Fault {
	const slack = 1e-10
	for _, l := range pl.search.live {
		least := math.Exp(l.Lo.Log() + pl.search.logArea(l) - pl.LogScale)
		if least > between(l.Box[0][0], l.Box[0][1])+slack {
			return pl.search.fault("has a feature too narrow to integrate", l)
		}
	}
	return nil
}
