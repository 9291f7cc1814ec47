// Package inverse serves the samplers of laws that have no quantile in closed form. It inverts a
// density (Line), and makes any slow quantile function quick (Table). Exact values use none of it.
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
	curve  bool // y depends on v alone
	roots  [2 * reachU][2 * reachU]atomic.Pointer[patch]
}

// The roots are squares of side 1/perUnit in scores. So many reach from 0 to tails of 3e-13 in u, which is
// the greatest of λ uniforms, and of 2e-7 in v.
const (
	perUnit        = 2
	reachU, reachV = 13, 9
)

// NewTable returns the table of y(u, v) = column(u)(v), whose bulk has that scale.
func NewTable(scale float64, column func(u float64) func(v float64) float64) *Table {
	return &Table{column: column, scale: scale}
}

// NewCurve returns the table of a function of one probability, for Values(y, v, v).
func NewCurve(scale float64, f func(v float64) float64) *Table {
	return &Table{column: func(float64) func(float64) float64 { return f }, scale: scale, curve: true}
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
	const block = 64
	var su, sv [block]float64
	for from := 0; from < len(v); from += block {
		to := min(from+block, len(v))
		if !t.curve {
			scores(su[:], u[from:to])
		}
		scores(sv[:], v[from:to])
		for i := from; i < to; i++ {
			p, a, b := t.root(su[i-from], sv[i-from])
			for p != nil && p.axis != leaf {
				p, a, b = t.descend(p, a, b)
			}
			if p != nil && p.rows != nil {
				y[i] = p.at(a, b)
			} else {
				y[i] = t.column(u[i])(v[i])
			}
		}
	}
}

// root returns the root at two scores, or nil, and the point's coordinates in it, from −1 to 1.
func (t *Table) root(su, sv float64) (p *patch, a, b float64) {
	if !(math.Abs(su) < reachU && (math.Abs(sv) < reachV || t.curve && math.Abs(sv) < reachU)) {
		return nil, 0, 0
	}
	i, j := min(int(su+reachU), 2*reachU-1), min(int(sv+reachU), 2*reachU-1)
	lowU, lowV := float64(i-reachU), float64(j-reachU)
	if p = t.roots[i][j].Load(); p == nil {
		p = t.fit(rectangle{{lowU, lowU + 1}, {lowV, lowV + 1}}, 0)
		t.roots[i][j].Store(p)
	}
	return p, 2*(su-lowU) - 1, 2*(sv-lowV) - 1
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
	const sought = 8 // halvings; a finer patch is fitted only if a step falls in it
	switch {
	case p == nil || p.rows == nil && (p.axis == leaf || p.depth >= sought):
		return math.Inf(-1), math.Inf(1)
	case p.axis == leaf:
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
