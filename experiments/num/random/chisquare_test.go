package random

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestChiSquareFollowsItsCDF(t *testing.T) {
	const n = 50_000
	s := New(NewSeed(1, "chi-square", 0))
	draws := slices.Repeat([]float64{1}, n)
	if s.ChiSquares(draws, 0); slices.Max(draws) != 0 {
		t.Errorf("χ² with no degree of freedom is %v", slices.Max(draws))
	}
	for _, k := range []float64{1, 2, 3, 7, 1000} {
		var deciles [10]float64
		s.ChiSquares(draws, k)
		for _, x := range draws {
			deciles[int(10*distuv.ChiSquared{K: k}.CDF(x))]++
		}
		for i, count := range deciles {
			if math.Abs(count-0.1*n) > 4.5*math.Sqrt(0.09*n) {
				t.Errorf("k = %v: decile %d holds %v of %d draws", k, i+1, count, n)
			}
		}
	}
}
