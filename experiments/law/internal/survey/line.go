package survey

import (
	"cmp"
	"math"
	"slices"

	"esrepro/experiments/law/internal/symbolic"
	"esrepro/experiments/law/internal/wide"
)

// A Line is the survey of a formula in one variable.
type Line struct {
	// Panels are ascending intervals on which it is smooth. Outside them it is negligible.
	Panels [][2]float64
	// Formula is scaled so that its integral is of order 1: it is multiplied by exp(−LogScale).
	Formula  symbolic.Scaled
	LogScale float64

	search *search
}

// OfLine surveys a formula in one variable. One that is 0 everywhere has no panels.
func OfLine(p *symbolic.Program, limits Limits) (*Line, *Fault) {
	s := &search{Program: p, Limits: limits, dimensions: 1}
	if f := s.run(); f != nil {
		return nil, f
	}
	l := &Line{search: s}
	if s.mass.Sign() > 0 {
		l.LogScale = s.mass.Log()
	}
	l.Formula = p.Times(-l.LogScale)
	slices.SortFunc(s.live, func(a, b *leaf) int { return cmp.Compare(a.Box[0][0], b.Box[0][0]) })
	for i, next := range s.live { // the halvings that locate a kink leave many panels that one can replace
		last := len(l.Panels) - 1
		adjoins := i > 0 && l.Panels[last][1] == next.Box[0][0] && next.Box[0][0] != 0
		if adjoins && !s.Graded && !next.Rough && s.smooth(l.Panels[last][0], next.Box[0][1]) {
			l.Panels[last][1] = next.Box[0][1]
		} else {
			l.Panels = append(l.Panels, next.Box[0])
		}
	}
	return l, nil
}

func (s *search) smooth(lo, hi float64) bool { return !s.Enclose(symbolic.Box{{lo, hi}}).Rough }

// Positive reports whether the formula is known to be positive throughout, and whether it is known not to be.
func (l *Line) Positive() (yes, no bool) { return l.search.positive() }

// Support returns bounds outside which the formula is 0. They may be infinite.
func (l *Line) Support() (lo, hi float64) { return l.search.support(0) }

func (s *search) support(axis int) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, l := range slices.Concat(s.live, s.open) {
		if l.Hi.Sign() != 0 {
			lo, hi = min(lo, l.Box[axis][0]), max(hi, l.Box[axis][1])
		}
	}
	if lo == -s.Reach {
		lo = math.Inf(-1)
	}
	if hi == s.Reach {
		hi = math.Inf(1)
	}
	return lo, hi
}

// Cancels returns a fault if the formula is 0 from some point on though it has no kink, as 1 − tanh(x)² is by rounding.
func (l *Line) Cancels() *Fault {
	lo, hi := l.Support()
	for _, end := range []float64{lo, hi} {
		if !math.IsInf(end, 0) && l.search.Enclose(symbolic.Box{{-l.search.Reach, l.search.Reach}}).Kinks == 0 {
			return &Fault{Cancels, []float64{end}}
		}
	}
	return nil
}

// Kinks returns, ascending, the points within the panels where the formula may not be analytic.
func (l *Line) Kinks() []float64 {
	if l.Panels == nil {
		return nil
	}
	return l.search.kinks(symbolic.Box{{l.Panels[0][0], l.Panels[len(l.Panels)-1][1]}}, 0)
}

// Jumps reports whether the formula jumps at a kink.
func (l *Line) Jumps(kink float64) bool {
	const near, far = 1e-13, 1e-7
	length := max(math.Abs(kink), l.search.mass.Mul(l.search.peak.Pow(-1)).Float())
	gap := func(distance float64) wide.Number {
		return l.search.Value(kink+distance*length, 0).Add(l.search.Value(kink-distance*length, 0).Neg()).Abs()
	}
	// Across a jump the gap does not close, as it does for any power above 0.05.
	size := l.search.Value(kink+near*length, 0)
	return gap(far).Mul(wide.Of(0.5)).Less(gap(near)) && size.Mul(wide.Of(1e-11)).Less(gap(near))
}
