package collocation

import (
	"math"

	"esrepro/experiments/es/exact/internal/transition"
	"esrepro/experiments/num/root"
	"esrepro/experiments/num/vector"
)

// A walk is the random walk that δ follows far from the constraint, as a quadrature rule for g.
type walk struct {
	move     *transition.Move
	mu, unit float64
	spread   float64 // the variance of a move, with long steps cut short

	// The nodes and weights of the selected child or, if there are parents, of one column after another.
	nodes, weights []float64
	ends           []int // of each column
	terms          []float64
}

func (p *problem) newWalk(move *transition.Move, drift float64) *walk {
	const longest = 10 // units
	w := &walk{move: move, mu: float64(p.Strategy.Mu()), unit: p.UnitG}
	move.Selected.Integrate(func(g, weight float64) {
		deviation := min(math.Abs(g-drift), longest*p.UnitG)
		w.spread += weight * deviation * deviation / w.mu
	})
	columns := []transition.Measure{move.Selected}
	if move.Parents != nil {
		columns = move.Parents.Columns
	}
	for _, column := range columns {
		column.Integrate(func(g, weight float64) {
			if weight > 0 {
				w.nodes, w.weights = append(w.nodes, g), append(w.weights, weight)
			}
		})
		w.ends = append(w.ends, len(w.nodes))
	}
	w.terms = make([]float64, len(w.nodes))
	return w
}

// excess returns m(α) − 1 = E exp(−αg) − 1, which keeps its precision at a small α.
func (w *walk) excess(alpha float64) (excess float64) {
	vector.Scale(w.terms, -alpha/w.mu, w.nodes)
	vector.Expm1(w.terms, w.terms)
	if w.move.Parents == nil {
		return min(vector.Dot(w.terms, w.weights), math.MaxFloat64)
	}
	integrals, from := make([]float64, len(w.ends)), 0
	for c, to := range w.ends {
		integrals[c], from = vector.Dot(w.terms[from:to], w.weights[from:to]), to
	}
	for i := range w.move.Parents.Thresholds {
		thresholds := &w.move.Parents.Thresholds[i]
		for k, one := range thresholds.Mean(integrals) {
			if p := thresholds.Probability[k]; p > 0 {
				excess += p * math.Expm1(w.mu*math.Log1p(max(one, -1)))
			}
		}
	}
	if math.IsNaN(excess) { // from an overflow
		return math.MaxFloat64
	}
	return excess
}

// decay returns, just from below, the κ > 0 with m(κ) = 1. It is 0 if the drift is lost in rounding.
func (w *walk) decay() float64 {
	const least, most, halvings = 1e-18, 1e3, 12 // in the reciprocal unit; which gives κ to 1%
	lo, hi := least/w.unit, most/w.unit
	if !(w.excess(lo) < 0) {
		return 0
	}
	for range halvings {
		if middle := math.Sqrt(lo * hi); w.excess(middle) < 0 {
			lo = middle
		} else {
			hi = middle
		}
	}
	return lo
}

// minimum returns where m is least, and its value there.
func (w *walk) minimum() (alpha, least float64) {
	const tolerance, slack = 1e-7, 1.1 // relative to the decay, which is rough
	decay := w.decay()
	found, err := root.Minimize(0, slack*decay, tolerance*decay, w.excess)
	if err != nil {
		return 0, math.NaN()
	}
	return found.X, max(0, 1+found.Value)
}
