package landscape

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/num/random"
)

// decomposed returns the landscape of a symmetric positive definite matrix.
func decomposed(rows [][]float64) *Landscape {
	n, entries := len(rows), slices.Concat(rows...)
	l := graded(rows)
	if l == nil {
		l = iterated(mat.NewSymDense(n, entries))
	}
	l.dense = func() *mat.Dense { return mat.NewDense(n, n, entries) }
	return l
}

// backwardError bounds the change in a matrix of order n, over its norm, that a decomposition's rounding amounts to.
func backwardError(n int) float64 { return 8 * math.Sqrt(float64(n)) * epsilon }

// iterated decomposes a matrix by the symmetric QR iteration.
func iterated(h *mat.SymDense) *Landscape {
	values := factorize(h, false).Values(nil)
	rounding := backwardError(len(values)) * values[len(values)-1]
	l := grouped(values, func(float64) float64 { return rounding })
	l.Rounding = rounding / l.Eigenvalues[0]
	l.basis = sync.OnceValue(func() *mat.Dense {
		var u mat.Dense
		factorize(h, true).VectorsTo(&u)
		canonicalize(&u, l.Spaces)
		return &u
	})
	return l
}

func factorize(h *mat.SymDense, vectors bool) *mat.EigenSym {
	var e mat.EigenSym
	if !e.Factorize(h, vectors) {
		panic("landscape: the symmetric QR iteration failed on a finite matrix")
	}
	return &e
}

// canonicalize fixes what LAPACK leaves to rounding: the basis of each eigenspace, and its signs.
// It projects fixed vectors on the eigenspace and orthonormalizes them. They are random, so
// that no structure of H makes a projection vanish.
func canonicalize(u *mat.Dense, spaces []Space) {
	n, _ := u.Dims()
	stream := random.New(random.NewSeed(0, "canonical basis", 0))
	for _, s := range spaces {
		v := u.Slice(0, n, s.From, s.To).(*mat.Dense)
		var projected, turned mat.Dense
		projected.Mul(v.T(), gaussian(stream, n, s.Multiplicity()))
		turned.Mul(v, orthonormalized(&projected))
		v.Copy(&turned)
	}
}

// gaussian returns a matrix of standard normal draws.
func gaussian(stream *random.Stream, rows, columns int) *mat.Dense {
	entries := make([]float64, rows*columns)
	stream.Normals(entries)
	return mat.NewDense(rows, columns, entries)
}

// orthonormalized returns the Q of the square matrix a = QR in which R has a positive diagonal.
func orthonormalized(a *mat.Dense) *mat.Dense {
	var qr mat.QR
	var q, r mat.Dense
	qr.Factorize(a)
	qr.QTo(&q)
	qr.RTo(&r)
	q.Apply(func(_, j int, x float64) float64 { return x * math.Copysign(1, r.At(j, j)) }, &q)
	return &q
}
