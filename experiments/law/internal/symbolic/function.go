package symbolic

import (
	"math"

	"esrepro/experiments/law/internal/wide"
)

// function encloses a step with one operand.
func (s *step) function(a Enclosure) Enclosure {
	if a.Lo.IsNaN() {
		return undefined
	}
	if a, ok := s.withinDomain(a); ok {
		return s.image(a).with(a)
	}
	return undefined
}

// withinDomain cuts an argument down to where a function has values, if it has any, and notes a branch point.
func (s *step) withinDomain(a Enclosure) (_ Enclosure, ok bool) {
	start := zero
	switch {
	case s.op == log1p:
		start = wide.Of(-1)
	case s.op != log && s.op != logGamma && (s.op != power || s.number == math.Trunc(s.number)):
		return a, true
	}
	if !start.Less(a.Lo) {
		a.Lo, a.Rough, a.Kinks = start, true, a.Kinks|1<<s.reads
	}
	return a, !a.Hi.Less(start)
}

func (s *step) image(a Enclosure) Enclosure {
	f := func(x wide.Number) wide.Number { return s.wide(x, zero, zero) }
	if s.op == sine || s.op == cosine {
		return wave(a, s.op)
	}
	if s.op == power && trusted(a.Lo.Float()) { // the usual case, more quickly
		if lo, hi := raised(a.Lo.Float(), s.number), raised(a.Hi.Float(), s.number); trusted(lo) && trusted(hi) {
			return powerOf(a, between(wide.Of(lo), wide.Of(hi)), s.number)
		}
	}
	e := between(f(a.Lo), f(a.Hi))
	switch s.op {
	case absolute:
		if a.touchesZero() {
			e.Lo, e.Rough, e.Kinks = zero, a.crossesZero(), 1<<s.reads
		}
	case floor:
		if e.Lo != e.Hi || e.Lo == a.Lo {
			e.Kinks, e.Jumps = 1<<s.reads, true
		}
		if e.Lo != e.Hi && e.Hi == a.Hi && !a.Rough { // it only touches the next integer
			e.Hi = e.Hi.Add(wide.Of(-1))
		}
		e.Rough = e.Lo != e.Hi
	case power:
		return powerOf(a, e, s.number)
	case exp, expm1:
		e.Rough = !(a.width() <= mostGrowth)
	case log:
		e.Rough = !(a.ratio() <= mostRatio)
	case log1p:
		e.Rough = !(e.width() <= math.Log(mostRatio))
	case erf, erfc:
		e.Rough = !(a.width() <= mostRange) || s.op == erfc && !(e.ratio() <= mostFactor)
	case logGamma:
		const lowest, at = -0.12148629053584961, 1.4616321449683623
		if a.Lo.Float() < at && a.Hi.Float() > at {
			e.Lo = wide.Of(lowest)
		}
		e.Rough = !(a.ratio() <= mostRatio)
	default:
		e.Rough = !(a.width() <= mostRange || a.ratio() <= mostRatio)
	}
	return e
}

// powerOf encloses aᵖ, given the range between its values at the ends.
func powerOf(a, e Enclosure, p float64) Enclosure {
	const mostDegree = 8 // of a polynomial that is smooth even across 0
	if a.touchesZero() {
		switch {
		case p < 0 && a.Lo.Sign() == 0:
			e = between(a.Hi.Pow(p), unbounded.Hi)
		case p < 0 && a.Hi.Sign() == 0:
			e = between(a.Lo.Pow(p), a.Lo.Pow(p).Mul(unbounded.Hi))
		case p < 0 && math.Mod(p, 2) == 0:
			e = between(e.Lo, unbounded.Hi)
		case p < 0:
			e = unbounded
		default:
			e.Lo = wide.Min(e.Lo, zero)
		}
	}
	if polynomial := p > 0 && p <= mostDegree && p == math.Trunc(p); !polynomial {
		e.Rough = !(a.ratio() <= mostRatio && e.ratio() <= mostFactor)
	}
	if e.Lo.IsNaN() {
		return unbounded
	}
	return e
}

// wave encloses a sine or a cosine.
func wave(a Enclosure, o op) Enclosure {
	const phaseless = 1e15
	lo, hi := a.Lo.Float(), a.Hi.Float()
	if !(hi-lo <= 2*math.Pi && max(-lo, hi) < phaseless) {
		return Enclosure{Lo: wide.Of(-1), Hi: wide.Of(1), Rough: true}
	}
	e, crest := between(o.wide(a.Lo), o.wide(a.Hi)), 0.0
	if o == sine {
		crest = math.Pi / 2
	}
	reaches := func(phase float64) bool {
		return math.Floor((hi-phase)/(2*math.Pi)) >= math.Ceil((lo-phase)/(2*math.Pi))
	}
	if reaches(crest) {
		e.Hi = wide.Of(1)
	}
	if reaches(crest + math.Pi) {
		e.Lo = wide.Of(-1)
	}
	return e
}
