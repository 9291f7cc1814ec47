package es

import (
	"slices"

	exactgeneration "esrepro/experiments/es/exact/generation"
	"esrepro/experiments/es/sim/generation"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Generation is the feasible and the selected step at a fixed distance from the constraint.
var Generation = &study.Study{
	Name: "es.generation",
	Help: "the feasible and the selected step at a fixed δ, by resampling; samples are generations",
	Keys: []param.Key{
		step.Key,
		{Name: LambdaKey.Name, Symbol: LambdaKey.Symbol, Help: LambdaKey.Help, Type: param.Integer{Min: 2, Max: 1000}},
		ThetaKey,
		{Name: "delta", Symbol: "δ", Help: "distance to the constraint, in units of σ", Type: param.Real{Min: 0, Max: 1e30}},
	},
	Simulator: generation.New,
	Exact:     exactgeneration.Exact,
	Quantities: []study.Quantity{{
		Name: "feasible_copula", Symbol: "C_δ(½, ¼)", Main: true,
		Help: "copula of a feasible step's components along ∇g and across it, at (½, ¼)",
	}},
	Curves: slices.Concat(
		stepCurves("feasible", "a feasible step (Eq. 6)"),
		stepCurves("selected", "the selected step (Eq. 7)"),
		stepCurves("finite_feasible", "the sampler of Eq. 8, where Lemma 2 applies"),
		stepCurves("finite_selected", "the sampler of Eq. 9, where Lemma 2 applies"),
	),
	Figure: exhibit.View{Curve: []string{"selected_x"}},
}

// StepViews are the suffixes of the curves that describe one kind of step.
var StepViews = []string{"_x", "_y", "_blocks"}

func stepCurves(name, of string) []study.Curve {
	return []study.Curve{
		{Name: name + StepViews[0], Help: "histogram of x, for " + of, XLabel: "x", YLabel: "density", Disjoint: true},
		{Name: name + StepViews[1], Help: "histogram of y, for " + of, XLabel: "y", YLabel: "density", Disjoint: true},
		{Name: name + StepViews[2], Help: "mass in 6 × 6 blocks that tile the plane, for " + of,
			XLabel: "block", YLabel: "probability", Disjoint: true},
	}
}
