package shir2016

import (
	"math"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/study"
)

var isotropic = &claim.Claim{
	ID: "hessian.isotropic", Source: claim.Reconstructed,
	Title: "The closed form for an isotropic Hessian",
	Statement: "For H = h₀I, the approximation gives C as an explicit multiple of H⁻¹, which is within 2% from λ = 100 on. " +
		"Our copy lacks the factor: we derived it from the surviving text, and the threshold is ours.",
	Formula:    `C \approx \frac{\Gamma(1 + 2/n)\,a^*}{n}\,H^{-1},\quad a^* = F^{-1}(1/\lambda)`,
	Studies:    []string{hessian.Winners.Name, hessian.Approximation.Name},
	Hypotheses: "H = h₀I with n ≥ 2, one winner, the parent at the optimum, and λ ≥ 100.",
	Statistic:  "The relative error of the closed form against the simulated variance, or the exact one where a cell is not simulated.",
	Tolerance:  "It must be under 2% by 5 standard errors.",
	Check:      approximating(checkIsotropic, isotropicH, leastDimension(2)),
}

func checkIsotropic(cells []study.Cell) claim.Finding {
	table := exhibit.Table{
		Caption: "The variance of each coordinate. Rows with λ < 100 lie outside the hypotheses.",
		Header:  []string{"Cell", "Simulated", "Exact", "Closed form", "Its error"},
	}
	panel := exhibit.Panel{
		X: exhibit.Axis{Label: "λ", Log: true}, Y: exhibit.Axis{Label: "variance / closed form"},
		Rules: []exhibit.Rule{{Label: "closed form", At: 1}, {Label: "2% error", At: 1 / 1.02}},
	}
	for i, group := range Groups(cells, "lambda") {
		var drawn routes
		for _, c := range group {
			variance, closed := c.Row("variance_1"), closedForm(c)
			drawn.add(c.Params.Float("lambda"), variance, 1/closed)
			table.Rows = append(table.Rows, []exhibit.Entry{
				exhibit.Text(Label(c)), simulated(c, "variance_1"), exhibit.Number(variance.Exact),
				exhibit.Number(closed), exhibit.Percent(closed/variance.Exact - 1),
			})
		}
		if i < 8 {
			panel.Series = append(panel.Series, drawn.series(Name(group[0]))...)
		}
	}
	large := Hypothesis{"λ ≥ 100", func(c study.Cell) bool { return c.Params.Float("lambda") >= 100 }}
	f := WithTable(Given(judgeClosedForm, large)(cells), table, 12)
	f.Figure = &exhibit.Figure{
		Caption: "The winners' variance over the closed form. Points are simulated, with ±1 standard error; lines join exact values." + DirectNote(cells),
		Panels:  []exhibit.Panel{panel},
	}
	return f
}

func closedForm(c study.Cell) float64 {
	l := landscape.Of(c.Params)
	n := float64(l.N())
	return math.Gamma(1+2/n) * c.Row("a_star").Exact / (n * l.Eigenvalues[0])
}

func judgeClosedForm(cells []study.Cell) claim.Finding {
	var comparisons []Comparison
	for _, c := range cells {
		comparisons = append(comparisons, within(0.02, closedForm(c), c, 0))
	}
	f := Judge(comparisons)
	f.Evidence += DirectNote(cells)
	return f
}

// within compares with a threshold the relative error of an approximation to a cell's variance k.
func within(threshold, approximation float64, c study.Cell, k int) Comparison {
	v := Observed(c, indexed("variance", k))
	ratio := approximation / v.Found
	return Comparison{
		Label: "the relative error in " + indexed("variance", k) + " for " + Label(c),
		Found: math.Abs(ratio - 1), Stderr: ratio * v.Stderr / v.Found, Samples: v.Samples,
		Relation: Below, Claimed: threshold, Slack: ratio * v.Slack / v.Found,
	}
}
