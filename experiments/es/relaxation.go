package es

import (
	"esrepro/experiments/es/exact/collocation"
	"esrepro/experiments/es/sim/relaxation"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Relaxation is the law of δ_t on its way from one starting distance to π.
var Relaxation = &study.Study{
	Name: "es.relaxation",
	Help: "the law of δₜ from a given start, at a constant step size; samples are independent chains",
	Keys: append([]param.Key{
		step.Key,
		LambdaKey,
		ThetaKey,
		{
			Name: "start", Symbol: "δ₀", Help: "distance to the constraint at generation 0", Type: param.Real{Max: 1000},
			Default: param.Number(0), SeedsAtDefault: true,
		},
		{
			Name: "generations", Symbol: "T", Help: "generations that each chain runs",
			Type: param.Integer{Min: 1, Max: 1e4}, Default: param.Number(100), SeedsAtDefault: true,
		},
	}, strategy.Keys...),
	Resolve:   strategy.Resolve,
	Simulator: relaxation.New,
	Exact:     collocation.Relaxation,
	Quantities: []study.Quantity{
		{Name: "draws_per_child", Symbol: "draws per child at T", Help: "E[1/H(L_δ)] at the last generation", Main: true},
		{Name: "stationary_draws", Symbol: "draws per child under π", Help: "E[1/H(L_δ)] under π; exact only"},
		{Name: "mixing", Symbol: "mixing factor", Help: "as in es.chain; exact only"},
		tailExponent, tailSteepening,
		{
			Name: "gap_slowing", Symbol: "slowing of the gap",
			Help: "time of the gap's last tenfold fall, over that three decades before; exact only",
		},
		{
			Name: "distance_to_pi", Symbol: "distance to π",
			Help: "greatest difference between tail and stationary_tail; exact only",
		},
	},
	Curves: []study.Curve{
		{Name: "draws", Help: "E[1/H(L_δ)] at each generation", XLabel: "generation t", YLabel: "draws per child"},
		{
			Name: "gap", Help: "distance of `draws` from its value under π; exact only", XLabel: "generation t",
			YLabel: "gap to π in draws per child", LogY: true,
		},
		{Name: "tail", Help: "P(δ > d) at the last generation", XLabel: "d", YLabel: "P(δ > d) at T", LogX: true, LogY: true},
		{Name: "stationary_tail", Help: "π(δ > d); exact only", XLabel: "d", YLabel: "π(δ > d)", LogX: true, LogY: true},
	},
	Figure: exhibit.View{Curve: []string{"draws"}},
}
