// Package inverse serves the samplers. It inverts a density (Line), and makes a slow quantile function quick,
// in one variable (Curve) or in two (Table). Exact values use none of it.
//
// Probabilities are signed tails: −u below ½, and 1 − u above.
package inverse

import (
	"math"
	"sync/atomic"

	"esrepro/experiments/num/vector"
)

// A Table holds a function y(u, v) as polynomials on rectangles of the scores of u and v. Each is
// fitted on first use, and halved until it is accurate. Where that fails, and in the farthest
// tails, the function itself is called. So a value never depends on what was asked before.
// It is safe for concurrent use.
type Table struct {
	column func(u float64) func(v float64) float64
	scale  float64
	roots  [2 * reachU][2 * reachV]atomic.Pointer[patch]
}

// The roots are squares of side 1/perUnit in scores. So many reach from 0 to tails of 3e-13 in u, which is
// the greatest of λ uniforms, and of 2e-7 in v.
const (
	perUnit        = 4
	reachU, reachV = 26, 18
)

// block is the number of values that are worked on at a time.
const block = 64

// NewTable returns the table of y(u, v) = column(u)(v), whose bulk has that scale.
func NewTable(scale float64, column func(u float64) func(v float64) float64) *Table {
	return &Table{column: column, scale: scale}
}

// scores sets dst to ±perUnit(√(1 − 2 ln 2|t|) − 1). Like a normal score, it keeps the quantiles of most
// laws near a low polynomial, but it has an inverse in closed form.
func scores(dst, t []float64) {
	for i, tail := range t {
		dst[i] = 2 * math.Abs(tail)
	}
	vector.Log(dst, dst[:len(t)])
	for i, tail := range t {
		dst[i] = math.Copysign(perUnit*(math.Sqrt(1-2*dst[i])-1), tail)
	}
}

// tailAt inverts scores.
func tailAt(score float64) float64 {
	z := math.Abs(score) / perUnit
	return math.Copysign(vector.ExpOf(-z*(1+z/2))/2, score)
}

// Values sets y to the function at each u and v. It may be either of them.
func (t *Table) Values(y, u, v []float64) {
	var su, sv [block]float64
	var patches [block]*patch
	for from := 0; from < len(v); from += block {
		n := min(block, len(v)-from)
		scores(su[:], u[from:from+n])
		scores(sv[:], v[from:from+n])
		for i := range n { // apart from the arithmetic, so that the loads overlap
			p, a, b := t.root(su[i], sv[i])
			for p.axis < fitted {
				p, a, b = t.descend(p, a, b)
			}
			patches[i], su[i], sv[i] = p, a, b
		}
		for i, p := range patches[:n] {
			if p.axis == fitted {
				y[from+i] = p.at(su[i], sv[i])
			} else {
				y[from+i] = t.column(u[from+i])(v[from+i])
			}
		}
	}
}

// outside stands for all that lies beyond the roots.
var outside = &patch{axis: unfitted}

// root returns the root at two scores, and the point's coordinates in it, from −1 to 1.
func (t *Table) root(su, sv float64) (p *patch, a, b float64) {
	su, sv = su+reachU, sv+reachV
	if !(su > 0 && su < 2*reachU && sv > 0 && sv < 2*reachV) {
		return outside, 0, 0
	}
	i, j := int(su), int(sv)
	if p = t.roots[i][j].Load(); p == nil {
		lowU, lowV := float64(i-reachU), float64(j-reachV)
		p = t.fit(rectangle{{lowU, lowU + 1}, {lowV, lowV + 1}}, 0)
		t.roots[i][j].Store(p)
	}
	return p, 2*(su-float64(i)) - 1, 2*(sv-float64(j)) - 1
}

// descend returns the half of a patch that holds a point, and its coordinates there.
func (t *Table) descend(p *patch, a, b float64) (half *patch, _, _ float64) {
	point := [2]float64{a, b}
	side := 1 - int(math.Float64bits(point[p.axis])>>63)
	point[p.axis] = 2*point[p.axis] + 1 - 2*float64(side)
	return t.half(p, side), point[0], point[1]
}

func (t *Table) half(p *patch, side int) *patch {
	half := p.halves[side].Load()
	if half == nil {
		r := p.rectangle
		r[p.axis][1-side] = (r[p.axis][0] + r[p.axis][1]) / 2
		half = t.fit(r, p.depth+1)
		p.halves[side].Store(half)
	}
	return half
}

// Bounds sets lo[j] and hi[j] to bounds on what Values gives at v[j], for every u from u0 to u1.
// They are infinite where the function is rough, and in the farthest tails.
func (t *Table) Bounds(u0, u1 float64, v, lo, hi []float64) {
	var su [2]float64
	scores(su[:], []float64{u0, u1})
	from, to := min(su[0], su[1]), max(su[0], su[1])
	sv := make([]float64, len(v))
	scores(sv, v)
	for j := range v {
		lo[j], hi[j] = math.Inf(1), math.Inf(-1)
		if max(-from, to) >= reachU {
			lo[j], hi[j] = hi[j], lo[j]
			continue
		}
		for low := math.Floor(from); low == math.Floor(from) || low < to; low++ {
			p, _, b := t.root(low+0.5, sv[j])
			least, most := t.bounds(p, max(2*(from-low)-1, -1), min(2*(to-low)-1, 1), b)
			lo[j], hi[j] = min(lo[j], least), max(hi[j], most)
		}
	}
}

// bounds returns the range of a patch from (a0, b) to (a1, b).
func (t *Table) bounds(p *patch, a0, a1, b float64) (lo, hi float64) {
	const sought = 6 // halvings; a finer patch is fitted only if a step falls in it
	switch {
	case p.axis == unfitted || p.axis != fitted && p.depth >= sought:
		return math.Inf(-1), math.Inf(1)
	case p.axis == fitted:
		return p.bounds(a0, a1, b)
	case p.axis == alongV:
		p, _, b = t.descend(p, 0, b)
		return t.bounds(p, a0, a1, b)
	}
	lo, hi = math.Inf(1), math.Inf(-1)
	if a0 < 0 {
		lo, hi = t.bounds(t.half(p, 0), 2*a0+1, min(2*a1+1, 1), b)
	}
	if a1 >= 0 {
		least, most := t.bounds(t.half(p, 1), max(2*a0-1, -1), 2*a1-1, b)
		lo, hi = min(lo, least), max(hi, most)
	}
	return lo, hi
}
