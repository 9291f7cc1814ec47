package inverse

import (
	"math"
	"sync/atomic"
)

// terms is the number of nodes along each side of a patch. Its polynomial has a lower total degree.
const terms = 9

// A patch is accurate if its error, relative to the scale, is below worstError, and below meanError once it is
// weighted by the patch's probability. A table has about a thousand, so that its mean error is near 1e-9.
// After deepest halvings the function itself serves, which is quick enough on so small a part.
const (
	worstError = 1e-7
	meanError  = 4e-12
	deepest    = 12
)

// A rectangle holds the ends of the scores of u, and of v.
type rectangle [2][2]float64

// The axes along which a patch is halved, and what it is if it is not.
const (
	alongU = iota
	alongV
	fitted
	unfitted // no polynomial serves
)

type patch struct {
	axis   int
	c      [terms * (terms + 1) / 2]float64 // of aⁱbʲ with i + j < terms, by i and then j
	halves [2]atomic.Pointer[patch]
	rectangle
	depth int
}

// fit interpolates at the extrema of a Chebyshev polynomial. They include the edges, beside which
// no jump can then hide.
func (t *Table) fit(r rectangle, depth int) *patch {
	p := &patch{axis: unfitted, rectangle: r, depth: depth}
	var tails [2][terms]float64
	for axis, ends := range r {
		for k, node := range chebyshev.nodes { // a little inside, since score 0 belongs to both sides
			tails[axis][k] = tailAt(ends[0] + (ends[1]-ends[0])*(1+(1-1e-14)*node)/2)
		}
	}
	var c [terms][terms]float64
	for i, u := range tails[alongU] {
		f := t.column(u)
		for j, v := range tails[alongV] {
			c[i][j] = f(v)
		}
	}
	transform(&c, &chebyshev.coefficients)

	// The error is that of the terms that are dropped, and a share of the last that are kept.
	errU := math.Abs(c[terms-1][0])/4 + math.Abs(c[terms-2][0])/64
	errV := math.Abs(c[0][terms-1])/4 + math.Abs(c[0][terms-2])/64
	for i := range terms {
		for j := terms - i; j < terms; j++ {
			share := math.Abs(c[i][j]) / float64(i+j)
			errU, errV, c[i][j] = errU+float64(i)*share, errV+float64(j)*share, 0
		}
	}
	const rounding = 1e-14
	probability := math.Abs((tails[alongU][0] - tails[alongU][terms-1]) * (tails[alongV][0] - tails[alongV][terms-1]))
	spread := math.Abs(c[0][1]) // which far out in a heavy tail exceeds the scale
	switch tolerance := (t.scale+spread)*min(worstError, meanError/probability) + rounding*math.Abs(c[0][0]); {
	case errU+errV <= tolerance:
		transform(&c, &chebyshev.powers)
		p.axis = fitted
		for i, rest := 0, p.c[:]; i < terms; i++ {
			rest = rest[copy(rest, c[i][:terms-i]):]
		}
	case depth == deepest || math.IsNaN(errU+errV):
	case errU > errV:
		p.axis = alongU
	default:
		p.axis = alongV
	}
	return p
}

// transform applies a matrix along both variables.
func transform(c, m *[terms][terms]float64) {
	for range 2 { // each pass also transposes
		var next [terms][terms]float64
		for i := range terms {
			for j := range terms {
				for k := range terms {
					next[j][i] += m[j][k] * c[i][k]
				}
			}
		}
		*c = next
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

// at evaluates the patch, by Estrin's scheme. It is written out, since it is most of the cost of a step.
func (p *patch) at(a, b float64) float64 {
	c, a2, b2 := &p.c, a*a, b*b
	a4, b4 := a2*a2, b2*b2
	r0 := c[0] + c[1]*b + (c[2]+c[3]*b)*b2 + (c[4]+c[5]*b+(c[6]+c[7]*b)*b2+c[8]*b4)*b4
	r1 := c[9] + c[10]*b + (c[11]+c[12]*b)*b2 + (c[13]+c[14]*b+(c[15]+c[16]*b)*b2)*b4
	r2 := c[17] + c[18]*b + (c[19]+c[20]*b)*b2 + (c[21]+c[22]*b+c[23]*b2)*b4
	r3 := c[24] + c[25]*b + (c[26]+c[27]*b)*b2 + (c[28]+c[29]*b)*b4
	low := r0 + r1*a + (r2+r3*a)*a2
	r4 := c[30] + c[31]*b + (c[32]+c[33]*b)*b2 + c[34]*b4
	r5 := c[35] + c[36]*b + (c[37]+c[38]*b)*b2
	r6 := c[39] + c[40]*b + c[41]*b2
	r7 := c[42] + c[43]*b
	return low + (r4+r5*a+(r6+r7*a)*a2+c[44]*a4)*a4
}

// bounds returns the range of the patch from (a0, b) to (a1, b): that of the chord, widened by
// (a1 − a0)²/8 times a bound on the second derivative.
func (p *patch) bounds(a0, a1, b float64) (lo, hi float64) {
	var bend float64
	for i, rest := 0, p.c[:]; i < terms; i, rest = i+1, rest[terms-i:] {
		for _, c := range rest[:terms-i] {
			bend += float64(i*(i-1)) * math.Abs(c)
		}
	}
	left, right, slack := p.at(a0, b), p.at(a1, b), (a1-a0)*(a1-a0)/8*bend
	return min(left, right) - slack, max(left, right) + slack
}
