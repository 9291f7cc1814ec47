package hessian

import (
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian/exact"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Population asks how large λ must be for the winners' covariance to stand in for H⁻¹.
var Population = &study.Study{
	Name: "hessian.population",
	Help: "the least λ at which one winner's covariance about the optimum is near a multiple of H⁻¹; exact values only",
	Keys: []param.Key{
		landscape.HessianKey,
		{
			Name: "tolerance", Symbol: "ε", Help: "the greatest inverse_deviation allowed, as hessian.winners defines it",
			Type: param.Real{Min: 1e-6, Max: 1, OpenMax: true}, Default: param.Number(0.01), SeedsAtDefault: true,
		},
	},
	Exact: exact.Population,
	Quantities: []study.Quantity{
		{Name: "lambda_needed", Symbol: "λ needed", Help: "the least λ that meets the tolerance, up to 1e300"},
		{Name: "log10_lambda", Symbol: "log₁₀ of the λ needed", Help: "the decimal logarithm of the least λ that meets the tolerance"},
		{Name: "log10_lambda_rule", Symbol: "log₁₀ λ by the rule", Help: "its first-order estimate, in closed form"},
	},
	Facts:  facts,
	Figure: exhibit.View{Quantity: []string{"log10_lambda"}},
}
