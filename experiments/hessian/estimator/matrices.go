package estimator

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func scaled(factor float64, a mat.Matrix) *mat.Dense {
	var m mat.Dense
	m.Scale(factor, a)
	return &m
}

func difference(a, b mat.Matrix) *mat.Dense {
	var m mat.Dense
	m.Sub(a, b)
	return &m
}

// congruent returns TᵀAT for a symmetric A, symmetric to the last bit.
func congruent(a, t mat.Matrix) *mat.Dense {
	var half, m mat.Dense
	half.Mul(a, t)
	m.Mul(t.T(), &half)
	n, _ := m.Dims()
	for i := range n {
		for j := range i {
			m.Set(i, j, m.At(j, i))
		}
	}
	return &m
}

// symmetric shares the entries of a square matrix, of which the upper triangle counts.
func symmetric(a *mat.Dense) *mat.SymDense {
	return mat.NewSymDense(a.RawMatrix().Rows, a.RawMatrix().Data)
}

func factorize(a *mat.Dense) *mat.EigenSym {
	var e mat.EigenSym
	if !e.Factorize(symmetric(a), true) {
		panic("estimator: the symmetric QR iteration failed on a finite matrix")
	}
	return &e
}

// whitening returns the T = L⁻¹ for which TATᵀ = I, or nil unless A is positive definite beyond rounding.
func whitening(a *mat.SymDense) *mat.Dense {
	const dependent = 1e-14 // the share of a variance that is left when the earlier coordinates are known
	var c mat.Cholesky
	if !c.Factorize(a) {
		return nil
	}
	var l, inverse mat.TriDense
	c.LTo(&l)
	for i := range a.SymmetricDim() {
		if !(l.At(i, i)*l.At(i, i) > dependent*a.At(i, i)) {
			return nil
		}
	}
	_ = inverse.InverseTri(&l) // it reports a great condition number, which mixed units give without harm
	return mat.DenseCopyOf(&inverse)
}

func identity(n int) *mat.Dense {
	return mat.DenseCopyOf(mat.NewDiagDense(n, slices.Repeat([]float64{1}, n)))
}

// transformed returns T(x − centre).
func transformed(t *mat.Dense, x, centre []float64) []float64 {
	d, y := floats.SubTo(make([]float64, len(centre)), x[:len(centre)], centre), make([]float64, len(centre))
	for i := range y {
		y[i] = floats.Dot(t.RawRowView(i), d)
	}
	return y
}
