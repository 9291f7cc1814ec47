package estimate

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Chains returns the additive statistics of independent chains of one length, given the sum of a
// quantity along each: the grand total, and an unbiased estimate of that total's variance.
// Correlation along a chain is thereby accounted for, and other chunks may use other lengths.
func Chains(sums []float64) []float64 {
	n := float64(len(sums))
	mean, variance := stat.MeanVariance(sums, nil)
	return []float64{n * mean, n * variance}
}

// ChainMean returns the mean per generation and its standard error, from added Chains.
func ChainMean(total []float64, generations int64) (mean, stderr float64) {
	n := float64(generations)
	return total[0] / n, math.Sqrt(total[1]) / n
}
