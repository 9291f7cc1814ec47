package es

import (
	"esrepro/experiments/es/sim/path"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Path is the whole algorithm, which Proposition 1 reduces to the chain.
var Path = &study.Study{
	Name: "es.path",
	Help: "the whole ES on positions in ℝⁿ, against the chain of Eq. 13; samples are generations, in runs of 128",
	Keys: append([]param.Key{step.Key, LambdaKey, ThetaKey, SigmaKey, {
		Name: "dimension", Symbol: "n", Help: "dimension; a step's coordinates past the second are standard normal",
		Type: param.Integer{Min: 2, Max: 2000}, Default: param.Number(2), SeedsAtDefault: true,
	}, {
		Name: "start", Symbol: "δ₀", Help: "δ at the start of each run for standard normal steps; other laws scale it by their quartiles",
		Type: param.Real{Min: 0, Max: 1e3}, Default: param.Number(5), SeedsAtDefault: true,
	}}, strategy.Keys...),
	Resolve:   strategy.Resolve,
	Simulator: path.New,
	Quantities: []study.Quantity{
		{Name: "residual", Symbol: "residual of Eq. 13", Help: "root mean square of δₜ₊₁ − δₜ + g(M*), relative to the size of the position"},
		{Name: "contrast_level", Symbol: "level", Help: "mean sign of δₜ₊₁ minus a rival drawn from δₜ alone; 0 if their laws are equal"},
		{Name: "contrast_spread", Symbol: "spread", Help: "the same for the length of the move"},
		{Name: "contrast_history", Symbol: "history", Help: "the level after δ fell, against after it rose"},
		{Name: "contrast_time", Symbol: "time", Help: "the level late in a run, against early"},
		{Name: "contrast_position", Symbol: "position", Help: "the level where the parent's last coordinate is positive, against negative"},
	},
	Curves: []study.Curve{
		{Name: "trajectory", Help: "the first parents of one run", XLabel: "x₁ = f", YLabel: "x₂", Mark: exhibit.Path},
		{Name: "delta", Help: "their distances, −g(Xₜ)/σ", XLabel: "generation t", YLabel: "δₜ"},
		{Name: "recursion", Help: "the same by Eq. 13, from the selected steps", XLabel: "generation t", YLabel: "δₜ", Mark: exhibit.Path},
	},
	Figure: exhibit.View{Curve: []string{"trajectory"}},
}
