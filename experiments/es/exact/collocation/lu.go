package collocation

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// An lu is the factorisation PA = LU. Unlike gonum's it skips the zeros of a kernel's band, and starts no goroutine.
type lu struct {
	rows   [][]float64 // L below the diagonal, and U from it
	pivots []int
}

// factorize overwrites an n × n matrix, stored by rows, and reports whether it is regular.
func factorize(a []float64, n int) (f lu, regular bool) {
	f = lu{make([][]float64, n), make([]int, n)}
	for i := range n {
		f.rows[i] = a[i*n : (i+1)*n]
	}
	for j := range n {
		pivot, largest := j, 0.0
		for i := j; i < n; i++ {
			if size := math.Abs(f.rows[i][j]); size > largest {
				pivot, largest = i, size
			}
		}
		if largest == 0 {
			return f, false
		}
		f.pivots[j], f.rows[j], f.rows[pivot] = pivot, f.rows[pivot], f.rows[j]
		for _, row := range f.rows[j+1:] {
			if row[j] != 0 {
				row[j] /= f.rows[j][j]
				floats.AddScaled(row[j+1:], -row[j], f.rows[j][j+1:])
			}
		}
	}
	return f, true
}

// solve replaces b by the x with Ax = b.
func (f lu) solve(b []float64) {
	for i, pivot := range f.pivots {
		b[i], b[pivot] = b[pivot], b[i]
		b[i] -= floats.Dot(f.rows[i][:i], b[:i])
	}
	for i := len(b) - 1; i >= 0; i-- {
		b[i] = (b[i] - floats.Dot(f.rows[i][i+1:], b[i+1:])) / f.rows[i][i]
	}
}

// solveTransposed replaces b by the x with Aᵀx = b.
func (f lu) solveTransposed(b []float64) {
	for i, row := range f.rows {
		b[i] /= row[i]
		floats.AddScaled(b[i+1:], -b[i], row[i+1:])
	}
	for i := len(b) - 1; i >= 0; i-- {
		floats.AddScaled(b[:i], -b[i], f.rows[i][:i])
		b[i], b[f.pivots[i]] = b[f.pivots[i]], b[i]
	}
}
