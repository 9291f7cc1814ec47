package landscape

import "gonum.org/v1/gonum/mat"

// Frame returns the eigenvectors as columns by descending eigenvalue, which is by ascending variance
// of the winners. The last nonzero entry of each is positive, except that the last column makes the
// frame right-handed.
func (l *Landscape) Frame() *mat.Dense {
	const zero = 1e-12 // beyond the rounding of a unit vector's entries
	n := l.N()
	frame := mat.NewDense(n, n, nil)
	for k := range n {
		column := mat.NewVecDense(n, mat.Col(nil, n-1-k, l.Basis()))
		last := n - 1
		for x := column.AtVec(last); -zero < x && x < zero; x = column.AtVec(last) {
			last--
		}
		frame.SetCol(k, column.RawVector().Data)
		if k < n-1 && column.AtVec(last) < 0 || k == n-1 && mat.Det(frame) < 0 {
			column.ScaleVec(-1, column)
			frame.SetCol(k, column.RawVector().Data)
		}
	}
	return frame
}
