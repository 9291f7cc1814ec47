package collocation

import (
	"math"
	"math/bits"

	"esrepro/experiments/es/exact/internal/gauss"
	"esrepro/experiments/es/exact/internal/transition"
	"esrepro/experiments/num/vector"
)

// A recombiner finds the landing of the mean of μ parents. It works on sixteen thresholds at once, so that its
// landings have a gauss.Samples at each node.
type recombiner struct {
	*lander
	demand    transition.Demand
	distances []float64 // of the nodes of a landing
	blends    map[float64]*blend

	byNode         [][]float64 // the landing of each column, transposed
	column         landing
	one, mean, out []gauss.Samples
	levers, sizes  []float64
}

// A blend holds, for each pair of nodes, the landing of the point (1 − share)·first + share·second.
type blend struct {
	panels  [][]int32   // the index of the first node of the panel that holds it
	weights [][]float64 // and the weights at that panel's nodes
}

func newRecombiner(l *lander, d transition.Demand) *recombiner {
	size := len(l.gaps)
	r := &recombiner{
		lander: l, demand: d, blends: map[float64]*blend{},
		byNode: make([][]float64, size), column: make(landing, size),
		one: make([]gauss.Samples, size), mean: make([]gauss.Samples, size), out: make([]gauss.Samples, size),
		levers: make([]float64, size), sizes: make([]float64, size),
	}
	for k := range l.panels() {
		r.distances = append(r.distances, l.on(k, l.states)...)
	}
	return r
}

// land sets dst to the landing of the parents' mean, from the lander's state δ.
func (r *recombiner) land(dst landing, delta float64, parents *transition.Parents) {
	for i, d := range r.distances {
		r.byNode[i], r.levers[i] = r.byNode[i][:0], r.demand.Lever(math.Abs(d-delta)/r.chain.UnitG)
	}
	for _, column := range parents.Columns {
		r.lander.land(r.column, column)
		for i, w := range r.column {
			r.byNode[i] = append(r.byNode[i], w)
		}
	}
	clear(dst)
	mu := uint(r.chain.Strategy.Mu())
	for t := range parents.Thresholds {
		thresholds := &parents.Thresholds[t]
		for i := range r.one {
			r.one[i] = thresholds.Mean(r.byNode[i])
		}
		r.chain.Work += len(r.one) * len(parents.Columns)
		negligible := r.demand.Negligible / r.demand.Beyond(delta)
		copy(r.mean, r.one)
		for bit := bits.Len(mu) - 2; bit >= 0; bit-- { // r.mean is that of μ >> (bit + 1) parents
			r.convolve(r.mean, 0.5, &thresholds.Probability, negligible)
			if mu>>bit&1 == 1 {
				r.convolve(r.one, 1/float64(mu>>bit), &thresholds.Probability, negligible)
			}
		}
		for i := range dst {
			dst[i] += gauss.Dot(&thresholds.Probability, &r.mean[i])
		}
	}
}

// convolve replaces r.mean by the landing of its blend with an independent other. It leaves out the pairs of
// nodes, at either end of a row, that cannot move an average by more than what is negligible.
func (r *recombiner) convolve(other []gauss.Samples, share float64, probability *gauss.Samples, negligible float64) {
	size := func(s *gauss.Samples, i int) (sum float64) {
		for k, p := range probability {
			sum += p * math.Abs(s[k])
		}
		return sum * r.levers[i]
	}
	for j := range other {
		r.sizes[j] = size(&other[j], j)
	}
	clear(r.out)
	b, n, total, symmetric := r.blend(share), len(r.nodes), gauss.Sum(probability), &other[0] == &r.mean[0]
	for i := range r.mean {
		least, lo, hi := negligible*total/size(&r.mean[i], i), 0, len(other)
		add := func(factor *gauss.Samples, lo, hi int) {
			vector.ScatterProducts(r.out, b.panels[i][lo:hi], b.weights[i][n*lo:], n, factor, other[lo:])
			r.chain.Work += transition.BlockWork + n*(hi-lo)
		}
		factor := r.mean[i]
		if symmetric { // each pair stands for its mirror image too
			add(&factor, i, i+1)
			vector.Scale(factor[:], 2, factor[:])
			hi = i
		}
		for lo < hi && !(r.sizes[lo] > least) {
			lo++
		}
		for lo < hi && !(r.sizes[hi-1] > least) {
			hi--
		}
		add(&factor, lo, hi)
	}
	r.mean, r.out = r.out, r.mean
}

func (r *recombiner) blend(share float64) *blend {
	if b := r.blends[share]; b != nil {
		return b
	}
	n, size := len(r.nodes), len(r.distances)
	b, gaps := new(blend), make([]float64, n)
	for _, first := range r.distances {
		panels, weights := make([]int32, size), make([]float64, size*n)
		for j, second := range r.distances {
			shift := share * (second - first)
			k, _ := r.locate(first+shift, r.panels())
			for i, node := range r.on(k, r.states) {
				gaps[i] = (first - node + shift) / r.panel(k).Width()
			}
			panels[j] = int32(k * n)
			r.fromGaps(weights[j*n:], gaps)
		}
		b.panels, b.weights = append(b.panels, panels), append(b.weights, weights)
	}
	r.chain.Work += size * size * n * 5
	r.blends[share] = b
	return b
}
