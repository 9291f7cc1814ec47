// Package survey finds where a density, given as a formula, has its mass. It halves boxes, the heaviest first,
// until interval arithmetic shows that each is smooth or negligible. So no spike and no far mode is missed, and
// a formula that is no density is caught. It integrates nothing: each route does that for itself.
package survey

import (
	"container/heap"
	"math"

	"esrepro/experiments/law/internal/symbolic"
	"esrepro/experiments/law/internal/wide"
)

// Limits say how far a survey goes.
type Limits struct {
	Reach float64 // no variable is larger; a power of two
	Depth float64 // the share of the mass that a box may hold and be left out
	Boxes int     // the most that are examined
	// Graded asks for panels that shrink towards an end of the support, so that a CDF keeps its digits there.
	Graded bool
}

// A search surveys a line or a plane.
type search struct {
	*symbolic.Program
	Limits
	dimensions int

	open       queue   // in the end, the negligible boxes
	live       []*leaf // the smooth ones, and those on a kink
	mass, peak wide.Number
	onSplit    func(l *leaf)
}

// Shares of the mass: that of a box on a kink in the plane which need not be halved, and that which may be left
// unexamined when the boxes run out.
const (
	onCurve  = 4e-6
	leftOver = 1e-13
)

func (s *search) run() *Fault {
	for _, x := range [][2]float64{{-s.Reach, 0}, {0, s.Reach}} {
		for _, y := range [][][2]float64{1: {{0, 0}}, 2: {{-s.Reach, 0}, {0, s.Reach}}}[s.dimensions] {
			s.push(&leaf{Box: symbolic.Box{x, y}})
		}
	}
	for n := 0; len(s.open) > 0 && s.open[0].bound > s.mass.Log()+math.Log(s.Depth); n++ {
		if n > s.Boxes {
			if s.open[0].bound < s.mass.Log()+math.Log(leftOver) {
				break
			}
			return s.fault(TooFine, s.open[0])
		}
		if f := s.examine(heap.Pop(&s.open).(*leaf)); f != nil {
			return f
		}
	}
	for _, l := range s.open { // the bounds on a root or a logarithm hold only where it has a value
		if l.Kinks != 0 && s.Value(cut(l.Box[0]), cut(l.Box[1])).IsNaN() {
			return s.fault(Undefined, l)
		}
	}
	return nil
}

func (s *search) push(l *leaf) {
	l.Enclosure = s.Enclose(l.Box)
	if l.bound = l.Size().Log() + s.logArea(l); math.IsNaN(l.bound) {
		l.bound = math.Inf(1)
	}
	heap.Push(&s.open, l)
}

func (s *search) logArea(l *leaf) (sum float64) {
	for _, ends := range l.Box[:s.dimensions] {
		sum += math.Log(ends[1] - ends[0])
	}
	return sum
}

func (s *search) fault(problem string, l *leaf) *Fault {
	return &Fault{problem, []float64{cut(l.Box[0]), cut(l.Box[1])}[:s.dimensions]}
}

// examine accepts the heaviest box, or halves it.
func (s *search) examine(l *leaf) *Fault {
	const (
		rounding   = 1e-12 // of the greatest value, below which a negative one does not count
		mostDoubts = 10
		unresolved = 1e-8 // the share of the mass that a box too small to halve may hold
		beyond     = 1e-14
	)
	value := s.Value(cut(l.Box[0]), cut(l.Box[1]))
	axis, divisible := s.axis(l)
	share := math.Exp(l.bound - s.mass.Log())
	fineEnough := share < onCurve && !l.long(0) && !l.long(1)
	if s.dimensions == 1 {
		fineEnough = l.nearlyConstant(share)
	}
	onKink := l.Rough && l.Kinks != 0 && fineEnough
	switch far := max(-l.Box[0][0], l.Box[0][1], -l.Box[1][0], l.Box[1][1]) > s.Reach/4; {
	case value.IsNaN():
		return s.fault(Undefined, l)
	case value.Less(s.peak.Mul(wide.Of(-rounding))):
		return s.fault(Negative, l)
	case divisible && !l.Rough && l.Lo.Sign() < 0 && l.doubts < mostDoubts:
		l.doubts++
		fallthrough
	case divisible && (l.Rough && !onKink || s.Graded && l.Kinks != 0 && l.Lo.Sign() <= 0):
		s.split(l, axis)
		return nil
	case far && !onKink && !(share < beyond):
		for axis, ends := range l.Box {
			l.Box[axis] = [2]float64{ends[0] + ends[1], ends[0] + ends[1]}
		}
		return s.fault(Diverges, l)
	case l.Rough && !divisible && s.grows(l):
		return s.fault(Unbounded, l)
	case l.Rough && !divisible && share > unresolved && !math.IsInf(l.bound, 1):
		return s.fault(TooNarrow, l)
	case !l.Rough:
		s.mass, s.peak = s.mass.Add(wide.Max(value, l.Lo).Abs().Mul(wide.Exp(s.logArea(l)))), wide.Max(s.peak, value)
	}
	s.live = append(s.live, l)
	return nil
}

