package inverse

import (
	"math"
	"sync/atomic"
)

// terms is the number of a polynomial's coefficients in each variable.
const terms = 10

// A patch is accurate if its error, relative to the scale, is below worstError, and below meanError once it is
// weighted by the patch's probability. A table has some hundreds, so that its mean error is near 1e-9.
// After deepest halvings the function itself serves, which is quick enough on so small a part.
const (
	worstError = 1e-7
	meanError  = 1e-11
	deepest    = 14
)

// A rectangle holds the ends of the scores of u, and of v.
type rectangle [2][2]float64

// The axes along which a patch is halved.
const (
	alongU = iota
	alongV
	leaf
)

type patch struct {
	axis   int
	rows   [][terms]float64 // rows[i][j] multiplies aⁱbʲ; nil where no polynomial serves
	halves [2]atomic.Pointer[patch]
	rectangle
	depth int
}

// fit interpolates at the extrema of a Chebyshev polynomial. They include the edges, beside which
// no jump can then hide.
func (t *Table) fit(r rectangle, depth int) *patch {
	p := &patch{axis: leaf, rectangle: r, depth: depth}
	at := func(axis, k int) float64 { // a little inside, since score 0 belongs to both sides
		return tailAt(r[axis][0] + (r[axis][1]-r[axis][0])*(1+(1-1e-14)*chebyshev.nodes[k])/2)
	}
	rows, probability := make([][terms]float64, terms), math.Abs(at(alongV, 0)-at(alongV, terms-1))
	if t.curve {
		rows = rows[:1]
	} else {
		probability *= math.Abs(at(alongU, 0) - at(alongU, terms-1))
	}
	least := math.Inf(1)
	for i := range rows {
		f := t.column(at(alongU, i))
		for j := range terms {
			rows[i][j] = f(at(alongV, j))
			least = min(least, math.Abs(rows[i][j]))
		}
	}
	transform(rows, &chebyshev.coefficients)

	var errU, errV float64 // the last two terms in each variable
	for i := range rows {
		errV += math.Abs(rows[i][terms-1]) + math.Abs(rows[i][terms-2])/4
		if !t.curve {
			errU += math.Abs(rows[terms-1][i]) + math.Abs(rows[terms-2][i])/4
		}
	}
	const rounding = 1e-14
	spread := math.Abs(rows[0][1]) // which far out in a heavy tail exceeds the scale
	switch tolerance := (t.scale+spread)*min(worstError, meanError/probability) + rounding*least; {
	case errU+errV <= tolerance:
		transform(rows, &chebyshev.powers)
		p.rows = rows
	case depth == deepest || math.IsNaN(errU+errV):
	case errU > errV:
		p.axis = alongU
	default:
		p.axis = alongV
	}
	return p
}

// transform applies a matrix along both variables, or the second if there is one row.
func transform(rows [][terms]float64, m *[terms][terms]float64) {
	apply := func(x [terms]float64) (y [terms]float64) {
		for i := range terms {
			for j := range terms {
				y[i] += m[i][j] * x[j]
			}
		}
		return y
	}
	for i := range rows {
		rows[i] = apply(rows[i])
	}
	for j := 0; j < terms && len(rows) > 1; j++ {
		var column [terms]float64
		for i := range rows {
			column[i] = rows[i][j]
		}
		for i, x := range apply(column) {
			rows[i][j] = x
		}
	}
}

// chebyshev holds the nodes, and the matrices from values to a Chebyshev series and from that to powers.
var chebyshev = func() (c struct {
	nodes                [terms]float64
	coefficients, powers [terms][terms]float64
}) {
	const n = terms - 1
	halved := func(k int) float64 { return 1 / float64(1+max(1-k, k+1-n, 0)) } // at both ends
	c.powers[0][0], c.powers[1][1] = 1, 1
	for k := range terms {
		c.nodes[k] = math.Cos(math.Pi * float64(k) / n)
		for j := range terms {
			c.coefficients[k][j] = 2.0 / n * halved(k) * halved(j) * math.Cos(math.Pi*float64(j*k)/n)
			if k >= 2 { // Tₖ = 2xTₖ₋₁ − Tₖ₋₂
				c.powers[j][k] = -c.powers[j][k-2]
			}
			if k >= 2 && j > 0 {
				c.powers[j][k] += 2 * c.powers[j-1][k-1]
			}
		}
	}
	return c
}()

// at evaluates the patch, by Estrin's scheme in b and Horner's in a.
func (p *patch) at(a, b float64) (y float64) {
	b2 := b * b
	b4 := b2 * b2
	for i := len(p.rows) - 1; i >= 0; i-- {
		c := &p.rows[i]
		low := c[0] + c[1]*b + (c[2]+c[3]*b)*b2
		high := c[4] + c[5]*b + (c[6]+c[7]*b)*b2 + (c[8]+c[9]*b)*b4
		y = y*a + (low + high*b4)
	}
	return y
}

// bounds returns the range of the patch from (a0, b) to (a1, b): that of the chord, widened by
// (a1 − a0)²/8 times a bound on the second derivative.
func (p *patch) bounds(a0, a1, b float64) (lo, hi float64) {
	var left, right, bend float64
	for i := len(p.rows) - 1; i >= 0; i-- {
		c := (&patch{rows: p.rows[i : i+1]}).at(0, b)
		left, right, bend = left*a0+c, right*a1+c, bend+float64(i*(i-1))*math.Abs(c)
	}
	slack := (a1 - a0) * (a1 - a0) / 8 * bend
	return min(left, right) - slack, max(left, right) + slack
}
