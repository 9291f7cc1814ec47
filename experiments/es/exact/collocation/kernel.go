package collocation

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/es/exact/internal/transition"
)

// A kernel is the transition kernel of δ, collocated at the states of the first panels of a mesh. The other
// panels only receive steps.
type kernel struct {
	*mesh
	rows []row
}

// A row is the move from one state.
type row struct {
	landing             landing
	within              []transition.Moments
	draws, stay, defect float64
}

// newKernel returns nil if the work runs out.
func (p *problem) newKernel(table *transition.Table, m *mesh, panels int) *kernel {
	k, l := &kernel{mesh: m, rows: make([]row, panels*m.degree+1)}, newLander(m, p.Chain)
	var r *recombiner
	if p.Strategy.Mu() > 1 {
		r = newRecombiner(l, table.Demand)
	}
	size := len(l.gaps)
	landings := make(landing, len(k.rows)*size)
	for i := range k.rows {
		delta := m.states[i]
		move := table.Move(delta)
		k.rows[i] = row{landings[i*size : (i+1)*size], move.Within, move.Draws, move.Stay, move.Defect}
		if l.moveTo(delta); r != nil {
			r.land(k.rows[i].landing, delta, move.Parents)
		} else {
			l.land(k.rows[i].landing, move.Selected)
		}
		if p.stopped() {
			return nil
		}
	}
	return k
}

// sources returns the number of panels that have rows.
func (k *kernel) sources() int { return (len(k.rows) - 1) / k.degree }

// generator returns Q = P − I on the first panels. A step that would leave them stays put.
// The diagonal is minus the sum of the rest, which stays precise when steps are tiny beside δ.
func (k *kernel) generator(panels int) *mat.Dense {
	size, n := panels*k.degree+1, k.degree+1
	q := mat.NewDense(size, size, nil)
	for i := range size {
		row := q.RawRowView(i)
		for p := range panels {
			floats.Add(k.on(p, row), k.rows[i].landing[p*n:(p+1)*n])
		}
		row[i] = 0
		row[i] = -floats.Sum(row)
	}
	return q
}

// An equilibrium is the stationary law of a kernel on its first panels.
type equilibrium struct {
	*kernel
	active  int       // the number of those panels
	pi      []float64 // E_π r = Σ pi[i]·r(δ_i) for smooth r
	scale   []float64 // the rate at which each state is left: half the 1-norm of its row of Q
	factors lu        // of the transposed, scaled Q
}

// pinned is the state whose balance equation gives way to a normalisation.
const pinned = 2

// equilibrium solves πQ = 0, or returns nil if Q has more than one solution. The normalisation takes in only the
// states within the core, lest the large flows there swamp the small ones far out.
func (k *kernel) equilibrium(panels int, core float64) *equilibrium {
	q := k.generator(panels)
	size, _ := q.Dims()
	e := &equilibrium{k, panels, make([]float64, size), make([]float64, size), lu{}}
	for i := range size {
		row := q.RawRowView(i)
		if e.scale[i] = floats.Norm(row, 1) / 2; e.scale[i] == 0 {
			e.scale[i] = 1 // an absorbing state
		}
		floats.Scale(1/e.scale[i], row)
		if row[pinned] = 0; k.states[i] <= core {
			row[pinned] = 1
		}
	}
	// Pivoting on the transpose keeps the small flows of far states apart from the large ones.
	data := q.RawMatrix().Data
	for i := range size {
		for j := range i {
			data[i*size+j], data[j*size+i] = data[j*size+i], data[i*size+j]
		}
	}
	var regular bool
	if e.factors, regular = factorize(data, size); !regular {
		return nil
	}
	e.pi[pinned] = 1
	e.factors.solve(e.pi)
	floats.Div(e.pi, e.scale)
	floats.Scale(1/floats.Sum(e.pi), e.pi)
	return e
}

// mean returns E_π of a function of the state's index.
func (e *equilibrium) mean(r func(i int) float64) (sum float64) {
	for i, p := range e.pi {
		sum += p * r(i)
	}
	return sum
}

// panelErrors estimates what each panel adds to the error of E_π r. That error comes from interpolating
// the solution φ of Poisson's equation Qφ = r − E_π r.
func (e *equilibrium) panelErrors(r func(i int) float64) []float64 {
	mean, phi := e.mean(r), make([]float64, len(e.pi))
	for i := range phi {
		phi[i] = (r(i) - mean) / e.scale[i]
	}
	e.factors.solveTransposed(phi)
	phi[pinned] = 0
	errs := make([]float64, e.active)
	for k := range errs {
		var flow float64
		for j, p := range e.on(k, e.pi) {
			flow += math.Abs(p) * e.on(k, e.scale)[j]
		}
		errs[k] = flow * e.roughness(e.on(k, phi))
	}
	return errs
}
