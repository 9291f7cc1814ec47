package landscape

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A matrix in mixed units is H = DAD, for a diagonal D and a well-conditioned A of unit diagonal. Its
// entries fix even its least eigenvalue to about εκ(A), where the QR iteration loses εκ(H). Jacobi's
// method keeps that accuracy (Demmel and Veselić 1992), at several times the cost.

// worthJacobi is the gain in accuracy, κ(H)/κ(A), from which Jacobi's method is used.
const worthJacobi = 1e3

// unitDiagonal returns A, which has the entries Hᵢⱼ/√(HᵢᵢHⱼⱼ).
func unitDiagonal(h [][]float64) *mat.SymDense {
	a := mat.NewSymDense(len(h), nil)
	for i, row := range h {
		for j, x := range row[:i+1] {
			a.SetSym(j, i, x/math.Sqrt(h[i][i]*h[j][j]))
		}
	}
	return a
}

// graded returns the landscape of a matrix in mixed units, or nil if its units are much the same.
func graded(h [][]float64) *Landscape {
	diagonal, _ := diagonalOf(h)
	var a, plain mat.Cholesky
	n := len(h)
	if !a.Factorize(unitDiagonal(h)) || plain.Factorize(mat.NewSymDense(n, slices.Concat(h...))) &&
		plain.Cond() < min(worthJacobi*a.Cond(), maxDenseCondition) {
		return nil
	}
	// With A = RᵀR, H is GGᵀ for G = DRᵀ. Rotating the rows of G until they are orthogonal gives
	// UᵀG, whose rows have the squared lengths Δₖ.
	rows, vectors := make([][]float64, n), mat.NewDense(n, n, nil)
	for i := range rows {
		rows[i] = mat.Col(nil, i, a.RawU())
		floats.Scale(math.Sqrt(diagonal[i]), rows[i])
		vectors.Set(i, i, 1)
	}
	orthogonalize(rows, vectors)
	values, order, u := make([]float64, n), make([]int, n), mat.NewDense(n, n, nil)
	for k, row := range rows {
		values[k] = floats.Dot(row, row)
	}
	floats.Argsort(values, order)
	for k, i := range order {
		u.SetCol(k, vectors.RawRowView(i))
	}
	rounding := backwardError(n) * a.Cond()
	l := grouped(values, func(value float64) float64 { return rounding * value })
	l.Rounding = rounding
	canonicalize(u, l.Spaces)
	l.basis = func() *mat.Dense { return u }
	return l
}

// orthogonalize rotates pairs of rows until all are orthogonal, and those of a second matrix alike:
// the one-sided Jacobi method.
func orthogonalize(rows [][]float64, along *mat.Dense) {
	const maxSweeps = 60 // it converges quadratically, and takes about ten
	n := len(rows)
	vector := func(x []float64) blas64.Vector { return blas64.Vector{N: n, Inc: 1, Data: x} }
	for sweep, settled := 0, false; !settled && sweep < maxSweeps; sweep++ {
		settled = true
		for i, x := range rows {
			for j, y := range rows[:i] {
				xx, yy, xy := floats.Dot(x, x), floats.Dot(y, y), floats.Dot(x, y)
				if math.Abs(xy) > math.Sqrt(float64(n))*epsilon*math.Sqrt(xx*yy) {
					settled = false
					sin, cos := math.Sincos(math.Atan(2*xy/(xx-yy)) / 2)
					blas64.Rot(vector(x), vector(y), cos, sin)
					blas64.Rot(vector(along.RawRowView(i)), vector(along.RawRowView(j)), cos, sin)
				}
			}
		}
	}
}
