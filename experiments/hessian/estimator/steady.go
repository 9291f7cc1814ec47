package estimator

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// falseRefusal is the chance that one family of tests refuses a sound log.
const falseRefusal = 1e-4

// checkSteady refuses a log whose spread, centre or shape changes from batch to batch. The tests are
// on ranks, so they hold for any law of the winners. T makes the covariance of the whole log I.
func (bs *batches) checkSteady(t *mat.Dense) error {
	const advice = "as in an adaptive or a sorted run. The winners alone give H only where the sampling is fixed " +
		"and centred on the optimum: name the column of objective values with value, or keep a steady part with last"
	n, mean := len(bs.origin), bs.total().mean()
	var spread []float64
	centres, shapes := make([][]float64, n), make([][]float64, n*(n+1)/2)
	for _, b := range bs.list {
		if b.count < bs.size {
			continue
		}
		moments := congruent(b.about(mean), t.T())
		spread = append(spread, mat.Trace(moments))
		for i, x := range transformed(t, b.mean(), mean) {
			centres[i] = append(centres[i], x)
			for j := range i + 1 {
				shapes[i*(i+1)/2+j] = append(shapes[i*(i+1)/2+j], moments.At(i, j))
			}
		}
	}
	half := len(spread) / 2
	switch changes := unsteady(spread); {
	case changes && stat.Mean(spread[half:], nil) < stat.Mean(spread[:half], nil)/2:
		return refuse(Unsteady, "the log shrinks, %s", advice)
	case unsteady(centres...):
		return refuse(Unsteady, "the centre of the log drifts, %s", advice)
	case changes || unsteady(shapes...):
		return refuse(Unsteady, "the spread of the log shrinks, grows or turns, %s", advice)
	}
	return nil
}

// unsteady reports whether any of some series has a trend (Spearman), differs between its eighths
// (Kruskal and Wallis) or resembles its own last term, by Bonferroni's bound.
func unsteady(series ...[]float64) bool {
	const parts, tests = 8, 3
	level := falseRefusal / tests / float64(len(series))
	for _, xs := range series {
		ranks, m := standardRanks(xs), len(xs)
		var trend, serial, between float64
		for i, r := range ranks {
			trend += r * standardRank(i, m)
			if i > 0 {
				serial += r * ranks[i-1]
			}
		}
		for k := range parts {
			part := ranks[k*m/parts : (k+1)*m/parts]
			between += floats.Sum(part) * floats.Sum(part) / float64(len(part))
		}
		z := max(math.Abs(trend), serial) / math.Sqrt(float64(m))
		if min(2*distuv.UnitNormal.CDF(-z), distuv.ChiSquared{K: parts - 1}.Survival(between)) < level {
			return true
		}
	}
	return false
}

// standardRanks returns the ranks of some numbers, scaled to the mean 0 and the variance 1. Ties share their rank.
func standardRanks(xs []float64) []float64 {
	sorted, order, ranks := append([]float64(nil), xs...), make([]int, len(xs)), make([]float64, len(xs))
	floats.Argsort(sorted, order)
	for from, to := 0, 0; from < len(xs); from = to {
		for to++; to < len(xs) && sorted[to] == sorted[from]; {
			to++
		}
		for _, i := range order[from:to] {
			ranks[i] = (standardRank(from, len(xs)) + standardRank(to-1, len(xs))) / 2
		}
	}
	return ranks
}

func standardRank(i, m int) float64 {
	return (float64(i) + 0.5 - float64(m)/2) * math.Sqrt(12) / float64(m)
}

// checkSymmetric refuses winners that are skewed along a principal axis, as they are where the candidates'
// centre misses the optimum. Their covariance is white in the coordinates Tx.
func checkSymmetric(rows [][]float64, centre []float64, white, t *mat.Dense) error {
	n, eigen := len(centre), factorize(white)
	var axes mat.Dense
	axes.Mul(eigen.RawQ().T(), t)
	for k, variance := range eigen.RawValues() {
		floats.Scale(1/math.Sqrt(variance), axes.RawRowView(k))
	}
	// With the mean estimated, the third moments have the influences u(u² − 3) and u(|u|² − n − 2). A sum of
	// symmetric terms over the root of their squares has tails no heavier than the normal law's.
	sums, squares := make([]float64, 2*n), make([]float64, 2*n)
	for _, row := range rows {
		u := transformed(&axes, row, centre)
		radius := floats.Dot(u, u)
		for k, x := range u {
			for i, term := range [2]float64{x * (x*x - 3), x * (radius - float64(n+2))} {
				sums[2*k+i] += term
				squares[2*k+i] += term * term
			}
		}
	}
	limit := -distuv.UnitNormal.Quantile(falseRefusal / 2 / float64(len(sums)))
	for k, sum := range sums {
		if math.Abs(sum) > limit*math.Sqrt(squares[k]) {
			return refuse(Contradicted,
				"the rows are skewed, so the candidates were not centred on the optimum of a quadratic, "+
					"or a column is no coordinate. Choose the coordinates with columns, or use the values with value")
		}
	}
	return nil
}
