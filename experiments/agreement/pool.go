package agreement

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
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
	// The scatter of manyCells cells of equal weight, times scatterFactor, is a safe bound on their variance.
	manyCells, scatterFactor = 50, 3
	// leastShare of the other bound always remains, since cells whose z are all cut at reach have no scatter.
	leastShare = 0.05
)

// normalThreshold is Threshold for m pools, whose sums of bounded terms have no heavier tails than a normal law.
func normalThreshold(m int) float64 {
	return max(Clear, -distuv.UnitNormal.Quantile(falseAlarm/2/float64(max(m, 1))))
}

// score returns the weighted sum of a series' z, the sum of the weights, and a bound on the first's variance.
// Each number is weighted by the z that the sought fault would give it, and the whole by its signal over its noise.
// The numbers are correlated, so the bound is the greatest variance that their sum can have.
func (s series) score() (sum, weight, variance float64) {
	var square float64
	for _, n := range s.numbers {
		w := min(sought*math.Abs(n.Exact)/n.Stderr, reach)
		sum += w * math.Copysign(1, n.Exact) * min(max(n.Z(), -reach), reach)
		weight, square = weight+w, square+w*w
	}
	if variance = weight * weight; s.disjoint {
		variance = square
	}
	if variance == 0 {
		return 0, 0, 0
	}
	share := square / variance
	return share * sum, share * weight, share * share * variance
}

// pooled tests whether the estimates of many cells, which are independent, are all larger or all smaller than
// their exact values.
func pooled(pool []series) Disagreement {
	cells, sums, weights := make([]identity, len(pool)), make([]float64, len(pool)), make([]float64, len(pool))
	var variance float64
	for i, s := range pool {
		var bound float64
		sums[i], weights[i], bound = s.score()
		cells[i], variance = s.id, variance+bound
	}
	sum, weight := floats.Sum(sums), floats.Sum(weights)
	if weight*weight > manyCells*floats.Dot(weights, weights) {
		floats.AddScaled(sums, -sum/weight, weights)
		variance = min(variance, max(scatterFactor*floats.Dot(sums, sums), variance*leastShare))
	}
	worst := slices.MaxFunc(pool, func(a, b series) int { return byGap(a.worst, b.worst) })
	d := Disagreement{Cell: worst.cell, Number: worst.worst, Pooled: len(pool), cells: cells, family: worst.family}
	if excess := math.Abs(sum) - bias*weight; excess > 0 {
		d.Z = math.Copysign(excess, sum) / math.Sqrt(variance)
	}
	return d
}
