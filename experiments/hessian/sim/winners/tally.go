package winners

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/hessian/internal/histogram"
	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// A tally is a view of the Stats of a chunk or of a cell. Its sums are of gain·(y − anchor),
// and of gain²·(ω − anchorValue).
type tally struct {
	*problem
	stats model.Stats
	// gain is a power of two that keeps y⁴ from underflowing: at λ = 1e90, y can be 1e-90.
	gain float64

	omega       meanSums
	spaces      []float64
	extremes    []float64  // Σ of the product of the first and the last eigenspace's squared lengths
	user, eigen matrixSums // each without sums where the cell has no use for it
}

func newTally(p *problem, user, eigen bool) *tally {
	_, octaves := math.Frexp(p.lambda)
	t := &tally{problem: p, stats: model.Stats{}, gain: math.Ldexp(1, octaves/p.N()/64*64)}
	room := func(name string, size int) []float64 {
		t.stats[name] = make([]float64, size)
		return t.stats[name]
	}
	t.omega = room("omega", meanWidth)
	t.spaces = room("eigenspaces", len(p.Spaces)*t.spaceWidth())
	t.extremes = room("extremes", 1)
	if user {
		t.user = matrixSums{p, room("coordinates", p.matrixWidth())}
	}
	if eigen {
		t.eigen = matrixSums{p, room("eigenbasis", p.matrixWidth())}
	}
	return t
}

func (t *tally) spaceWidth() int {
	if t.parent == nil {
		return t.productWidth()
	}
	return t.productWidth() + meanWidth
}

// space returns the sums of an eigenspace: of the squared length there and, off the optimum, of
// the component along the parent. By symmetry, no other component has a mean.
func (t *tally) space(index int) (productSums, meanSums) {
	sums := t.spaces[index*t.spaceWidth():][:t.spaceWidth()]
	return sums[:t.productWidth()], sums[t.productWidth():]
}

// An adder adds batches of winners to a tally.
type adder struct {
	*tally
	bins         histogram.Bins
	counts       []float64
	random       *rand.Rand
	work         columns
	turned, mean columns

	// For matrices at the optimum with μ = 1:
	gram     []float64
	squares  columns
	thinning int // one winner in so many enters the fourth moments
}

// fewestFourths winners give the standard error of a covariance to about 3%.
const fewestFourths = 2000

func newAdder(t *tally, b histogram.Bins, stream *random.Stream, size int, samples int64) *adder {
	a := &adder{tally: t, bins: b, counts: make([]float64, b.Count), random: rand.New(stream), work: newColumns(3, size)}
	t.stats["histogram"] = a.counts
	if t.user.sums != nil && t.Axes == nil {
		a.turned = newColumns(t.N(), size)
	} else {
		a.turned = make(columns, t.N())
	}
	if t.mu > 1 {
		a.mean = newColumns(t.N(), size/t.mu)
	}
	if t.user.sums != nil || t.eigen.sums != nil {
		a.gram, a.squares, a.thinning = make([]float64, t.N()*(t.N()+1)/2), newColumns(t.N(), size), 1
		// In few dimensions they cost little, and the test of commutation wants them all.
		for t.N() > 16 && t.eigen.sums == nil && a.thinning < 8 && samples >= int64(2*a.thinning*fewestFourths) {
			a.thinning *= 2
		}
	}
	return a
}

// add adds a sampler's batch, which it overwrites.
func (a *adder) add(y columns, omega []float64) {
	work := a.work.resize(len(omega))
	a.bins.Add(a.counts, a.pick(work[0], omega))
	centre(omega, a.anchorValue, a.gain*a.gain)
	a.omega.add(average(omega, omega, a.mu))
	for i := range y {
		centre(y[i], a.anchor[i], a.gain)
	}
	a.addSpaces(y, work[0], work[1], work[2])
	if a.eigen.sums != nil {
		a.eigen.add(y, a)
	}
	if a.user.sums != nil {
		a.user.add(a.turn(y), a)
	}
}

// pick returns the value of a random winner of each generation, so that a bin's count is binomial.
func (a *adder) pick(dst, omega []float64) []float64 {
	if a.mu == 1 {
		return omega
	}
	dst = dst[:len(omega)/a.mu]
	for g := range dst {
		dst[g] = omega[g*a.mu+a.random.IntN(a.mu)]
	}
	return dst
}

func centre(x []float64, anchor, gain float64) {
	if anchor != 0 {
		floats.AddConst(-anchor, x)
	}
	if gain != 1 {
		floats.Scale(gain, x)
	}
}

func (a *adder) addSpaces(y columns, squares, work, flattest []float64) {
	var means []float64
	for index, s := range a.Spaces {
		vector.Mul(squares, y[s.From], y[s.From])
		for _, x := range y[s.From+1 : s.To] {
			vector.Mul(work, x, x)
			floats.Add(squares, work)
		}
		product, mean := a.space(index)
		var along []float64
		if a.parent != nil {
			along = average(work, component(work, y[s.From:s.To], a.parent[s.From:s.To]), a.mu)
			mean.add(along)
		}
		means = average(squares, squares, a.mu)
		if product.add(means, along, along); index == 0 {
			copy(flattest, means)
		}
	}
	a.extremes[0] += vector.Dot(means, flattest)
}

// component returns the points' components along a direction, or along the first axis if that is 0.
func component(dst []float64, x columns, direction []float64) []float64 {
	length := floats.Norm(direction, 2)
	if length == 0 {
		return x[0]
	}
	clear(dst)
	for i := range x {
		vector.AddScaled(dst, direction[i]/length, x[i])
	}
	return dst
}

// turn returns a batch in the user's coordinates.
func (a *adder) turn(y columns) columns {
	if a.Axes == nil {
		a.turned.resize(len(y[0])).transform(a.Basis(), y)
	}
	for k, axis := range a.Axes {
		a.turned[axis] = y[k]
	}
	return a.turned
}
