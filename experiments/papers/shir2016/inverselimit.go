package shir2016

import (
	"context"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/exact"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

var inverseLimit = &claim.Claim{
	ID: "hessian.inverse-limit", Source: claim.FollowUp,
	Title: "C tends to a multiple of H⁻¹",
	Statement: "As λ grows, the winners' covariance tends to a multiple of H⁻¹, also with the parent off the optimum and for the best μ of λ. " +
		"This is the result of the follow-up by Shir and Yehudayoff (arXiv 1806.03674), not of this paper.",
	Formula:    `\lim_{\lambda\to\infty} \frac{n\,HC}{\mathrm{tr}\,HC} = I`,
	Studies:    []string{hessian.Winners.Name},
	Hypotheses: "Any Hessian, μ and parent whose cells have exact values over three decades of λ.",
	Statistic: "The greatest distance from 1 of an eigenvalue of nHC/tr(HC). At the optimum these are nΔᵢcᵢ/tr(HC); " +
		"elsewhere they take in the covariances between eigenvectors.",
	Tolerance: trendTolerance,
	Check:     Given(checkInverseLimit, Solved),
}

func checkInverseLimit(cells []study.Cell) claim.Finding {
	all := trends(cells, exactly("inverse_deviation"))
	table := exhibit.Table{
		Caption: "The least λ at which the deviation is 1% or less, for one winner at the optimum.",
		Header:  []string{"Hessian", "λ", "log₁₀ λ"},
	}
	const rows = 4
	for _, t := range all {
		if Basic(t.last.Cell) && len(table.Rows) < rows {
			r, _ := exact.Population(context.Background(), t.last.Params.With("tolerance", param.Number(0.01))) // fails only when cancelled
			table.Rows = append(table.Rows, []exhibit.Entry{
				exhibit.Text(t.name), exhibit.Digits(r.Quantity("lambda_needed").Value, 3), exhibit.Digits(r.Quantity("log10_lambda").Value, 3),
			})
		}
	}
	return WithTable(limitFinding("deviation from a multiple of H⁻¹", all), table, rows)
}
