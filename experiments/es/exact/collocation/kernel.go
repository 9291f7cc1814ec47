package collocation

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

// A kernel is the transition kernel of δ, collocated at the states of a mesh.
type kernel struct {
	*mesh
	landings [][]float64
	draws    []float64   // 1/G at each state
	moments  [][]moments // by state and cutoff
}

func newKernel(pl *plane, m *mesh) *kernel {
	k := &kernel{mesh: m}
	for _, delta := range m.states {
		if pl.exhausted() || pl.ctx.Err() != nil {
			return nil
		}
		mv := pl.move(delta)
		k.landings = append(k.landings, m.landing(pl.problem, delta, mv))
		k.draws = append(k.draws, 1/mv.feasible)
		k.moments = append(k.moments, mv.within)
	}
	return k
}

// generator returns Q = P − I on the first panels. A step that would leave them stays put.
// The diagonal is minus the sum of the rest, which stays precise when steps are tiny beside δ.
func (k *kernel) generator(panels int) *mat.Dense {
	size, n := panels*k.degree+1, k.degree+1
	q := mat.NewDense(size, size, nil)
	for i := range size {
		row := q.RawRowView(i)
		for p := range panels {
			floats.Add(k.on(p, row), k.landings[i][p*n:(p+1)*n])
		}
		row[i] = 0
		row[i] = -floats.Sum(row)
	}
	return q
}

// An equilibrium is the stationary law of a kernel on its first panels.
type equilibrium struct {
	*kernel
	pi      []float64 // E_π r = Σ pi[i]·r(δ_i) for smooth r
	pace    []float64 // the largest entry in each row of Q
	factors *mat.Dense
	pivots  []int
}

// pinned is the state whose balance equation gives way to a normalisation.
const pinned = 2

// equilibrium solves πQ = 0, or returns nil if Q has more than one solution.
func (k *kernel) equilibrium(panels int) *equilibrium {
	q := k.generator(panels)
	size, _ := q.Dims()
	e := &equilibrium{k, make([]float64, size), make([]float64, size), q, make([]int, size)}
	for i := range size {
		row := q.RawRowView(i)
		e.pace[i] = floats.Norm(row, math.Inf(1))
		floats.Scale(1/e.pace[i], row)
		row[pinned] = 0
	}
	q.Set(pinned, pinned, 1)
	// Pivoting on the transpose keeps the small flows of far states apart from the large ones.
	e.factors = mat.DenseCopyOf(q.T())
	if !lapack64.Getrf(e.factors.RawMatrix(), e.pivots) {
		return nil
	}
	e.pi[pinned] = 1
	e.solve(blas.NoTrans, e.pi)
	floats.Div(e.pi, e.pace)
	floats.Scale(1/floats.Sum(e.pi), e.pi)
	return e
}

func (e *equilibrium) solve(t blas.Transpose, v []float64) {
	lapack64.Getrs(t, e.factors.RawMatrix(), mat.NewDense(len(v), 1, v).RawMatrix(), e.pivots)
}

// mean returns E_π of a function of the state's index.
func (e *equilibrium) mean(r func(i int) float64) (sum float64) {
	for i, p := range e.pi {
		sum += p * r(i)
	}
	return sum
}

// flaws estimates what each panel adds to the error of E_π r. That error comes from interpolating
// the solution φ of Poisson's equation Qφ = r − E_π r.
func (e *equilibrium) flaws(r func(i int) float64) []float64 {
	mean, phi := e.mean(r), make([]float64, len(e.pi))
	for i := range phi {
		phi[i] = (r(i) - mean) / e.pace[i]
	}
	e.solve(blas.Trans, phi)
	phi[pinned] = 0
	flaws := make([]float64, e.panels())
	for k := range flaws {
		var flow float64
		for j, p := range e.on(k, e.pi) {
			flow += math.Abs(p) * e.on(k, e.pace)[j]
		}
		flaws[k] = flow * e.roughness(e.on(k, phi), e.degree)
	}
	return flaws
}
