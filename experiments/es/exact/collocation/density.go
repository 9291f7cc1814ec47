package collocation

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// densityOn returns the density of a law at the states of a panel, as a polynomial of degree n − 3.
// The weights are w_j·(density + γP_n) at the inner states: where a panel is much wider than a
// step, collocation adds a multiple of P_n that no smooth average can see.
func (m *mesh) densityOn(k int, law []float64) []float64 {
	n := m.degree
	terms, known := mat.NewDense(n+1, n-1, nil), mat.NewVecDense(n-1, nil)
	for j, t := range m.nodes {
		for d := 1; d <= n-2; d++ {
			_, p := legendre(d, t)
			terms.Set(j, d-1, p)
		}
		p, _ := legendre(n, t)
		terms.Set(j, n-2, p)
		if 0 < j && j < n {
			known.SetVec(j-1, m.on(k, law)[j]/(m.weights[j]*m.panel(k).width()))
		}
	}
	var coefficients, density mat.VecDense
	_ = coefficients.SolveVec(terms.Slice(1, n, 0, n-1), known) // a fixed, well-conditioned system
	coefficients.SetVec(n-2, 0)
	density.MulVec(terms, &coefficients)
	return density.RawVector().Data
}

// A shape is a law of δ, as a piecewise polynomial density.
type shape struct {
	*mesh
	density [][]float64
	beyond  []float64 // the mass beyond each edge
}

// shape returns the law whose averages have the given weights at the states.
func (m *mesh) shape(law []float64) shape {
	panels := (len(law) - 1) / m.degree
	s := shape{m, make([][]float64, panels), make([]float64, panels+1)}
	for k := panels - 1; k >= 0; k-- {
		s.density[k] = m.densityOn(k, law)
		s.beyond[k] = s.beyond[k+1] + m.panel(k).width()*floats.Dot(m.weights, s.density[k])
	}
	return s
}

func (s shape) densityAt(delta float64) float64 {
	k, t := s.locate(delta, len(s.density))
	return floats.Dot(s.at(t), s.density[k])
}

// tailAt returns P(δ > delta).
func (s shape) tailAt(delta float64) float64 {
	k, t := s.locate(delta, len(s.density))
	tail := s.beyond[k+1]
	for j, node := range gauss.node {
		tail += (1 - t) * s.panel(k).width() * gauss.weight[j] * floats.Dot(s.at(t+(1-t)*node), s.density[k])
	}
	return tail / s.beyond[0]
}
