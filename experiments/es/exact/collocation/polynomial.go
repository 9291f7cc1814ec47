package collocation

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
)

// A basis holds the Lagrange polynomials ℓ_j of some nodes in [0, 1].
type basis struct {
	nodes []float64
	scale []float64 // 1/∏(t_j − t_k)
}

func newBasis(nodes []float64) basis {
	b := basis{nodes, make([]float64, len(nodes))}
	for j, t := range nodes {
		b.scale[j] = 1
		for k, other := range nodes {
			if k != j {
				b.scale[j] /= t - other
			}
		}
	}
	return b
}

// maxNodes bounds the size of a basis.
const maxNodes = 20

// addTo adds w·ℓ_j(t) to each dst[j], where t − t_j = gaps[j] + shift. Given so, a tiny shift
// from a node keeps its relative precision.
func (b basis) addTo(dst, gaps []float64, shift, w float64) {
	var before [maxNodes]float64
	for j, gap := range gaps {
		before[j] = w
		w *= gap + shift
	}
	after := 1.0
	for j := len(gaps) - 1; j >= 0; j-- {
		dst[j] += before[j] * after * b.scale[j]
		after *= gaps[j] + shift
	}
}

// at returns every ℓ_j(t).
func (b basis) at(t float64) []float64 {
	values, gaps := make([]float64, len(b.nodes)), make([]float64, len(b.nodes))
	for j, node := range b.nodes {
		gaps[j] = -node
	}
	b.addTo(values, gaps, t, 1)
	return values
}

// legendre returns P_n and P_{n−1}, shifted to [0, 1], for n ≥ 1.
func legendre(n int, t float64) (p, previous float64) {
	x := 2*t - 1
	p, previous = x, 1
	for k := 2.0; k <= float64(n); k++ {
		p, previous = ((2*k-1)*x*p-(k-1)*previous)/k, p
	}
	return p, previous
}

// lobatto returns the n + 1 Gauss–Lobatto nodes and weights on [0, 1].
func lobatto(n int) (nodes, weights []float64) {
	nodes, weights = make([]float64, n+1), make([]float64, n+1)
	for i := range nodes {
		t := (1 - math.Cos(math.Pi*float64(i)/float64(n))) / 2
		var p, previous float64
		for range 12 { // Newton's method on x·P_n − P_{n−1}
			p, previous = legendre(n, t)
			t -= ((2*t-1)*p - previous) / (2 * float64(n+1) * p)
		}
		nodes[i], weights[i] = t, 1/(float64(n*(n+1))*p*p)
	}
	return nodes, weights
}

// order is the number of Gauss nodes on a span of x or of a.
const order = 10

// samples are the values of a function at the Gauss nodes of a span.
type samples [order]float64

func (s *samples) dot(other *samples) (sum float64) {
	for k, v := range s {
		sum += v * other[k]
	}
	return sum
}

// A rule is Gauss–Legendre quadrature on [0, 1]. Its other samples are functionals of the interpolant.
type rule struct {
	basis
	node, weight samples
	running      [order]samples // the integral from 0 to each node
	top          [2]samples     // the two highest Legendre coefficients
	ends         [2]samples     // the values at 0 and 1
	gaps         samples        // −node, for addTo
}

var gauss = newRule()

func newRule() *rule {
	r := new(rule)
	quad.Legendre{}.FixedLocations(r.node[:], r.weight[:], 0, 1)
	for k, t := range r.node {
		r.node[k] = 1 - t // gonum's nodes descend
		r.gaps[k] = -r.node[k]
		p, previous := legendre(order-1, r.node[k])
		r.top[0][k], r.top[1][k] = (2*order-1)*r.weight[k]*p, (2*order-3)*r.weight[k]*previous
	}
	r.basis = newBasis(r.node[:])
	for k, t := range r.node {
		r.running[k] = r.upTo(t)
	}
	r.ends = [2]samples{samples(r.at(0)), samples(r.at(1))}
	return r
}

// upTo returns the weights of the integral from 0 to t.
func (r *rule) upTo(t float64) (w samples) {
	for k, node := range r.node {
		r.addTo(w[:], r.gaps[:], t*node, t*r.weight[k])
	}
	return w
}

// interpolate returns the interpolant of s at t.
func (r *rule) interpolate(s *samples, t float64) float64 {
	var l samples
	r.addTo(l[:], r.gaps[:], t, 1)
	return l.dot(s)
}

// roughness estimates the mean error of the interpolant of s, leaving out rounding.
func (r *rule) roughness(s *samples) float64 {
	top := math.Abs(r.top[0].dot(s)) + math.Abs(r.top[1].dot(s))/4
	return max(0, top/order-1e-14*r.weight.dot(s))
}

// A span is an interval.
type span struct{ lo, hi float64 }

func (s span) width() float64          { return s.hi - s.lo }
func (s span) at(t float64) float64    { return s.lo + t*s.width() }
func (s span) reach() float64          { return max(-s.lo, s.hi) }
func (s span) inside(v float64) bool   { return s.lo < v && v < s.hi }
func (s span) split(v float64) [2]span { return [2]span{{s.lo, v}, {v, s.hi}} }

// divisible reports whether floats can still tell the nodes of the halves apart.
func (s span) divisible(unit float64) bool { return s.width() > 1e-11*max(s.reach(), 1e-3*unit) }

// rung returns the k-th of 0, 1, 4, 13, 40, …: a ladder that is self-similar far out.
func rung(k int) float64 { return (math.Pow(3, float64(k)) - 1) / 2 }

// rungAbove returns the first k with rung(k) ≥ v.
func rungAbove(v float64) (k int) {
	for rung(k) < v {
		k++
	}
	return k
}
