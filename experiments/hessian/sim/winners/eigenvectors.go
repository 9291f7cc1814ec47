package winners

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/model"
)

// A spectrum is the simulated covariance in the eigenbasis of H, diagonalised.
type spectrum struct {
	variances []float64  // ascending
	vectors   *mat.Dense // as columns
	noise     *mat.Dense // the standard errors of the covariance's entries
}

func (t *tally) spectrum(generations float64) spectrum {
	n := t.N()
	c, noise := mat.NewSymDense(n, nil), mat.NewDense(n, n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			value, stderr := t.eigen.covariance(i, j, generations)
			c.SetSym(i, j, value)
			noise.Set(i, j, stderr)
			noise.Set(j, i, stderr)
		}
	}
	var e mat.EigenSym
	e.Factorize(c, true) // which converges for any finite matrix
	s := spectrum{e.Values(nil), new(mat.Dense), noise}
	e.VectorsTo(s.vectors)
	return s
}

// angle returns the standard error of the angle by which noise turns columns k and l into each
// other: to first order, that of their covariance over the gap between their variances. Column k
// belongs to eigenvector n − 1 − k of H.
func (s spectrum) angle(k, l int) float64 {
	last := len(s.variances) - 1
	return s.noise.At(last-k, last-l) / math.Abs(s.variances[k]-s.variances[l])
}

// First-order perturbation holds while noise turns no pair by more than the first, nor a whole span by
// more than the second, in radians.
const pairAngle, spanAngle = 0.03, 0.15

const tooClose = "the variances lie too close together for so few samples to fix the eigenvectors"

// turn compares the eigenspaces of H and C across each gap in the spectrum of H, by the root sum of
// squared sines of their principal angles. It returns the clearest excess over what noise gives.
func (s spectrum) turn(p *problem) model.Quantity {
	clearest, n := model.Missing("turn", tooClose), p.N()
	for _, space := range p.Spaces[1:] {
		below := space.From // the last so many columns should span the first so many axes
		var noise, most float64
		for k := range n - below {
			for l := n - below; l < n; l++ {
				noise, most = math.Hypot(noise, s.angle(k, l)), max(most, s.angle(k, l))
			}
		}
		excess := max(mat.Norm(s.vectors.Slice(below, n, n-below, n), 2)-noise, 0)
		if most <= pairAngle && noise <= spanAngle && !(excess/most <= clearest.Value/clearest.Error) {
			clearest = model.Quantity{Name: "turn", Value: excess, Error: most}
		}
	}
	return clearest
}

// eigenvectors lists the columns in the user's coordinates, each with the sign of the Hessian's.
func (s spectrum) eigenvectors(p *problem) (all []model.Quantity) {
	n, frame := p.N(), p.Frame()
	var vectors mat.Dense
	vectors.Mul(p.Basis(), s.vectors)
	for i := range n {
		for k := range n {
			q := model.Quantity{Name: fmt.Sprintf("eigenvector_%d_%d", i+1, k+1)}
			q.Value = vectors.At(i, k) * math.Copysign(1, mat.Dot(vectors.ColView(k), frame.ColView(k)))
			var across, whole, most float64
			for l := range n {
				if l != k {
					across = math.Hypot(across, frame.At(i, l)*s.angle(k, l))
					whole, most = math.Hypot(whole, s.angle(k, l)), max(most, s.angle(k, l))
				}
			}
			// An entry near ±1 moves only at second order, and so not as a normal estimate does.
			switch q.Error = across; {
			case most > pairAngle || whole > spanAngle:
				q = model.Missing(q.Name, tooClose)
			case across < 5*whole*whole:
				q.Error, q.Note = model.None, "no standard error: noise moves this entry only at second order"
			}
			all = append(all, q)
		}
	}
	return all
}
