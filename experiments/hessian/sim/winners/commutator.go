package winners

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"

	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/model"
)

// Freedom returns the number of pairs of eigenvectors whose eigenvalues differ.
func Freedom(l *landscape.Landscape) (pairs int) {
	for _, s := range l.Spaces {
		pairs += s.Multiplicity() * (l.N() - s.To)
	}
	return pairs
}

// commutator returns the max norm of HĈ − ĈH in the user's
// coordinates, and T = Σ (Σyᵢyⱼ)²/Σ(yᵢyⱼ)² over the pairs with Δᵢ ≠ Δⱼ. If H and C commute, T is χ²
// on Freedom degrees. Off the optimum, y is taken about its mean.
func (t *tally) commutator(samples int64) (norm float64, chi2 model.Quantity) {
	m, generations := t.eigen, float64(samples)
	k := mat.NewDense(m.N(), m.N(), nil)
	chi2.Name = "commutator_chi2"
	for _, s := range m.Spaces {
		for i := s.From; i < s.To; i++ {
			for j := s.To; j < m.N(); j++ {
				c, stderr := m.covariance(i, j, generations)
				entry := (m.Eigenvalues[i] - m.Eigenvalues[j]) * c
				k.Set(i, j, entry)
				k.Set(j, i, -entry)
				z := c / stderr
				chi2.Value += generations * z * z / (generations - 1 + z*z)
			}
		}
	}
	// A χ² of noncentrality δ has mean df + δ and variance 2df + 4δ.
	freedom := float64(Freedom(m.Landscape))
	chi2.Error = math.Sqrt(2*freedom + 4*max(chi2.Value-freedom, 0))
	return floats.Norm(m.MatrixFromEigen(k).RawMatrix().Data, math.Inf(1)) / (t.gain * t.gain), chi2
}

// score returns the standard normal number that is as likely to be exceeded as T is by a χ².
func score(chi2, freedom float64) model.Quantity {
	below, above := mathext.GammaIncReg(freedom/2, chi2/2), mathext.GammaIncRegComp(freedom/2, chi2/2)
	z := math.Copysign(mathext.NormalQuantile(min(below, above)), below-above)
	if math.IsInf(z, 0) { // so far out, ln P = −z²/2 by the large deviation of a χ²
		z = math.Copysign(math.Sqrt(chi2-freedom-freedom*math.Log(chi2/freedom)), z)
	}
	return model.Quantity{Name: "commutator_score", Value: z, Error: 1}
}
