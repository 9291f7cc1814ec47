// Package landscape turns the keys `hessian` and `parent` into a quadratic basin J(x) = xᵀHx.
package landscape

import (
	"cmp"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Landscape is a positive definite Hessian H = UDUᵀ. Cells share it: callers must change
// neither its fields nor what its methods return. It is safe for concurrent use.
type Landscape struct {
	// Eigenvalues ascend. Those of one eigenspace are exactly equal.
	Eigenvalues []float64
	Spaces      []Space
	// Axes is nil unless H is diagonal. Then eigenvector k is the coordinate axis Axes[k].
	Axes []int
	// Rounding bounds the relative error of the eigenvalues. It is 0 unless they come from a decomposition.
	Rounding float64

	basis, dense func() *mat.Dense
}

// A Space is an eigenspace, spanned by the eigenvectors From ≤ k < To.
type Space struct {
	Eigenvalue float64
	From, To   int
}

// Multiplicity returns the dimension of the eigenspace.
func (s Space) Multiplicity() int { return s.To - s.From }

// N returns the dimension.
func (l *Landscape) N() int { return len(l.Eigenvalues) }

// Isotropic reports whether H is a multiple of I.
func (l *Landscape) Isotropic() bool { return len(l.Spaces) == 1 }

// Condition returns the ratio of the greatest eigenvalue to the least.
func (l *Landscape) Condition() float64 { return l.Eigenvalues[l.N()-1] / l.Eigenvalues[0] }

// Basis returns U, whose column k is eigenvector k. Unless H is diagonal, the first call costs O(n³).
func (l *Landscape) Basis() *mat.Dense { return l.basis() }

// Dense returns H. For a rotated family, the first call costs O(n³).
func (l *Landscape) Dense() *mat.Dense { return l.dense() }

// ToEigen returns Uᵀx, the point x in the eigenbasis. The origin, nil, stays nil.
func (l *Landscape) ToEigen(x []float64) []float64 {
	if x == nil {
		return nil
	}
	y := make([]float64, l.N())
	for i := range y {
		if l.Axes != nil {
			y[i] = x[l.Axes[i]]
		} else {
			floats.AddScaled(y, x[i], l.Basis().RawRowView(i))
		}
	}
	return y
}

// FromEigen returns Uy, the point y of the eigenbasis in the user's coordinates.
func (l *Landscape) FromEigen(y []float64) []float64 {
	x := make([]float64, l.N())
	for i := range x {
		if l.Axes != nil {
			x[l.Axes[i]] = y[i]
		} else {
			x[i] = floats.Dot(l.Basis().RawRowView(i), y)
		}
	}
	return x
}

// MatrixFromEigen returns UCUᵀ, the matrix C of the eigenbasis in the user's coordinates.
func (l *Landscape) MatrixFromEigen(c mat.Matrix) *mat.Dense {
	m := mat.NewDense(l.N(), l.N(), nil)
	if l.Axes == nil {
		m.Product(l.Basis(), mat.DenseCopyOf(c), l.Basis().T())
		return m
	}
	for i, row := range l.Axes {
		for j, column := range l.Axes {
			m.Set(row, column, c.At(i, j))
		}
	}
	return m
}

// Diagonal returns the landscape H = diag(entries), for positive entries.
func Diagonal(entries []float64) *Landscape {
	n := len(entries)
	axes := make([]int, n)
	for i := range axes {
		axes[i] = i
	}
	slices.SortStableFunc(axes, func(i, j int) int { return cmp.Compare(entries[i], entries[j]) })
	// Entries a few ulps apart, such as 0.3 and 0.1 + 0.2, are one eigenvalue.
	l := grouped(slices.Sorted(slices.Values(entries)), func(value float64) float64 { return 4 * epsilon * value })
	l.Axes = axes
	l.basis = sync.OnceValue(func() *mat.Dense {
		u := mat.NewDense(n, n, nil)
		for k, i := range axes {
			u.Set(i, k, 1)
		}
		return u
	})
	return l
}

// epsilon is the spacing of float64 at 1.
const epsilon = 0x1p-52

// grouped returns a landscape that still lacks its basis. Of the ascending values, those within
// the given rounding of one another are replaced by their median.
func grouped(values []float64, rounding func(value float64) float64) *Landscape {
	l := &Landscape{Eigenvalues: values}
	for from, to := 0, 0; from < len(values); from = to {
		for to < len(values) && values[to]-values[from] <= rounding(values[from]) {
			to++
		}
		s := Space{values[(from+to)/2], from, to}
		for k := from; k < to; k++ {
			values[k] = s.Eigenvalue
		}
		l.Spaces = append(l.Spaces, s)
	}
	l.dense = sync.OnceValue(func() *mat.Dense { return l.MatrixFromEigen(mat.NewDiagDense(l.N(), values)) })
	return l
}
