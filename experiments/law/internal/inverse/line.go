package inverse

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
)

// nodes is the size of the Gauss rule on a piece.
const nodes = 20

// A Line inverts a density that is known only by its values. It holds it as Legendre series on pieces.
type Line struct {
	Mass   float64
	pieces []piece
}

type piece struct {
	centre, half float64
	series       [nodes]float64 // of the density in z = (x − centre)/half, so that the mass is 2·series[0]
	left, right  float64        // the mass of the other pieces on each side
}

// gauss holds the nodes, and the matrix from values to coefficients.
var gauss = func() (g struct {
	z       [nodes]float64
	project [nodes][nodes]float64
}) {
	var weights [nodes]float64
	quad.Legendre{}.FixedLocations(g.z[:], weights[:], -1, 1)
	for j, z := range g.z {
		previous, p := 0.0, 1.0
		for k := range nodes {
			n := float64(k)
			g.project[k][j] = (n + 0.5) * weights[j] * p
			previous, p = p, ((2*n+1)*z*p-n*previous)/(n+1)
		}
	}
	return g
}()

// NewLine integrates a density, whose mass is of order 1, over ascending intervals.
func NewLine(f func(float64) float64, intervals [][2]float64) *Line {
	const extra = 3000 // pieces, beyond which f is taken to be noisy
	l := &Line{}
	for _, ends := range intervals {
		l.add(f, ends[0], ends[1], 0, len(intervals)+extra)
	}
	for i := range l.pieces {
		l.pieces[i].left = l.Mass
		l.Mass += 2 * l.pieces[i].series[0]
	}
	for i := len(l.pieces) - 2; i >= 0; i-- {
		l.pieces[i].right = l.pieces[i+1].right + 2*l.pieces[i+1].series[0]
	}
	return l
}

// add halves an interval until the series also meets f at its ends, where it is least accurate.
func (l *Line) add(f func(float64) float64, lo, hi float64, halvings, most int) {
	const (
		tolerance = 1e-11 // of the mass; the error of the integral is a hundredth of that at the ends
		floor     = 1e-12 // the same for a piece with a kink, in absolute terms
		rounding  = 1e-13 // of x, times the slope that a smooth function can have

		few, limit = 3, 50 // halvings before the floor counts, lest a tail lose its digits; and in all
	)
	p := piece{centre: (lo + hi) / 2, half: (hi - lo) / 2}
	var values [nodes]float64
	for j, z := range gauss.z {
		values[j] = f(p.centre+p.half*z) * p.half
	}
	for k := range p.series {
		p.series[k] = floats.Dot(gauss.project[k][:], values[:])
	}
	size := max(-lo, hi)
	_, first := p.at(-1)
	_, last := p.at(1)
	miss := math.Abs(first-f(lo+0x1p-52*size)*p.half) + math.Abs(last-f(hi-0x1p-52*size)*p.half)
	accurate := miss <= p.series[0]*(tolerance+rounding*size/p.half) || halvings >= few && miss <= floor
	switch {
	case !accurate && !math.IsNaN(miss) && halvings < limit && len(l.pieces) < most:
		l.add(f, lo, p.centre, halvings+1, most)
		l.add(f, p.centre, hi, halvings+1, most)
	case p.series[0] != 0:
		l.pieces = append(l.pieces, p)
	}
}

// recurrence holds (2k + 1)/(k + 1), k/(k + 1) and 1/(2k + 1).
var recurrence = func() (r [nodes][3]float64) {
	for k := range r {
		n := float64(k)
		r[k] = [3]float64{(2*n + 1) / (n + 1), n / (n + 1), 1 / (2*n + 1)}
	}
	return r
}()

// at returns the mass of a piece below z, and its density, by ∫Pₖ = (Pₖ₊₁ − Pₖ₋₁)/(2k + 1).
func (p *piece) at(z float64) (mass, density float64) {
	previous, current := -1.0, 1.0 // with P₋₁ = −1 that holds for k = 0 too
	for k, c := range &p.series {
		r := &recurrence[k]
		next := r[0]*z*current - r[1]*previous
		mass, density = mass+c*r[2]*(next-previous), density+c*current
		previous, current = current, next
	}
	return min(max(mass, 0), 2*p.series[0]), density
}

// Quantile returns that at a signed tail. A line without mass gives NaN.
func (l *Line) Quantile(t float64) float64 {
	if l.pieces == nil {
		return math.NaN()
	}
	want := t * l.Mass
	p := &l.pieces[sort.Search(len(l.pieces)-1, func(i int) bool {
		return t < 0 && l.pieces[i+1].left > -want || t > 0 && l.pieces[i].right < want
	})]
	return p.centre + p.half*Solve(-1, 1, 0, func(z float64) (value, slope float64) {
		mass, density := p.at(z)
		return Excess(want, p.left+mass, p.right+(2*p.series[0]-mass), density)
	})
}

// TailAt returns the signed tail at x.
func (l *Line) TailAt(x float64) float64 {
	p := &l.pieces[sort.Search(len(l.pieces)-1, func(i int) bool { return l.pieces[i].centre+l.pieces[i].half > x })]
	mass, _ := p.at(min(max((x-p.centre)/p.half, -1), 1))
	below, above := p.left+mass, p.right+(2*p.series[0]-mass)
	return math.Copysign(min(below, above)/l.Mass, below-above)
}
