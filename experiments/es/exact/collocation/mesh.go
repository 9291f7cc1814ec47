package collocation

import (
	"math"
	"sort"
	"sync"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/es/exact/internal/gauss"
)

// A basis holds the Lagrange polynomials ℓ_j of the Gauss–Lobatto nodes on [0, 1].
type basis struct {
	degree         int
	nodes, weights []float64
	scale          []float64    // 1/∏(t_j − t_k)
	top            [2][]float64 // the weights that give the two highest Legendre terms
	toDensity      func() [][]float64
}

// bases holds one basis for each degree.
var bases = func() (all [gauss.Order]func() *basis) {
	for degree := range all {
		all[degree] = sync.OnceValue(func() *basis { return newBasis(degree) })
	}
	return all
}()

func newBasis(n int) *basis {
	const iterations = 12 // twice what Newton's method needs from Chebyshev's points
	b := &basis{degree: n}
	for i := range n + 1 {
		t := (1 - math.Cos(math.Pi*float64(i)/float64(n))) / 2
		var p, previous float64
		for range iterations { // on x·P_n − P_{n−1}
			p, previous = gauss.Legendre(n, t)
			t -= ((2*t-1)*p - previous) / (2 * float64(n+1) * p)
		}
		weight := 1 / (float64(n*(n+1)) * p * p)
		b.nodes, b.weights = append(b.nodes, t), append(b.weights, weight)
		b.top[0], b.top[1] = append(b.top[0], float64(2*n)*weight*p), append(b.top[1], float64(2*n)*weight*previous)
	}
	b.scale, b.toDensity = gauss.Barycentric(b.nodes), sync.OnceValue(b.densityMatrix)
	return b
}

// fromGaps sets dst to every ℓ_j(t), given each t − t_j. Given so, a tiny step from a node keeps its
// relative precision.
func (b *basis) fromGaps(dst, gaps []float64) {
	before, after := 1.0, 1.0
	for j, gap := range gaps {
		dst[j], before = before*b.scale[j], before*gap
	}
	for j := len(gaps) - 1; j >= 0; j-- {
		dst[j], after = dst[j]*after, after*gaps[j]
	}
}

// at returns every ℓ_j(t), followed by zeros.
func (b *basis) at(t float64) (values gauss.Samples) {
	var gaps gauss.Samples
	for j, node := range b.nodes {
		gaps[j] = t - node
	}
	b.fromGaps(values[:], gaps[:len(b.nodes)])
	return values
}

// evaluate returns at t the polynomial that has the given values at the nodes.
func (b *basis) evaluate(values []float64, t float64) float64 {
	l := b.at(t)
	return floats.Dot(l[:len(values)], values)
}

// roughness returns the size of the two highest Legendre terms of the polynomial through values.
func (b *basis) roughness(values []float64) float64 {
	return math.Abs(floats.Dot(b.top[0], values)) + math.Abs(floats.Dot(b.top[1], values))/4
}

// A mesh holds the states: the nodes of continuous piecewise polynomials in δ.
type mesh struct {
	*basis
	edges  []float64
	states []float64
	// wide is the width from which a panel is crossed by drift rather than by diffusion.
	wide float64
}

func newMesh(edges []float64, degree int, wide float64) *mesh {
	m := &mesh{basis: bases[degree](), edges: edges, wide: wide}
	for k := range m.panels() {
		m.states = append(m.states, edges[k])
		for _, t := range m.nodes[1:degree] {
			m.states = append(m.states, m.panel(k).At(t))
		}
	}
	m.states = append(m.states, edges[m.panels()])
	return m
}

func (m *mesh) panels() int            { return len(m.edges) - 1 }
func (m *mesh) panel(k int) gauss.Span { return gauss.Span{Lo: m.edges[k], Hi: m.edges[k+1]} }

// on returns the entries of v, one for each state, that lie on a panel.
func (m *mesh) on(k int, v []float64) []float64 { return v[k*m.degree : (k+1)*m.degree+1] }

// locate returns the one of the first panels that is nearest to a distance, and the place in it.
func (m *mesh) locate(delta float64, panels int) (k int, t float64) {
	k = min(max(sort.SearchFloat64s(m.edges, delta)-1, 0), panels-1)
	return k, min(m.panel(k).Share(delta), 1)
}

// interpolate returns, at any distance, the function that has the given values at the first states.
func (m *mesh) interpolate(values []float64, delta float64) float64 {
	k, t := m.locate(delta, (len(values)-1)/m.degree)
	return m.evaluate(m.on(k, values), t)
}
