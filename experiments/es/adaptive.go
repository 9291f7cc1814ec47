package es

import (
	"esrepro/experiments/es/adaptation"
	exactadaptive "esrepro/experiments/es/exact/adaptive"
	"esrepro/experiments/es/sim/adaptive"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Adaptive is the ES paper's problem with a step size that adapts.
var Adaptive = &study.Study{
	Name: "es.adaptive",
	Help: "an ES with an adapted step size; samples are generations after burn-in",
	Keys: append([]param.Key{adaptation.Key, step.Key, LambdaKey, ThetaKey, {
		Name: "dimension", Symbol: "N", Help: "dimension of the search space; it makes no difference to self-adaptation",
		Type: param.Integer{Min: 2, Max: 1e6}, Default: param.Number(2), SeedsAtDefault: true,
	}, {
		Name: "constrained", Symbol: "constrained", Help: "false removes the constraint",
		Type: param.Flag{}, Default: param.Bool(true), SeedsAtDefault: true,
	}}, strategy.Keys...),
	Resolve:   adaptation.Resolve,
	Simulator: adaptive.New,
	Exact:     exactadaptive.Exact,
	Quantities: []study.Quantity{
		{Name: "log_sigma_rate", Symbol: "Λ", Main: true,
			Help: "(1/t) ln(σₜ/σ₀) of a long run that starts at the constraint; below 0, σ collapses there"},
		{Name: "free_rate", Symbol: "Λ without the constraint", Help: "Λ without the constraint; exact only"},
		{Name: "slow_limit", Symbol: "Λ under slow adaptation",
			Help: "Λ to first order in 1/(2dN) or τ²: that factor times E[M*₁² + M*₂²] − 2 at a constant σ; exact only"},
	},
	Figure: exhibit.View{Quantity: []string{"log_sigma_rate"}},
}
