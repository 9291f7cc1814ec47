package collocation

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/model"
	"esrepro/experiments/num/root"
	"esrepro/experiments/num/vector"
)

const notGeometric = "not geometric: steps away from the constraint have no exponential tail"

// mixing returns the factor by which the distance to π falls in a generation, in the long run: the edge of the
// continuous spectrum, or an eigenvalue beyond it.
func (s *stationary) mixing() model.Quantity {
	if !s.regime.Corrected {
		return model.Missing("", notGeometric)
	}
	q := s.edge.quantity()
	if !s.solved() || !model.Exists(q.Value) {
		return model.Missing("", outOfReach)
	}
	const safety = 10
	coarse, _ := s.spectralRadius(s.solutions[0].widest())
	fine, unresolved := s.spectralRadius(s.solutions[1].widest())
	if fine > q.Value || coarse > q.Value {
		q.Error += s.delta.errEst()
	}
	if q.Value, q.Error = fine, q.Error+safety*math.Abs(fine-coarse)+unresolved; !(q.Error < useless) {
		return model.Missing("", outOfReach)
	}
	return q
}

// spectralRadius returns the mixing factor by one equilibrium, and by how much more it may be.
//
// Far from the constraint, an eigenfunction of ρ grows as exp(αδ), where m(α) = ρ and α is below the minimum of m.
// Continuing it so beyond the last state makes the end of the mesh transparent; any other end would move the
// eigenvalues near the edge. So ρ is a fixed point, which exists if the steepest continuation gives one above m.
func (s *stationary) spectralRadius(e *equilibrium) (radius, unresolved float64) {
	const (
		steepest  = 6    // the greatest α, times a panel's width, whose exponential the mesh resolves
		tolerance = 1e-9 // of ρ
	)
	w := s.walks[1]
	alpha, radius := w.minimum()
	for _, r := range e.rows { // an elitist that waits keeps its distance
		radius = max(radius, r.stay)
	}
	alpha = min(alpha, steepest/s.bulkWidth())
	least := 1 + w.excess(alpha)
	most := e.dominant(alpha, max(least, radius))
	switch {
	case math.IsNaN(most):
		return most, 0
	case most <= max(least, radius):
		return radius, max(0, least-radius)
	}
	found, err := root.Brent(least, min(most, 1), tolerance, func(rho float64) float64 {
		if rho == least {
			return most - least
		}
		growth, _ := root.Brent(0, alpha, tolerance*alpha, func(a float64) float64 { return 1 + w.excess(a) - rho })
		return e.dominant(growth.X, least) - rho
	})
	if err != nil { // the eigenvalue does not fall with α, so the end of the mesh hardly matters to it
		return max(radius, found.X), math.Abs(found.Value)
	}
	return max(radius, found.X), found.Error()
}

// dominant returns the largest modulus of an eigenvalue of P other than that of π, for functions that grow as
// exp(αδ) beyond the last state. It is precise only if above a floor.
func (e *equilibrium) dominant(alpha, floor float64) float64 {
	const greatestExponent = 30
	size, n := len(e.rows), len(e.nodes)
	end := e.states[size-1]
	var growth []float64
	for k := e.sources(); k < e.panels(); k++ {
		for _, d := range e.on(k, e.states) {
			growth = append(growth, math.Expm1(alpha*(d-end)))
		}
	}
	// Conjugating P by exp(αδ) makes it nearly symmetric, which keeps rounding from scattering its eigenvalues.
	scale := make([]float64, size)
	for i := range scale {
		scale[i] = math.Exp(min(alpha, greatestExponent/end) * e.states[i])
	}
	p := e.generator(e.sources())
	for i := range size {
		row, leaving := p.RawRowView(i), e.rows[i].landing[e.sources()*n:]
		mass := floats.Sum(leaving)
		row[i] += 1 - mass
		row[size-1] += mass + floats.Dot(leaving, growth)
		floats.Sub(row[:len(e.pi)], e.pi)
		floats.Mul(row, scale)
		floats.Scale(1/scale[i], row)
	}
	return arnoldi(p, floor)
}

// arnoldi returns the spectral radius of a matrix, from Krylov spaces of growing dimension until it settles, or is
// sure to stay below a floor. It returns NaN if the QR algorithm fails.
func arnoldi(a *mat.Dense, floor float64) (radius float64) {
	const first, tolerance, safety = 12, 1e-9, 10
	n, _ := a.Dims()
	basis, hessenberg := [][]float64{make([]float64, n)}, mat.NewDense(n+1, n, nil)
	for i := range n {
		basis[0][i] = 1 / float64(1+i) // any vector will do that is no polynomial
	}
	floats.Scale(1/floats.Norm(basis[0], 2), basis[0])
	previous := math.Inf(1)
	for m, check := 1, first; ; m++ {
		v := make([]float64, n)
		for i := range v {
			v[i] = vector.Dot(a.RawRowView(i), basis[m-1])
		}
		for range 2 { // Gram–Schmidt needs a second pass to stay orthogonal
			for j, u := range basis {
				h := vector.Dot(u, v)
				floats.AddScaled(v, -h, u)
				hessenberg.Set(j, m-1, hessenberg.At(j, m-1)+h)
			}
		}
		norm := math.Sqrt(vector.Dot(v, v))
		if complete := m == n || !(norm > 0); complete || m == check {
			radius = hessenbergRadius(mat.DenseCopyOf(hessenberg.Slice(0, m, 0, m)))
			if change := math.Abs(radius - previous); complete || change < tolerance || radius+safety*change < floor {
				return radius
			}
			previous, check = radius, m+m/3
		}
		floats.Scale(1/norm, v)
		hessenberg.Set(m, m-1, norm)
		basis = append(basis, v)
	}
}

func hessenbergRadius(h *mat.Dense) (radius float64) {
	n, _ := h.Dims()
	re, im, work := make([]float64, n), make([]float64, n), make([]float64, n)
	if math.IsNaN(mat.Sum(h)) || (gonum.Implementation{}).Dhseqr(
		lapack.EigenvaluesOnly, lapack.SchurNone, n, 0, n-1, h.RawMatrix().Data, n, re, im, nil, 1, work, n) != 0 {
		return math.NaN()
	}
	for i := range n {
		radius = max(radius, cmplx.Abs(complex(re[i], im[i])))
	}
	return radius
}
