package exact

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/model"
)

// entries lists a matrix with one absolute error, whole or for i ≤ j.
func entries(name string, m mat.Matrix, whole bool, err float64) (all []model.Quantity) {
	n, _ := m.Dims()
	for i := range n {
		for j := range n {
			if whole || i <= j {
				all = append(all, model.Quantity{Name: fmt.Sprintf("%s_%d_%d", name, i+1, j+1), Value: m.At(i, j) + 0, Error: err})
			}
		}
	}
	return all
}

// eigenvectors lists those of H, which by symmetry are those of the winners' covariance at the optimum.
// The eigenvalues are distinct. A rounding error in H turns each by its ratio to the nearest gap.
func (b basin) eigenvectors() []model.Quantity {
	gap := math.Inf(1)
	for k := 1; k < b.N(); k++ {
		gap = min(gap, b.Eigenvalues[k]-b.Eigenvalues[k-1])
	}
	return entries("eigenvector", b.Frame(), true, 0x1p-49*float64(b.N())*(1+b.Eigenvalues[b.N()-1]/gap))
}

// eq30Matrices lists C by Eq. 30, from its variances and their relative error, and its product with H.
func (b basin) eq30Matrices(variances []float64, err float64) []model.Quantity {
	products := make([]float64, b.N())
	for k, c := range variances {
		products[k] = c * b.Eigenvalues[k]
	}
	turned := func(diagonal []float64) mat.Matrix { return b.MatrixFromEigen(mat.NewDiagDense(b.N(), diagonal)) }
	err += b.error + 0x1p-50*float64(b.N())
	return append(entries("eq30", turned(variances), false, err*variances[0]),
		entries("product", turned(products), true, err*mat.Max(mat.NewVecDense(b.N(), products)))...)
}
