package es

import (
	exactdensity "esrepro/experiments/es/exact/density"
	"esrepro/experiments/es/sim/density"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Density is the density of a random step, before any constraint or selection.
var Density = &study.Study{
	Name:      "es.density",
	Help:      "a step law's density h(x, y) along three strips of x; samples are steps",
	Keys:      []param.Key{step.Key},
	Simulator: density.New,
	Exact:     exactdensity.Exact,
	Quantities: []study.Quantity{
		{Name: "mass", Symbol: "mass of the strips", Help: "probability of all the bins together", Main: true},
	},
	Curves: []study.Curve{{
		Name: "strip_k", Help: "h averaged over bins of y, in the strip of x left of, around or right of its centre",
		XLabel: "y", YLabel: "h(x, y)", Disjoint: true,
	}},
	Figure: exhibit.View{Curve: []string{"strip_k"}},
}
