package collocation

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/floats"
)

// A mesh holds the states: the nodes of continuous piecewise polynomials ℓ_j in δ.
type mesh struct {
	basis
	degree  int
	weights []float64 // Lobatto's
	edges   []float64
	states  []float64
	// wide is the width from which a panel is crossed by drift rather than by diffusion.
	wide float64
}

func newMesh(edges []float64, degree int, wide float64) *mesh {
	nodes, weights := lobatto(degree)
	m := &mesh{basis: newBasis(nodes), degree: degree, weights: weights, edges: edges, wide: wide}
	for k := range m.panels() {
		m.states = append(m.states, edges[k])
		for _, t := range nodes[1:degree] {
			m.states = append(m.states, m.panel(k).at(t))
		}
	}
	m.states = append(m.states, edges[m.panels()])
	return m
}

func (m *mesh) panels() int      { return len(m.edges) - 1 }
func (m *mesh) panel(k int) span { return span{m.edges[k], m.edges[k+1]} }

// on returns the entries of v, one for each state, that lie on a panel.
func (m *mesh) on(k int, v []float64) []float64 { return v[k*m.degree : (k+1)*m.degree+1] }

// locate returns the one of the first panels that is nearest to a distance, and the place in it.
func (m *mesh) locate(delta float64, panels int) (k int, t float64) {
	k = min(max(sort.SearchFloat64s(m.edges, delta)-1, 0), panels-1)
	return k, min((delta-m.edges[k])/m.panel(k).width(), 1)
}

// interpolate returns, at any distance, the function that has the given values at the states.
func (m *mesh) interpolate(values []float64, delta float64) float64 {
	k, t := m.locate(delta, m.panels())
	return floats.Dot(m.at(t), m.on(k, values))
}

// stepsTo returns the values of g(M*) that lead from a state to each edge. At the upper edge of a
// wide panel, short steps up still use that panel's polynomial. Without this upwinding, the error
// of the cutoff would creep down the mesh from edge to edge.
func (m *mesh) stepsTo(delta float64) []float64 {
	steps := make([]float64, len(m.edges))
	for k, edge := range m.edges {
		steps[k] = delta - edge
		if k > 0 && steps[k] == 0 && m.panel(k-1).width() > m.wide {
			steps[k] = -0.005 * m.panel(k-1).width()
		}
	}
	return steps
}

// landing returns E[ℓ_j(δ − g(M*))], panel by panel, for the move from state δ.
func (m *mesh) landing(p *problem, delta float64, mv move) []float64 {
	n := m.degree + 1
	sums, gaps := make([]float64, m.panels()*n), make([]float64, m.panels()*n)
	for k := range m.panels() {
		for j, state := range m.on(k, m.states) {
			gaps[k*n+j] = (delta - state) / m.panel(k).width()
		}
	}
	steps := m.stepsTo(delta)
	for _, c := range mv.cells {
		k := sort.Search(m.panels(), func(k int) bool { return steps[k+1] < c.hi })
		for ; k < m.panels() && steps[k] > c.lo; k++ {
			part := span{max(c.lo, steps[k+1]), min(c.hi, steps[k])}
			dst, gap, scale := sums[k*n:(k+1)*n], gaps[k*n:(k+1)*n], -1/m.panel(k).width()
			c.integrate(part, func(a, w float64) { m.addTo(dst, gap, a*scale, w) })
			p.work += 4 * order * arithmetic
		}
	}
	return sums
}

// roughness returns the size of the two highest Legendre terms of the polynomial through values.
func (m *mesh) roughness(values []float64, degree int) float64 {
	var top [2]float64
	for j, t := range m.nodes {
		p, previous := legendre(degree, t)
		top[0] += m.weights[j] * values[j] * p
		top[1] += m.weights[j] * values[j] * previous
	}
	return float64(2*degree) * (math.Abs(top[0]) + math.Abs(top[1])/4)
}
