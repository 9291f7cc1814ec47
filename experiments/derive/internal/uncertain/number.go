// Package uncertain propagates errors through arithmetic, as affine arithmetic does: a number is linear in
// the errors of its sources, up to a remainder. So x − x is exactly 0, and a slope gains from every cell.
//
// Sources of one group may be correlated in any way, so their errors add (Minkowski's inequality). Groups are
// independent, and add in quadrature. The remainder adds on top. For exact values, which are all of one group,
// the result is a bound. For estimates it is a bound on the standard error.
package uncertain

import (
	"cmp"
	"math"
	"slices"
)

// reach is how many standard errors around an estimate its propagated error must hold for. Verdicts use 5.
const reach = 5

// ExactGroup is the group of all exact values.
const ExactGroup = 0

// A Number is a value with its error. The zero Number is an exact 0.
type Number struct {
	Value     float64
	Simulated bool    // an estimate went into it
	terms     []term  // in the order of their groups and sources
	remainder float64 // NaN where the error has no bound
}

// A term is how far a number moves when one source is off by its error.
type term struct {
	group, source int
	shift         float64
}

// Source returns a measured or computed value, whose error may be NaN. Equal sources are the same number.
func Source(group, source int, value, err float64) Number {
	x := Number{Value: value, Simulated: group != ExactGroup}
	if math.IsNaN(err) || math.IsInf(err, 0) {
		x.remainder = math.NaN()
	} else if err > 0 {
		x.terms = []term{{group, source, err}}
	}
	return x
}

// Error returns the bound on the error, or NaN.
func (x Number) Error() float64 {
	var total, group float64
	for i, t := range x.terms {
		if group += math.Abs(t.shift); i+1 == len(x.terms) || x.terms[i+1].group != t.group {
			total, group = math.Hypot(total, group), 0
		}
	}
	return total + x.remainder
}

// Radius returns how far the true value may lie from the Value, or NaN.
func (x Number) Radius() float64 { return x.Error() * x.reach() }

func (x Number) reach() float64 {
	if x.Simulated {
		return reach
	}
	return 1
}

// Correlated reports whether the error is a bound for want of the covariance of two estimates.
func (x Number) Correlated() bool {
	for i := 1; i < len(x.terms); i++ {
		if x.terms[i].group == x.terms[i-1].group && x.terms[i].group != ExactGroup {
			return true
		}
	}
	return false
}

// Widened returns the number with a further error.
func (x Number) Widened(err float64) Number {
	x.remainder += err
	return x
}

// Linear returns Σ weights[i]·xs[i].
func Linear(weights []float64, xs []Number) Number {
	var sum Number
	var terms []term
	for i, x := range xs {
		sum.Value += float64(weights[i] * x.Value) // never fused, so the same on every CPU
		sum.remainder += float64(math.Abs(weights[i]) * x.remainder)
		sum.Simulated = sum.Simulated || x.Simulated
		for _, t := range x.terms {
			terms = append(terms, term{t.group, t.source, weights[i] * t.shift})
		}
	}
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Or(a.group-b.group, a.source-b.source) })
	for _, t := range terms {
		if last := len(sum.terms) - 1; last >= 0 && sum.terms[last].source == t.source {
			sum.terms[last].shift += t.shift
		} else {
			sum.terms = append(sum.terms, t)
		}
	}
	sum.terms = slices.DeleteFunc(sum.terms, func(t term) bool { return t.shift == 0 })
	return sum
}

// maxTerms bounds the sources that a Compact number tells apart.
const maxTerms = 256

// Compact returns a number with the same error that is cheap to compute with. If it has many sources it forgets
// them, and is then taken as correlated with every other.
func (x Number) Compact() Number {
	if len(x.terms) > maxTerms {
		x.terms, x.remainder = nil, x.Error()
	}
	return x
}

// Minus returns x − y.
func (x Number) Minus(y Number) Number { return Linear([]float64{1, -1}, []Number{x, y}) }

// Sign returns −1, 0 or 1, and whether the error leaves no doubt of it.
func (x Number) Sign() (sign int, certain bool) {
	r := x.Radius()
	return cmp.Compare(x.Value, 0), r == 0 || math.Abs(x.Value) > r
}
