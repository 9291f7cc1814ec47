package collocation

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/es/exact/internal/gauss"
)

// densityMatrix returns the rows that turn the weights of a law at the inner nodes into the Legendre
// coefficients of its density, of degree n − 3. The weights are w_j·(density + γP_n): where a panel is much wider
// than a step, collocation adds a multiple of P_n that no smooth average can see. An atom at δ = 0 is left out.
func (b *basis) densityMatrix() (rows [][]float64) {
	n := b.degree
	terms := mat.NewDense(n-1, n-1, nil)
	for j, t := range b.nodes[1:n] {
		for d := range n - 2 {
			p, _ := gauss.Legendre(d, t)
			terms.Set(j, d, b.weights[j+1]*p)
		}
		p, _ := gauss.Legendre(n, t)
		terms.Set(j, n-2, b.weights[j+1]*p)
	}
	var inverse mat.Dense
	_ = inverse.Inverse(terms) // a fixed, well-conditioned system
	for d := range n - 2 {
		rows = append(rows, inverse.RawRowView(d))
	}
	return rows
}

// densityOn returns the Legendre coefficients of a law's density on a panel, per share of the panel.
func (m *mesh) densityOn(k int, law []float64) (coefficients []float64) {
	for _, row := range m.toDensity() {
		coefficients = append(coefficients, floats.Dot(row, m.on(k, law)[1:m.degree]))
	}
	return coefficients
}

// densityRoughness returns the size of the two highest terms of densityOn.
func (m *mesh) densityRoughness(k int, law []float64) float64 {
	c := m.densityOn(k, law)
	return math.Abs(c[len(c)-1]) + math.Abs(c[len(c)-2])/4
}

// A distribution is a law of δ > 0, as a piecewise polynomial density.
type distribution struct {
	*mesh
	density [][]float64
	beyond  []float64 // the mass beyond each edge
}

// distribution returns the law whose averages have the given weights at the states.
func (m *mesh) distribution(law []float64) distribution {
	panels := (len(law) - 1) / m.degree
	d := distribution{m, make([][]float64, panels), make([]float64, panels+1)}
	for k := panels - 1; k >= 0; k-- {
		d.density[k] = m.densityOn(k, law)
		d.beyond[k] = d.beyond[k+1] + d.density[k][0]
	}
	return d
}

// tailAt returns P(δ > delta).
func (d distribution) tailAt(delta float64) float64 {
	k, t := d.locate(delta, len(d.density))
	tail, x := d.beyond[k+1]+(1-t)*d.density[k][0], 2*t-1
	p, previous := x, 1.0
	for i, c := range d.density[k][1:] { // the integral of P_n from t to 1 is (P_{n−1} − x·P_n)/(2n + 2)
		n := float64(i + 1)
		tail += c * (previous - x*p) / (2*n + 2)
		p, previous = ((2*n+1)*x*p-n*previous)/(n+1), p
	}
	return tail
}