// grows reports whether the formula still rises towards a box that is too small to halve.
func (s *search) grows(l *leaf) bool {
	const near, far, rise = 4, 1 << 20, 1.001
	x, y := l.Box[0], l.Box[1]
	at := func(widths float64) wide.Number {
		return s.Value(cut(x)+widths*(x[1]-x[0]), cut(y)+widths*(y[1]-y[0])/3)
	}
	for _, side := range []float64{-1, 1} {
		if outer := at(side * far); outer.Sign() > 0 && outer.Mul(wide.Of(rise)).Less(at(side*near)) {
			return true
		}
	}
	return false
}

// axis returns the axis along which to halve a box, unless it is as small as floating point can resolve.
func (s *search) axis(l *leaf) (axis int, divisible bool) {
	length := 0.0 // of the bulk
	if s.dimensions == 1 && s.peak.Sign() > 0 {
		length = min(s.mass.Mul(s.peak.Pow(-1)).Float(), 1)
	}
	wider := func(axis int) bool {
		ends := l.Box[axis]
		return ends[1]-ends[0] > max(0x1p-50*max(-ends[0], ends[1], length), 1e-60)
	}
	for axis := range s.dimensions {
		if l.long(axis) && (l.level%2 == axis || !wider(1-axis)) {
			return axis, true
		}
	}
	if s.dimensions == 1 || !wider(0) || !wider(1) {
		return 0, s.dimensions == 1 && wider(0)
	}
	x, y := cut(l.Box[0]), cut(l.Box[1])
	alongX, alongY := s.Enclose(symbolic.Box{l.Box[0], {y, y}}), s.Enclose(symbolic.Box{{x, x}, l.Box[1]})
	switch {
	case alongX.Rough == alongY.Rough:
		return l.level % 2, true
	case alongX.Rough:
		return 0, true
	}
	return 1, true
}

func (s *search) split(l *leaf, axis int) {
	at := cut(l.Box[axis])
	if s.onSplit != nil {
		s.onSplit(l)
	}
	parts := [][2]float64{{l.Box[axis][0], at}, {at, l.Box[axis][1]}}
	if l.Kinks != 0 && !s.Graded && !l.long(axis) {
		if around, found := s.aroundKink(l.Box[axis]); found {
			parts = around
		}
	}
	for _, ends := range parts {
		part := &leaf{Box: l.Box, level: l.level + 1, doubts: l.doubts}
		part.Box[axis] = ends
		s.push(part)
	}
}

// positive reports whether the formula is known to be positive on every box, and whether it is known not to be.
func (s *search) positive() (yes, no bool) {
	const inner = 1e100 // beyond it, an exponent may be saturated
	yes = true
	for _, leaves := range [][]*leaf{s.live, s.open} {
		for _, l := range leaves {
			if l.Lo.Sign() > 0 {
				continue
			}
			yes = yes && math.IsInf(l.bound, 1) // which a point of the form 0/0 has
			for _, x := range []float64{l.Box[0][0], cut(l.Box[0]), l.Box[0][1]} {
				for _, y := range []float64{l.Box[1][0], cut(l.Box[1]), l.Box[1][1]} {
					if max(math.Abs(x), math.Abs(y)) < inner && s.Value(x, y).Sign() <= 0 {
						return false, true
					}
				}
			}
		}
	}
	return yes, false
}
