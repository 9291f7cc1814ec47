// Package survey finds where a density, given as a formula, has its mass. It halves boxes, the heaviest first,
// until interval arithmetic shows that each is smooth or negligible. So no spike and no far mode is missed, and
// a formula that is no density is caught. It integrates nothing: each route does that for itself.
package survey

import (
	"container/heap"
	"fmt"
	"math"

	"esrepro/experiments/law/internal/symbolic"
	"esrepro/experiments/law/internal/wide"
)

// A Fault says why a formula is no density, or none that can be used.
type Fault struct {
	Problem string
	At      []float64 // the values of the variables, if it has a place
}

func (f *Fault) Error() string { return f.Explain("x", "y") }

// Explain names the place by the given variables.
func (f *Fault) Explain(variables ...string) string {
	text, joint := f.Problem, " at "
	for i, x := range f.At {
		text, joint = text+fmt.Sprintf("%s%s = %.6g", joint, variables[i], x), ", "
	}
	return text
}

// The problems.
const (
	Negative  = "is negative"
	Undefined = "has no real value"
	Diverges  = "is not integrable, or falls too slowly: it still has mass"
	Unbounded = "is unbounded"
	TooNarrow = "has a spike too narrow for floating point"
	TooFine   = "is not integrable, or oscillates or narrows too much to be followed"
	Cancels   = "loses its digits to rounding"
	Vanishes  = "is 0 everywhere"
)

// Limits say how far a survey goes.
type Limits struct {
	Reach float64 // no variable is larger; a power of two
	Depth float64 // the share of the mass that a box may hold and be left out
	Boxes int     // the most that are examined
	// Graded asks for panels that shrink towards an end of the support, so that a CDF keeps its digits there.
	Graded bool
}

// A leaf is a box that was not halved.
type leaf struct {
	symbolic.Box
	symbolic.Enclosure
	bound  float64 // the logarithm of the most mass that it can hold
	level  int     // of halvings
	doubts int     // of those made only because it might be negative
}

type queue []*leaf

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].bound > q[j].bound }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(l any)        { *q = append(*q, l.(*leaf)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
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
	onKink := l.Rough && l.Kinks != 0 && (s.dimensions == 2 && share < onCurve && !l.long(0) && !l.long(1) || s.dimensions == 1 && l.nearlyConstant(share))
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

// long reports whether a box spans orders of magnitude along an axis, across which bounds are loose.
func (l *leaf) long(axis int) bool {
	ends := l.Box[axis]
	return max(-ends[0], ends[1]) > 4*max(ends[0], -ends[1], 1)
}

// nearlyConstant reports whether any rule would give the mass of a box to full precision, given its share.
func (l *leaf) nearlyConstant(share float64) bool {
	const absolute, relative = 1e-15, 1e-5
	change := 1 - l.Lo.Mul(l.Hi.Pow(-1)).Float()
	return change < relative && change*share < absolute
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
	for side := range 2 {
		half := &leaf{Box: l.Box, level: l.level + 1, doubts: l.doubts}
		half.Box[axis][side] = at
		s.push(half)
	}
}

// cut returns where to halve an interval on one side of 0: by orders of magnitude if it spans several above 1.
func cut(ends [2]float64) float64 {
	lo, hi := ends[0], ends[1]
	switch {
	case lo < 0:
		return -cut([2]float64{-hi, -lo})
	case lo == 0 && hi > 1:
		return 1
	case lo >= 1 && hi > 2*lo:
		low, high := math.Ilogb(lo), math.Ilogb(hi)
		return math.Ldexp(1, min(2*low+1, (low+high+1)/2))
	}
	return lo + (hi-lo)/2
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
