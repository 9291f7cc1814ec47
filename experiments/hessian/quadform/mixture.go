package quadform

import (
	"math"
	"slices"
)

// A Mixture is a conditional law of x, written as a sum of normal laws with complex weights.
//
// Tilting N(p, I) by exp(−sψ) makes the xᵢ independent N(pᵢrᵢ, rᵢ), and the inverse transform
// mixes the tilts. So E xᵢ = pᵢ E rᵢ, and E xᵢxⱼ = pᵢpⱼ E rᵢrⱼ, plus E rᵢ if i = j, where
// E g = Σ Re(weight · g(tilt)).
type Mixture struct {
	Psi            float64
	Tilts, Weights []complex128 // tilts in units of 1/ψ
}

// Given returns the law of x given that the form equals ψ. There E rᵢ = fᵢ/f and E rᵢrⱼ = fᵢⱼ/f,
// where fᵢ and fᵢⱼ are the inverse transforms of rᵢL and rᵢrⱼL. The density must not be 0.
func (p Point) Given() Mixture {
	m := Mixture{Psi: p.Psi, Tilts: p.contour.nodes, Weights: slices.Clone(p.contour.weights)}
	return m.scaled(1 / m.total())
}

// Below returns the law of x given that the form is at most ψ > 0.
func (p Point) Below() Mixture {
	m := Mixture{Psi: p.Psi, Tilts: p.contour.nodes, Weights: make([]complex128, len(p.contour.nodes))}
	for k, w := range p.contour.weights {
		m.Weights[k] = over(w, m.Tilts[k])
	}
	if m.Tilts == nil || p.contour.upper() { // add the residue at s = 0
		m = m.scaled(math.Exp(p.contour.logScale))
		m.Tilts, m.Weights = append([]complex128{0}, m.Tilts...), append([]complex128{1}, m.Weights...)
	}
	return m.scaled(1 / m.total())
}

// Variance returns E r for a term. At the optimum, that is the variance of each of its coordinates.
func (m Mixture) Variance(t Term) float64 {
	b := t.Pole(m.Psi)
	var sum float64
	for k, s := range m.Tilts {
		d, w := complex(b+real(s), imag(s)), m.Weights[k]
		sum += (real(w)*real(d) + imag(w)*imag(d)) / norm(d)
	}
	return b * sum
}

// Shifts appends r(s) − r(centre) at each tilt s, without cancellation. The centre is a real tilt,
// in units of 1/ψ. Moments about it stay accurate however far away the parent is.
func (m Mixture) Shifts(dst []complex128, t Term, centre float64) []complex128 {
	b := t.Pole(m.Psi)
	r := b / (b + centre)
	for _, s := range m.Tilts {
		inverse := complex(b+real(s), -imag(s))
		dst = append(dst, scale(r/norm(inverse), (complex(centre, 0)-s)*inverse))
	}
	return dst
}

func (m Mixture) total() (sum float64) {
	for _, w := range m.Weights {
		sum += real(w)
	}
	return sum
}

// scaled multiplies the weights in place.
func (m Mixture) scaled(a float64) Mixture {
	for k, w := range m.Weights {
		m.Weights[k] = scale(a, w)
	}
	return m
}
