package shir2016

import (
	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/study"
)

var weibull = &claim.Claim{
	ID: "hessian.weibull", Source: claim.Printed,
	Title: "The winning value has a Weibull limit",
	Statement: "As λ grows, ω/a* tends to a Weibull law of shape n/2, where a* = F⁻¹(1/λ); the tail index is κ₃ = 2/n. " +
		"Our copy lacks these equations, so the shape is read from the printed normalising constant.",
	Formula:    `\lim_{\lambda\to\infty} P(\omega \le a^* t) = 1 - \exp(-t^{n/2})`,
	Studies:    []string{hessian.Approximation.Name, hessian.Winners.Name},
	Hypotheses: limitHypotheses,
	Statistic: "The greatest gap between the exact CDF of ω/a* and the Weibull CDF; and the relative error, against 2/n, " +
		"of the tail index −log₂[(Q(ε) − Q(2ε))/(Q(2ε) − Q(4ε))] at ε = 1/λ, where Q = F⁻¹.",
	Tolerance: trendTolerance,
	Check:     approximating(checkWeibull),
}

const limitHypotheses = "One winner, the parent at the optimum, and a Hessian whose cells span three decades of λ."

func checkWeibull(cells []study.Cell) claim.Finding {
	distances := trends(cells, exactly("weibull_distance"))
	indices := trends(cells, func(c study.Cell) (float64, float64) {
		r, shape := c.Row("tail_index"), float64(landscape.Dimension(c.Params))/2
		return r.Exact*shape - 1, r.ExactError * shape
	})
	f := limitFinding("distance from the Weibull law", distances)
	if indices == nil {
		return f
	}
	index := limitFinding("relative error of the tail index", indices)
	if f.Verdict == claim.Supported || index.Verdict == claim.Refuted {
		f.Verdict = index.Verdict
	}
	f.Evidence += " " + index.Evidence
	f.Tables = append(f.Tables, index.Tables...)
	f.Figure = &exhibit.Figure{
		Caption: "The approach to the Weibull limit, in exact values.",
		Panels:  []exhibit.Panel{trendPanel("distance from the Weibull law", distances), trendPanel("relative error of the tail index", indices)},
	}
	return f
}
