package es

import (
	"math"

	"esrepro/experiments/es/exact/collocation"
	"esrepro/experiments/es/sim/chain"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// The keys that the studies of the ES share.
var (
	LambdaKey = strategy.LambdaKey
	ThetaKey  = param.Key{
		Name: "theta", Symbol: "θ", Help: "angle from ∇f to ∇g, in radians",
		Type: param.Real{Min: 0, Max: math.Pi / 2, OpenMin: true, OpenMax: true, Angle: true},
	}
	SigmaKey = param.Key{
		Name: "sigma", Symbol: "σ", Help: "step size",
		Type: param.Real{Min: 1e-100, Max: 1e100}, Default: param.Number(1), SeedsAtDefault: true,
	}
)

// Chain is the paper's Markov chain: the distance δ to the constraint, at a constant step size.
var Chain = &study.Study{
	Name:      "es.chain",
	Help:      "an ES with a constant step size, in its stationary state; samples are generations after burn-in",
	Keys:      append([]param.Key{step.Key, LambdaKey, ThetaKey, SigmaKey}, strategy.Keys...),
	Resolve:   strategy.Resolve,
	Simulator: chain.New,
	Exact:     collocation.Exact,
	ExactOnly: collocation.ExactOnly,
	Quantities: []study.Quantity{
		{Name: "rate", Symbol: "divergence rate", Help: "gain in f per generation, σ E[M*₁] (Eq. 18)", Main: true},
		{Name: "mean_delta", Symbol: "E δ", Help: "mean distance to the constraint, in units of σ", Main: true},
		{Name: "draws_per_child", Symbol: "draws per child", Help: "steps drawn for each feasible one, E[1/H(L_δ)]"},
		{Name: "mean_m2", Symbol: "E M*₂", Help: "mean second coordinate of the selected step"},
		{Name: "mean_square", Symbol: "E[M*₁² + M*₂²]", Help: "mean squared length of the selected step, in the plane"},
		{Name: "delta_rate", Symbol: "lim δₜ/t", Help: "speed at which a chain that is not ergodic leaves the constraint"},
		{Name: "drift_limit", Symbol: "lim E g(M*)", Help: "the limit in condition (15); exact only"},
		{
			Name: "mixing", Symbol: "mixing factor",
			Help: "factor by which the distance to π shrinks in a generation; exact only",
		},
		tailExponent, tailSteepening,
		{Name: "regime", Symbol: "regime", Help: "what the theory says of the chain, as a note"},
	},
	Curves: []study.Curve{
		{Name: "stationary", Help: "mean density of π in each bin", XLabel: "δ", YLabel: "stationary density"},
		{Name: "tail", Help: "π(δ > d); exact only", XLabel: "d", YLabel: "π(δ > d)", LogX: true, LogY: true},
		{Name: "drift", Help: "ΔV(δ) = −E[g(M*) | δ]; exact only", XLabel: "δ", YLabel: "drift ΔV"},
	},
	Figure: exhibit.View{Quantity: []string{"rate"}},
}

// The quantities of π's tail, which es.relaxation has too.
var (
	tailExponent = study.Quantity{
		Name: "tail_exponent", Symbol: "exponent of π's tail",
		Help: "−d ln π(δ > d)/d ln d over the farthest resolved decade; exact only",
	}
	tailSteepening = study.Quantity{
		Name: "tail_steepening", Symbol: "steepening of π's tail",
		Help: "that exponent over the one two decades before; exact only",
	}
)
