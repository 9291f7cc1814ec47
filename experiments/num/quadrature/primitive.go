// Package quadrature integrates functions of one variable.
package quadrature

import (
	"math"
	"slices"
)

// A Primitive is the integral of a function from its first break to any point.
type Primitive struct {
	Error float64 // estimates the absolute error of any value

	f          func(float64) float64
	ends, sums []float64
}

// Integrate bisects the panels between ascending breaks until halving changes none by more than
// the tolerance. Its rule includes a panel's ends, so that no step of f can hide beside them.
func Integrate(f func(float64) float64, breaks []float64, tolerance float64) *Primitive {
	p := &Primitive{f: f, ends: []float64{breaks[0]}, sums: []float64{0}}
	for i, b := range breaks[1:] {
		p.extend(breaks[i], b, lobatto(f, breaks[i], b), tolerance)
	}
	return p
}

func (p *Primitive) extend(a, b, whole, tolerance float64) {
	const mostPanels = 1 << 14 // for a noisy f; Error then tells
	mid := (a + b) / 2
	left, right := lobatto(p.f, a, mid), lobatto(p.f, mid, b)
	change := math.Abs(left + right - whole)
	if change > tolerance && a < mid && mid < b && len(p.ends) < mostPanels {
		p.extend(a, mid, left, tolerance)
		p.extend(mid, b, right, tolerance)
		return
	}
	before := p.Total()
	p.ends, p.sums = append(p.ends, mid, b), append(p.sums, before+left, before+left+right)
	p.Error += change
}

// Total returns the integral up to the last break.
func (p *Primitive) Total() float64 { return p.sums[len(p.sums)-1] }

// At returns the integral up to x, taking f as 0 beyond the breaks.
func (p *Primitive) At(x float64) float64 {
	switch i, found := slices.BinarySearch(p.ends, x); {
	case found || i == 0:
		return p.sums[i]
	case i == len(p.ends):
		return p.Total()
	default:
		return p.sums[i-1] + lobatto(p.f, p.ends[i-1], x)
	}
}

// lobatto is the five-point Gauss–Lobatto rule, of degree 7.
func lobatto(f func(float64) float64, a, b float64) float64 {
	mid, half := (a+b)/2, (b-a)/2
	inner := half * math.Sqrt(3.0/7)
	return half * (9*(f(a)+f(b)) + 49*(f(mid-inner)+f(mid+inner)) + 64*f(mid)) / 90
}
