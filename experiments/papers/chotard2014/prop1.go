package chotard2014

import (
	"fmt"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/experiments/es/sim/path"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var prop1 = &claim.Claim{
	ID: "es.prop1", Source: claim.Printed,
	Title: "Proposition 1: the distance is a Markov chain",
	Statement: "With a constant step size, and whatever the law of the steps, δₜ is a homogeneous Markov chain: " +
		"it moves by −g(M*), whose law depends on δₜ alone (Eq. 13).",
	Formula:    `\delta_{t+1} = \delta_t - g(M_t^\star)`,
	Studies:    []string{"es.path"},
	Hypotheses: "Every cell. The algorithm runs on positions in ℝⁿ, evaluates f and g on them, and never uses δ.",
	Statistic: "The residual of Eq. 13. And in each generation a rival δₜ₊₁ is drawn from δₜ alone: the sign of the difference " +
		"must average 0, also when weighted by the last move, the time and the position, as must that of the moves' lengths.",
	Tolerance: "A relative residual of 1e-12, and a mean sign of 0.03.",
	Check:     checkProp1,
}

func checkProp1(all []study.Cell) claim.Finding {
	cells := chainCells(all, func(c chainCell) bool { return c.Samples > 0 })
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		name := fmt.Sprintf("%v, n = %d", c, c.Params.Int("dimension"))
		comparisons = append(comparisons, shir2016.Comparison{
			Label: "the residual of Eq. 13 for " + name, Found: c.Row("residual").Estimate, Slack: 1e-12,
		})
		for _, contrast := range path.Contrasts {
			row := c.Row(contrast)
			comparisons = append(comparisons, shir2016.Comparison{
				Label: fmt.Sprintf("the contrast in %s for %s", es.Path.Quantity(contrast).Symbol, name),
				Found: row.Estimate, Stderr: row.Stderr, Samples: c.Samples, Relevant: 0.03,
			})
		}
	}
	f := shir2016.Judge(comparisons)
	header := []string{"n", "residual"}
	for _, contrast := range path.Contrasts {
		header = append(header, es.Path.Quantity(contrast).Symbol)
	}
	f.Tables = cellTable("The residual of Eq. 13, and each contrast with the rival in standard errors.", cells, header,
		func(c chainCell) []exhibit.Entry {
			entries := []exhibit.Entry{exhibit.Number(c.Params.Float("dimension")), exhibit.Digits(c.Row("residual").Estimate, 1)}
			for _, contrast := range path.Contrasts {
				row := c.Row(contrast)
				entries = append(entries, exhibit.Entry{Text: fmt.Sprintf("%.1f", row.Estimate/row.Stderr), Numeric: true})
			}
			return entries
		})
	if len(cells) > 0 {
		f.Figure = prop1Figure(cells[0])
	}
	return f
}
