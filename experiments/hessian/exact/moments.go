// Package exact computes the Hessian studies' values by quadrature.
package exact

import (
	"context"
	"math"

	"esrepro/experiments/hessian/quadform"
)

// Variances returns the variances cᵢ of the best μ of λ draws about the optimum, along the
// eigenvectors of the given eigenvalues and in their order. λ need not be whole.
func Variances(ctx context.Context, eigenvalues []float64, lambda, mu float64) ([]float64, error) {
	w, err := newWinners(ctx, quadform.New(eigenvalues, nil), lambda, mu)
	if err != nil {
		return nil, err
	}
	return w.variances(), nil
}

// winners is the law of a point drawn evenly from the best μ of λ.
//
// Given the (μ+1)-th least value τ, the best μ are independent draws conditioned on ψ ≤ τ, and
// F(τ) ~ Beta(μ+1, λ−μ). So their law is an average of quadform.Point.Below over logit F(τ).
type winners struct {
	law      *quadform.Law
	mixtures []quadform.Mixture
	weights  []float64
	// centre is a typical tilt s. Moments are taken about r(centre), where they do not cancel.
	centre float64
	terms  []moments
	error  float64 // relative
}

// moments describes one eigenspace. With h = r − r(centre), a coordinate whose parent is p has
// mean p·E r and variance E r + p²·Var h.
type moments struct{ r, h, hh float64 }

func newWinners(ctx context.Context, law *quadform.Law, lambda, mu float64) (*winners, error) {
	w := &winners{law: law, terms: make([]moments, len(law.Terms))}
	if mu == lambda { // no selection
		for k := range w.terms {
			w.terms[k].r = 1
		}
		w.error = 0x1p-50 * law.Shape()
		return w, nil
	}
	threshold := rank{mu + 1, lambda - mu}
	typical := law.Level(threshold.mode())
	w.centre = real(typical.Below().Tilts[0]) / typical.Psi
	a, err := newAverage(ctx, 0.7*threshold.width(), func(x float64, near *node) node {
		n := node{logWeight: threshold.logDensity(x), point: typical}
		if near != nil { // the less a node weighs, the less its place matters
			n.point = law.Seek(threshold.mode()+x, min(1e-16/math.Exp(n.logWeight), 1e-3), near.point)
		}
		n.mixture = n.point.Below()
		n.values = w.secondMoments(n.mixture)
		return n
	})
	if err != nil {
		return nil, err
	}
	w.weights, w.error = a.weights, a.error
	for i, n := range a.nodes {
		w.mixtures = append(w.mixtures, n.mixture)
		for k, t := range law.Terms {
			h, hh := w.shift(w.mixtures[i], t)
			w.terms[k].r += a.weights[i] * n.values[2*k]
			w.terms[k].h += a.weights[i] * h
			w.terms[k].hh += a.weights[i] * hh
		}
	}
	return w, ctx.Err()
}

// secondMoments returns what must settle: for each term, the mean squares about the centre across
// the parent's direction and along it.
func (w *winners) secondMoments(m quadform.Mixture) []float64 {
	values := make([]float64, 0, 2*len(w.law.Terms))
	for _, t := range w.law.Terms {
		r := m.Variance(t)
		_, hh := w.shift(m, t)
		values = append(values, r, r+t.Offset*hh)
	}
	return values
}

// shift returns E h and E h², or zeros for a term in which the parent has no part.
func (w *winners) shift(m quadform.Mixture, t quadform.Term) (h, hh float64) {
	if t.Offset == 0 {
		return 0, 0
	}
	var buffer [128]complex128
	for j, shift := range m.Shifts(buffer[:0], t, w.centre*m.Psi) {
		h += real(m.Weights[j] * shift)
		hh += real(m.Weights[j] * shift * shift)
	}
	return h, hh
}

// shrinkage returns E r for term k, the ratio of the winners' mean to the parent.
func (w *winners) shrinkage(k int) float64 {
	return 1/(1+2*w.law.Terms[k].Eigenvalue*w.centre) + w.terms[k].h
}

// variance returns the variance in term k's eigenspace, averaged over its directions.
func (w *winners) variance(k int) float64 {
	t, m := w.law.Terms[k], w.terms[k]
	return m.r + t.Offset/t.Multiplicity*(m.hh-m.h*m.h)
}

// spread returns the root mean square that the errors in term k's moments are relative to.
func (w *winners) spread(k int) float64 {
	m := w.terms[k]
	return math.Sqrt(m.r + w.law.Terms[k].Offset*math.Abs(m.hh))
}

func (w *winners) variances() []float64 {
	c := make([]float64, len(w.law.Index))
	for i, k := range w.law.Index {
		c[i] = w.variance(k)
	}
	return c
}

// meanOmega returns E ω = Σ Δᵢ E yᵢ².
func (w *winners) meanOmega() (sum float64) {
	for k, t := range w.law.Terms {
		sum += t.Eigenvalue * (t.Multiplicity*w.variance(k) + t.Offset*w.shrinkage(k)*w.shrinkage(k))
	}
	return sum
}
