package es

import (
	"esrepro/experiments/es/sim/replicates"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Replicates follows the error of Monte Carlo averages as a run grows.
var Replicates = &study.Study{
	Name: "es.replicates",
	Help: "the median error of averages along the chain, against the length t of a run; samples are the generations of all runs",
	Keys: append([]param.Key{step.Key, LambdaKey, ThetaKey, {
		Name: "generations", Symbol: "T", Help: "length of a run; t doubles from T/128 to T",
		Type: param.Integer{Min: replicates.Span, Max: 1e7}, Default: param.Number(4096), SeedsAtDefault: true,
	}}, strategy.Keys...),
	Resolve:   strategy.Resolve,
	Simulator: replicates.New,
	Quantities: []study.Quantity{
		{Name: "rate_decay", Symbol: "decay of the rate's error", Help: "a such that the rate's error falls as t^−a; ½ is the central limit theorem's", Main: true},
		{Name: "mean_delta_decay", Symbol: "decay of the error of E δ", Help: "the same for mean_delta"},
		{Name: "rate_growth", Symbol: "growth of the rate", Help: "a such that the median gain per generation grows as t^a, where the rate is infinite"},
	},
	Curves: []study.Curve{
		{Name: "rate_error", Help: "median absolute error of rate", XLabel: "generations t", YLabel: "median error of the rate", LogX: true, LogY: true},
		{Name: "mean_delta_error", Help: "median absolute error of mean_delta", XLabel: "generations t", YLabel: "median error of E δ", LogX: true, LogY: true},
		{Name: "median_rate", Help: "median absolute gain per generation, where the rate is infinite", XLabel: "generations t", YLabel: "median gain per generation", LogX: true, LogY: true},
	},
	Figure: exhibit.View{Curve: []string{"rate_error", "mean_delta_error", "median_rate"}, Series: "steps"},
}
