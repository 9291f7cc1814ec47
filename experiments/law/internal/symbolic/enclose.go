package symbolic

import (
	"math"

	"esrepro/experiments/law/internal/wide"
)

// An Enclosure bounds a program on a box, up to rounding. Its bounds are NaN if it has no value anywhere there.
type Enclosure struct {
	Lo, Hi wide.Number
	// Rough says that some step that matters runs through too much of its function, or past a kink. Where none
	// does, the formula has no feature narrow enough to hide between a few nodes.
	Rough bool
	// Kinks says which kinks, jumps or branch points the box may touch, and Jumps whether one may be a jump.
	Kinks Kinks
	Jumps bool
}

// Kinks is a set of Axes: a kink is known by the variables that its place depends on.
type Kinks uint8

// Has reports whether there is a kink whose place depends on just these variables.
func (k Kinks) Has(a Axes) bool { return k&(1<<a) != 0 }

// A Box holds the ends of each variable.
type Box [2][2]float64

// A step is smooth if the logarithm of its value moves by at most mostGrowth, and its argument keeps from a
// singularity as one does that changes by at most the factor mostRatio, or by mostRange in all.
const (
	mostGrowth = 12
	mostFactor = 162755 // e¹²
	mostRatio  = 8
	mostRange  = 4
)

var (
	zero      = wide.Of(0)
	undefined = Enclosure{Lo: wide.Of(math.NaN()), Hi: wide.Of(math.NaN()), Rough: true}
	unbounded = Enclosure{Lo: wide.Of(math.Inf(-1)), Hi: wide.Of(math.Inf(1)), Rough: true}
)

// Enclose returns the enclosure on a box.
func (p *Program) Enclose(b Box) Enclosure {
	side := func(ends [2]float64) Enclosure { return Enclosure{Lo: wide.Of(ends[0]), Hi: wide.Of(ends[1])} }
	return p.enclose([2]Enclosure{side(b[0]), side(b[1])})
}

// Envelope returns the logarithm of an upper bound at a point, which may be so far out that no sine has a phase.
func (p *Program) Envelope(x, y wide.Number) float64 {
	return p.enclose([2]Enclosure{{Lo: x, Hi: x}, {Lo: y, Hi: y}}).Hi.Log()
}

func (p *Program) enclose(variables [2]Enclosure) Enclosure {
	v := registers(p, new([few]Enclosure))
	for i := range p.steps {
		s := &p.steps[i]
		switch s.op {
		case constant:
			v[i] = Enclosure{Lo: s.value, Hi: s.value}
		case variable:
			v[i] = variables[int(s.number)]
		case add:
			v[i] = sum(v[s.a], v[s.b])
		case mul:
			v[i] = product(v[s.a], v[s.b])
		case greater:
			v[i] = greatest(v[s.a], v[s.b], s.reads)
		case choose:
			v[i] = choice(v[s.a], v[s.b], v[s.c], p.steps[s.a].reads)
		default:
			v[i] = s.function(v[s.a])
		}
		if e := &v[i]; e.Rough && e.Hi.Add(e.Lo.Neg()).Slight(e.Hi) {
			e.Rough = false
		}
	}
	return v[len(v)-1]
}

// Size returns the greatest absolute value.
func (e Enclosure) Size() wide.Number { return wide.Max(e.Lo.Abs(), e.Hi.Abs()) }

// least returns the least absolute value.
func (e Enclosure) least() wide.Number { return wide.Max(zero, wide.Max(e.Lo, e.Hi.Neg())) }

func (e Enclosure) touchesZero() bool { return e.Lo.Sign() <= 0 && e.Hi.Sign() >= 0 }

func (e Enclosure) crossesZero() bool { return e.Lo.Sign() < 0 && e.Hi.Sign() > 0 }

func (e Enclosure) width() float64 { return e.Hi.Add(e.Lo.Neg()).Float() }

// ratio returns the greatest absolute value over the least.
func (e Enclosure) ratio() float64 { return e.Size().Mul(e.least().Pow(-1)).Float() }

// with returns the enclosure with the flags of another too.
func (e Enclosure) with(other Enclosure) Enclosure {
	e.Rough, e.Kinks, e.Jumps = e.Rough || other.Rough, e.Kinks|other.Kinks, e.Jumps || other.Jumps
	return e
}

func between(a, b wide.Number) Enclosure { return Enclosure{Lo: wide.Min(a, b), Hi: wide.Max(a, b)} }

func sum(a, b Enclosure) Enclosure {
	e := Enclosure{Lo: a.Lo.Add(b.Lo), Hi: a.Hi.Add(b.Hi)}.with(a).with(b)
	switch {
	case a.Lo.IsNaN() || b.Lo.IsNaN():
		return undefined
	case e.Lo.IsNaN() || e.Hi.IsNaN():
		return unbounded.with(e)
	case e.Rough:
		e.Rough = a.Rough && !a.Size().Slight(b.least()) || b.Rough && !b.Size().Slight(a.least())
	}
	return e
}

func product(a, b Enclosure) Enclosure {
	times := func(x, y wide.Number) wide.Number {
		if x.Sign() == 0 || y.Sign() == 0 { // an infinite bound is never reached
			return zero
		}
		return x.Mul(y)
	}
	if a.Lo.IsNaN() || b.Lo.IsNaN() {
		return undefined
	}
	e := between(times(a.Lo, b.Lo), times(a.Lo, b.Hi))
	if a.Lo != a.Hi {
		other := between(times(a.Hi, b.Lo), times(a.Hi, b.Hi))
		e.Lo, e.Hi = wide.Min(e.Lo, other.Lo), wide.Max(e.Hi, other.Hi)
	}
	return e.with(a).with(b)
}

func greatest(a, b Enclosure, reads Axes) Enclosure {
	switch {
	case b.Hi.Less(a.Lo):
		return a
	case a.Hi.Less(b.Lo):
		return b
	}
	e := Enclosure{Lo: wide.Max(a.Lo, b.Lo), Hi: wide.Max(a.Hi, b.Hi), Kinks: 1 << reads}
	e.Rough = a.Lo.Less(b.Hi) && b.Lo.Less(a.Hi)
	return e.with(a).with(b)
}

// choice encloses a conditional. A condition that is smooth and only touches 0 does so on no area.
func choice(by, negative, other Enclosure, reads Axes) Enclosure {
	var e Enclosure
	switch {
	case by.Lo.IsNaN():
		return undefined
	case by.Lo.Sign() >= 0:
		e = other
	case by.Hi.Sign() < 0 || by.Hi.Sign() == 0 && !by.Rough:
		e = negative
	case negative.Lo.IsNaN() || other.Lo.IsNaN():
		e = unbounded
	default:
		e = Enclosure{Lo: wide.Min(negative.Lo, other.Lo), Hi: wide.Max(negative.Hi, other.Hi), Rough: true}
		e = e.with(negative).with(other)
	}
	if by.touchesZero() {
		e = e.with(Enclosure{Kinks: 1<<reads | by.Kinks, Jumps: true})
	}
	return e
}
