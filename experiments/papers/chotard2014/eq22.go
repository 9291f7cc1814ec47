package chotard2014

import (
	"math"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var eq22 = &claim.Claim{
	ID: "es.eq22", Source: claim.Printed,
	Title:      "Eq. 22: Archimedean copulas are exchangeable",
	Statement:  "An Archimedean copula does not change when its arguments are swapped. The paper calls this a weak form of isotropy.",
	Formula:    `C_\psi(u, v) = C_\psi(v, u)`,
	Studies:    []string{"es.copula"},
	Hypotheses: "Points inside the unit square and off its diagonal; elsewhere every copula is symmetric.",
	Statistic: "The simulated C(u, v) − C(v, u), against 0. The sampler draws U and then V given U, " +
		"so it does not treat the two alike.",
	Tolerance: "A difference of 0.01 would show.",
	Check:     checkEq22,
}

func checkEq22(cells []study.Cell) claim.Finding {
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		u, v := c.Params.Float("u"), c.Params.Float("v")
		if u == v || min(u, v) == 0 || max(u, v) == 1 {
			continue
		}
		row := c.Row("asymmetry")
		if c.Samples > 0 && math.IsNaN(row.Stderr) { // Few points tell the two apart, which bounds the error.
			row.Stderr = math.Sqrt(estimate.Rare) / float64(c.Samples)
		}
		comparisons = append(comparisons, shir2016.Comparison{
			Label: "C(u, v) − C(v, u) for " + copulaPoint(c), Found: row.Estimate, Stderr: row.Stderr, Samples: c.Samples, Relevant: 0.01,
		})
	}
	f := shir2016.Judge(comparisons)
	copulas := eachCopula(cells)
	f.Tables = TableOf("Each copula's symmetry at one point, and its Kendall's τ.", copulas,
		[]string{"copula", "C(u, v) − C(v, u)", "τ, simulated", "τ, exact"}, func(c study.Cell) []exhibit.Entry {
			asymmetry, tau := c.Row("asymmetry"), c.Row("kendall_tau")
			return []exhibit.Entry{
				exhibit.Text(copulaPoint(c)), exhibit.Estimate(asymmetry.Estimate, asymmetry.Stderr),
				exhibit.Estimate(tau.Estimate, tau.Stderr), exhibit.Number(tau.Exact),
			}
		})
	var shown []study.Cell // one copula of each family, unless there is only one family
	for _, family := range study.GroupBy(copulas, func(c study.Cell) string { return c.Params.Text("family") }) {
		shown = append(shown, family[0])
	}
	if len(shown) == 1 {
		shown = copulas
	}
	f.Figure = figureOf("Points drawn from each copula. Swapping the coordinates mirrors them in the diagonal.",
		shown, func(c study.Cell) exhibit.Panel {
			samples, unit := c.Simulated.Curve("samples"), []float64{0, 1}
			return exhibit.Panel{
				Title: copula.New(c.Params).String(), Square: true,
				X: exhibit.Axis{Label: "U", Limits: unit}, Y: exhibit.Axis{Label: "V", Limits: unit},
				Series: exhibit.Drawn(
					exhibit.Series{Label: "samples", Mark: exhibit.Scatter, X: samples.X, Y: samples.Y},
					exhibit.Series{Label: "diagonal", Mark: exhibit.Dashed, X: unit, Y: unit},
				),
			}
		})
	return f
}
