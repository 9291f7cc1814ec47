// Package primitive gives the exact route the CDF of a density that is known only by its values. It holds
// the integral as Chebyshev series on panels, and keeps the relative precision of both tails.
package primitive

import (
	"math"
)

// order is the degree of a series. It takes in a function that changes by a factor of e¹⁰.
const order = 24

// A Primitive is the integral of a function that is not negative, and whose total is of order 1.
type Primitive struct {
	Total float64
	Error float64 // estimates the absolute error of any value

	panels    []panel
	tolerance float64
}

// The relative errors of a formula's values, and of those of an integral.
const (
	OfFormula  = 2e-14
	OfIntegral = 2e-12
)

type panel struct {
	lo, hi        float64
	values        [order + 1]float64 // at the nodes, times half the width
	series        []float64          // of the integral from lo
	mass          float64
	before, after float64 // the mass of the other panels on each side
}

// chebyshev holds the nodes, ascending, the matrix from values to coefficients, and the Clenshaw–Curtis weights.
var chebyshev = func() (c struct {
	nodes, weights [order + 1]float64
	transform      [order + 1][order + 1]float64
}) {
	for k := range order + 1 {
		c.nodes[k] = -math.Cos(math.Pi * float64(k) / order)
		for j := range order + 1 {
			t := 2.0 / order * math.Cos(math.Pi*float64(k*(order-j))/order)
			if k%order == 0 {
				t /= 2
			}
			if j%order == 0 {
				t /= 2
			}
			c.transform[k][j] = t
			if k%2 == 0 {
				c.weights[j] += t * 2 / float64(1-k*k)
			}
		}
	}
	return c
}()

// New integrates f over ascending panels, which it halves until a series is as accurate as its values.
func New(f func(float64) float64, panels [][2]float64, tolerance float64) *Primitive {
	const spare = 2000 // halvings, after which f is taken to be noisy; Error then tells
	p := &Primitive{panels: make([]panel, 0, len(panels)+8), tolerance: tolerance}
	for _, ends := range panels {
		p.cover(f, ends[0], ends[1], 0, len(panels)+spare)
	}
	var after float64
	for i := range p.panels {
		left, right := &p.panels[i], &p.panels[len(p.panels)-1-i]
		left.before, right.after = p.Total, after
		p.Total, after = p.Total+left.mass, after+right.mass
	}
	return p
}

func (p *Primitive) cover(f func(float64) float64, lo, hi float64, depth, most int) {
	const (
		rounding   = 1e-14 // of x, times the slope that a smooth function can have
		few, limit = 3, 50 // halvings before an absolute error counts, lest a tail lose its digits; and in all
	)
	one := panel{lo: lo, hi: hi}
	var largest float64
	for k := range one.values {
		one.values[k] = f(one.node(k)) * (hi - lo) / 2
		largest = max(largest, one.values[k])
	}
	var c [order + 3]float64
	var folded [2][order/2 + 1]float64 // Tₖ is even or odd
	for j := range order / 2 {
		folded[0][j], folded[1][j] = one.values[j]+one.values[order-j], one.values[j]-one.values[order-j]
	}
	folded[0][order/2] = one.values[order/2]
	for k := range order + 1 {
		var sum float64
		for j, v := range &folded[k%2] {
			sum += chebyshev.transform[k][j] * v
		}
		c[k] = sum
	}
	errEst := math.Abs(c[order]) + math.Abs(c[order-1])
	rough := errEst > largest*(p.tolerance+rounding*max(-lo, hi)/(hi-lo)) && (depth < few || errEst > p.tolerance/10)
	if rough && depth < limit && len(p.panels) < most {
		p.cover(f, lo, (lo+hi)/2, depth+1, most)
		p.cover(f, (lo+hi)/2, hi, depth+1, most)
		return
	}
	// ∫Tₖ = Tₖ₊₁/(2k + 2) − Tₖ₋₁/(2k − 2), and the constant makes the integral 0 at −1.
	c[0] *= 2
	one.series = make([]float64, order+2)
	for k := 1; k <= order+1; k++ {
		one.series[k] = (c[k-1] - c[k+1]) / float64(2*k)
		if k%2 == 0 {
			one.series[0] -= one.series[k]
		} else {
			one.series[0] += one.series[k]
			one.mass += 2 * one.series[k]
		}
	}
	for n := len(one.series); n > 2 && math.Abs(one.series[n-1]) < 1e-16*one.mass; n-- {
		one.series = one.series[:n-1]
	}
	if one.mass != 0 {
		p.panels, p.Error = append(p.panels, one), p.Error+errEst
	}
}

// node returns a node of a panel. Those at its ends lie just inside, on this side of any jump.
func (one *panel) node(k int) float64 {
	inset := 0x1p-52 * max(-one.lo, one.hi)
	return min(max(one.lo+(one.hi-one.lo)*(1+chebyshev.nodes[k])/2, one.lo+inset), one.hi-inset)
}

// upTo returns the integral over a panel up to x, by Clenshaw's recurrence.
func (one *panel) upTo(x float64) float64 {
	z := (2*x - one.lo - one.hi) / (one.hi - one.lo)
	var b1, b2 float64
	for k := len(one.series) - 1; k > 0; k-- {
		b1, b2 = 2*z*b1+(one.series[k]-b2), b1
	}
	return min(max(z*b1+one.series[0]-b2, 0), one.mass)
}
