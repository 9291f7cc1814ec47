package selection

import (
	"math"
	"slices"

	"esrepro/experiments/num/vector"
)

// selectionNetwork returns comparators that bring the greatest μ of n keys to the front, in descending
// order. It is Batcher's odd-even merge sort, less the comparators that cannot reach the front.
func selectionNetwork(n, mu int) []vector.Comparator {
	var network []vector.Comparator
	for run := 1; run < n; run *= 2 { // merge sorted runs of this length in pairs
		for gap := run; gap >= 1; gap /= 2 {
			for first := gap % run; first+gap < n; first += 2 * gap {
				for i := first; i < min(first+gap, n-gap); i++ {
					if i/(2*run) == (i+gap)/(2*run) {
						network = append(network, vector.Comparator{int32(i), int32(i + gap)})
					}
				}
			}
		}
	}
	matters := make([]bool, n)
	for i := range mu {
		matters[i] = true
	}
	var kept []vector.Comparator
	for _, c := range slices.Backward(network) {
		if matters[c[0]] || matters[c[1]] {
			matters[c[0]], matters[c[1]] = true, true
			kept = append(kept, c)
		}
	}
	slices.Reverse(kept)
	return kept
}

// rows returns the height of a matrix of children, which has a column for each chain. If λ exceeds it, the best
// μ so far stay in the top rows while the others are drawn afresh. Enough are fresh for that to cost little.
func (p *Problem) rows() int {
	fresh := max(3*p.Mu(), 24)
	if p.Lambda <= p.Mu()+fresh {
		return p.Lambda
	}
	rounds := (p.Lambda - p.Mu() + fresh - 1) / fresh
	return p.Mu() + (p.Lambda-p.Mu()+rounds-1)/rounds
}

// widthOf returns the columns of a matrix with about so many places: a power of two, and whole vectors.
func widthOf(chains, rows, places int) int {
	width := 2 * vector.Lanes
	for width < chains && 2*width*rows <= places {
		width *= 2
	}
	return width
}

// setLimits gives the columns the δ of the first chains, and returns their number. Spare columns have no constraint.
func setLimits(limit, delta []float64) int {
	n := copy(limit, delta)
	for i := n; i < len(limit); i++ {
		limit[i] = math.Inf(1)
	}
	return n
}
