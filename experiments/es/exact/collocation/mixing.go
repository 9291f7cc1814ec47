package collocation

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/model"
)

// mixing returns the factor by which the distance to π falls in a generation, in the long run: the
// edge of the continuous spectrum, or an eigenvalue beyond it.
func (s *stationary) mixing() model.Quantity {
	const name = "mixing"
	if !s.regime.Corrected {
		return model.Missing(name, "not geometric: steps away from the constraint have a polynomial tail")
	}
	edge := s.edge.quantity(name)
	if len(s.solutions) < 2 || !model.Exists(edge.Value) {
		return model.Missing(name, outOfReach)
	}
	coarse, fine := s.solutions[0].widest().spectrum(s.tilt), s.solutions[1].widest().spectrum(s.tilt)
	if coarse == nil || fine == nil {
		return model.Missing(name, outOfReach)
	}
	top := slices.MaxFunc(fine, func(a, b complex128) int { return cmp.Compare(cmplx.Abs(a), cmplx.Abs(b)) })
	size, q := cmplx.Abs(top), edge
	if size > edge.Value {
		moved := size - edge.Value
		for _, other := range coarse {
			moved = min(moved, cmplx.Abs(top-other))
		}
		q.Value, q.Error = size, 3*moved+edge.Error
	}
	// A mesh of length L cannot tell an eigenvalue from the edge within m″(α*)/2L².
	if blind := s.curvature / (2 * math.Pow(s.edges[len(s.edges)-1], 2)); math.Abs(size-edge.Value) < 4*blind {
		q.Error = max(q.Error, blind)
	}
	if !(q.Error < useless) {
		return model.Missing(name, outOfReach)
	}
	return q
}

// spectrum returns the eigenvalues of P, with that of π moved to 0. Conjugating P by exp(tilt·δ)
// makes it nearly symmetric, which keeps rounding from scattering them.
func (e *equilibrium) spectrum(tilt float64) []complex128 {
	const largest = 400
	if len(e.pi) > largest {
		return nil
	}
	tilt = min(tilt, 30/e.states[len(e.pi)-1])
	p := e.generator(e.panels())
	scale := make([]float64, len(e.pi))
	for i := range scale {
		p.Set(i, i, p.At(i, i)+1)
		scale[i] = math.Exp(tilt * e.states[i])
	}
	p.Apply(func(i, j int, v float64) float64 { return (v - e.pi[j]) * scale[j] / scale[i] }, p)
	var eigen mat.Eigen
	if !eigen.Factorize(p, mat.EigenNone) {
		return nil
	}
	return eigen.Values(nil)
}
