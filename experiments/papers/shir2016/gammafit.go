package shir2016

import (
	"cmp"
	"math"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/study"
)

var gammaFit = &claim.Claim{
	ID: "hessian.gamma-fit", Source: claim.Printed,
	Title: "Eqs 7–9: a gamma law fits ψ",
	Statement: "When the spread of the eigenvalues is moderate, the gamma law with the same mean and variance " +
		"approximates the law of a candidate's objective value.",
	Formula: `f(\psi) \approx \frac{\Upsilon^\eta}{\Gamma(\eta)}\psi^{\eta-1} e^{-\Upsilon\psi},\quad ` +
		`\Upsilon = \frac{\sum_i \Delta_i}{2\sum_i \Delta_i^2},\quad \eta = \frac{(\sum_i \Delta_i)^2}{2\sum_i \Delta_i^2}`,
	Studies: []string{hessian.CDF.Name},
	Hypotheses: "The parent is at the optimum, and the eigenvalues' standard deviation is at most 45% of their mean, " +
		"which is our reading of \"moderate\". Wider spreads are shown, but lie outside the hypotheses.",
	Statistic: "The gap between Eq. 7 and the simulated CDF at each ψ, and its greatest exact value over all ψ. " + exactInTails,
	Tolerance: "The gap must be under 0.03. The paper gives no figure, so the threshold is ours. It is absolute: it says nothing of the tails.",
	Check:     Given(checkGammaFit, AtOptimum, Solved),
}

func checkGammaFit(cells []study.Cell) claim.Finding {
	f := Given(judgeGaps, moderate)(cells)
	for _, experiment := range ByExperiment(cells) {
		f = WithTable(f, gapTable(experiment), 10)
	}
	return f
}

func judgeGaps(cells []study.Cell) claim.Finding {
	const threshold = 0.03
	var comparisons []Comparison
	for _, group := range Groups(cells, "psi") {
		distance := group[0].Row("gamma_distance")
		comparisons = append(comparisons, Comparison{
			Label: "the greatest exact gap for " + Name(group[0]), Found: distance.Exact,
			Relation: Below, Claimed: threshold, Slack: Beyond(distance.ExactError),
		})
		for _, c := range group {
			gap := observedCDF(c)
			gap.Label, gap.Found = "the gap for "+Label(c), math.Abs(gap.Found-c.Row("gamma_cdf").Exact)
			gap.Relation, gap.Claimed = Below, threshold
			comparisons = append(comparisons, gap)
		}
	}
	return Judge(comparisons)
}

// gapTable lists Hessians by the greatest gap between their CDF and its gamma fit.
func gapTable(cells []study.Cell) exhibit.Table {
	table := exhibit.Table{
		Caption: "The greatest gap between the exact CDF and the gamma fit, worst first. The spread is the eigenvalues' standard deviation over their mean.",
		Header:  []string{"Hessian", "Spread", "Hypotheses", "Greatest gap"},
	}
	gap := func(group []study.Cell) float64 { return denoised(group[0].Row("gamma_distance").Exact) }
	groups := Groups(cells, "psi")
	slices.SortStableFunc(groups, func(a, b []study.Cell) int { return cmp.Compare(gap(b), gap(a)) })
	for _, group := range groups {
		hypotheses := "outside"
		if moderate.Holds(group[0]) {
			hypotheses = "met"
		}
		table.Rows = append(table.Rows, []exhibit.Entry{
			exhibit.Text(Name(group[0])), exhibit.Percent(spread(group[0])), exhibit.Text(hypotheses), exhibit.Digits(gap(group), 2),
		})
	}
	return table
}
