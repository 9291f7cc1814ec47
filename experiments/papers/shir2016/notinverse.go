package shir2016

import (
	"math"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

var notInverse = &claim.Claim{
	ID: "hessian.not-inverse", Source: claim.Printed,
	Title: "C is not the inverse of H",
	Statement: "At finite λ, the winners' covariance is not a multiple of H⁻¹, unless H is isotropic. " +
		"A multiple would make Δᵢcᵢ the same along every eigenvector.",
	Studies: []string{hessian.Winners.Name},
	Hypotheses: "One winner, the parent at the optimum, and H not isotropic. Left out are cells with λ so large " +
		"that the difference sinks into the quadrature error.",
	Statistic: "The ratio Δₙcₙ/Δ₁c₁ between the steepest and the flattest direction, which is 1 for a multiple of H⁻¹. " +
		"It is simulated where its exact value lies 10% or 12 standard errors from 1, and exact otherwise.",
	Tolerance: "The ratio must exceed 1 by 5 standard errors, or far beyond the quadrature error. " +
		"A simulated ratio that misses the exact one by 5 standard errors contradicts the claim.",
	Check: Given(checkNotInverse, OneWinner, AtOptimum, Anisotropic),
}

func checkNotInverse(cells []study.Cell) claim.Finding {
	var comparisons []Comparison
	table := exhibit.Table{
		Caption: "Δₙcₙ/Δ₁c₁, which would be 1 for a multiple of H⁻¹, and κ for C = I.",
		Header:  []string{"Cell", "Simulated", "Exact", "κ"},
	}
	for _, c := range cells {
		l := landscape.Of(c.Params)
		flat, steep := c.Row("variance_1"), c.Row(indexed("variance", l.N()-1))
		// Adding relative errors bounds the ratio's, however the two are correlated.
		ratio := func(top, topError, bottom, bottomError float64) (float64, float64) {
			r := l.Condition() * top / bottom
			return r, r * (topError/top + bottomError/bottom)
		}
		estimate, stderr := ratio(steep.Estimate, steep.Stderr, flat.Estimate, flat.Stderr)
		exact, doubt := ratio(steep.Exact, steep.ExactError, flat.Exact, flat.ExactError)
		table.Rows = append(table.Rows, []exhibit.Entry{
			exhibit.Text(Label(c)), exhibit.Estimate(estimate, stderr), exhibit.Number(exact), exhibit.Digits(l.Condition(), 4),
		})
		above := Comparison{Label: "Δₙcₙ/Δ₁c₁ − 1 for " + Label(c), Relation: Above}
		switch gap := math.Abs(exact - 1); {
		case gap <= Beyond(doubt):
			continue
		case c.Samples == 0, gap < 0.1 && !(gap > 12*stderr):
			above.Found, above.Slack = exact-1, Beyond(doubt)
		default:
			above.Found, above.Stderr, above.Samples = estimate-1, stderr, c.Samples
			if model.Exists(exact) {
				comparisons = append(comparisons, Comparison{
					Label: "the simulated Δₙcₙ/Δ₁c₁ less the exact one for " + Label(c),
					Found: estimate - exact, Stderr: stderr, Samples: c.Samples, Relevant: gap,
				})
			}
		}
		comparisons = append(comparisons, above)
	}
	f := Judge(comparisons)
	if comparisons == nil {
		f = unmet(cells[0], "a smaller λ or a greater κ, for the difference to exceed the quadrature error")
	}
	f = WithTable(f, table, 12)
	f.Evidence += DirectNote(cells)
	if cells := Where(cells, Solved.Holds); len(cells) > 0 {
		f.Figure = sharesFigure(cells)
	}
	return f
}

// sharesFigure draws each direction's share of E ω against its eigenvalue.
func sharesFigure(cells []study.Cell) *exhibit.Figure {
	figure := &exhibit.Figure{Caption: "Δᵢcᵢ over its exact mean, against the eigenvalue Δᵢ. A multiple of H⁻¹ would lie on the level line. " +
		"Points are simulated, with ±1 standard error; lines join exact values."}
	for _, group := range exhibit.Spread(Groups(cells, "lambda"), 6) {
		l := landscape.Of(group[0].Params)
		panel := exhibit.Panel{
			Title: Name(group[0]), X: exhibit.Axis{Label: "Δᵢ", Log: l.Condition() > 30}, Y: exhibit.Axis{Label: "nΔᵢcᵢ / tr HC"},
			Rules: []exhibit.Rule{{At: 1}},
		}
		for _, c := range exhibit.Spread(group, 5) {
			var drawn routes
			for _, s := range exhibit.Spread(l.Spaces, 40) {
				drawn.add(s.Eigenvalue, c.Row(indexed("variance", s.From)), float64(l.N())*s.Eigenvalue/c.Row("mean_omega").Exact)
			}
			panel.Series = append(panel.Series, drawn.series("λ = "+exhibit.Number(c.Params.Float("lambda")).Text)...)
		}
		figure.Panels = append(figure.Panels, panel)
	}
	return figure
}

// routes collects the simulated and the exact values of one series.
type routes struct{ x, estimate, stderr, exact []float64 }

func (r *routes) add(x float64, row study.Row, factor float64) {
	r.x, r.exact = append(r.x, x), append(r.exact, factor*row.Exact)
	r.estimate, r.stderr = append(r.estimate, factor*row.Estimate), append(r.stderr, factor*row.Stderr)
}

func (r *routes) series(label string) []exhibit.Series {
	return []exhibit.Series{
		{Label: label, Mark: exhibit.Line, X: r.x, Y: r.exact},
		{Label: label, Mark: exhibit.Points, X: r.x, Y: r.estimate, Error: r.stderr},
	}
}
