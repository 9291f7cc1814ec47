package agreement

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// sought is the relative fault for which a pool is weighted.
	sought = 0.01
	// reach bounds a number's z and its weight, so that a pool speaks of many cells and no heavy tail of one.
	reach = 4
	// bias is the mean z that skewness and burn-in may give sound cells. Without this allowance,
	// enough cells would always add up to a disagreement.
	bias = 0.25
)

// normalThreshold is Threshold for m pools, whose sums of bounded terms have no heavier tails than a normal law.
func normalThreshold(m int) float64 {
	return max(Clear, -distuv.UnitNormal.Quantile(falseAlarm/2/float64(max(m, 1))))
}

// pooled tests whether the estimates of many cells are all larger, or all smaller, than their exact values.
//
// Each number is weighted by the z that the sought fault would give it. Those of one cell are correlated,
// so their sum gets the greatest variance that it can have. Distinct cells are independent.
func pooled(pool []series) Disagreement {
	var sum, weights, variance float64
	cells := make([]identity, len(pool))
	for i, s := range pool {
		var score, total, square float64
		for _, n := range s.numbers {
			w := min(sought*math.Abs(n.Exact)/n.Stderr, reach)
			score += w * math.Copysign(1, n.Exact) * min(max(n.Z(), -reach), reach)
			total, square = total+w, square+w*w
		}
		bound := total * total // on the variance of score
		if s.disjoint {
			bound = square
		}
		if cells[i] = s.id; bound > 0 {
			share := square / bound // the fault's signal over the noise
			sum, weights, variance = sum+share*score, weights+share*total, variance+share*share*bound
		}
	}
	worst := slices.MaxFunc(pool, func(a, b series) int { return byGap(a.worst, b.worst) })
	d := Disagreement{Cell: worst.cell, Number: worst.worst, Pooled: len(pool), cells: cells}
	if excess := math.Abs(sum) - bias*weights; excess > 0 {
		d.Z = math.Copysign(excess, sum) / math.Sqrt(variance)
	}
	return d
}
