package strategy

import (
	"slices"

	"esrepro/experiments/param"
)

// maxMu bounds the parents, whose weights and steps each chain holds in memory.
const maxMu = 1e4

const (
	equal       param.Text = "equal"
	logarithmic param.Text = "log"
)

// LambdaKey declares `lambda`. Resolve allows 1 with elitism only.
var LambdaKey = param.Key{
	Name: "lambda", Symbol: "λ", Help: "feasible children in a generation; 1 needs elitist",
	Type: param.Integer{Min: 1, Max: 1e6},
}

// Keys declares the rest of a strategy. The defaults are the paper's algorithm.
var Keys = []param.Key{{
	Name: "handling", Symbol: "handling", Phrase: "handling = %s", Help: "what becomes of an infeasible step",
	Type:    param.Choice{string(Resample), string(Project), string(Reflect), string(Truncate)},
	Default: param.Text(Resample),
}, {
	Name: "mu", Symbol: "μ", Help: "the parent moves by the weighted mean of the best μ steps; below λ",
	Type: param.Integer{Min: 1, Max: maxMu}, Default: param.Number(1),
}, {
	Name: "weights", Symbol: "weights", Phrase: "%s weights",
	Help: "of the best μ steps, scaled to sum to 1; log is ln(μ + ½) − ln i",
	Type: param.Vector{
		Names: param.Choice{string(equal), string(logarithmic)}, Entries: param.Real{Max: 1e100}, MaxLen: maxMu,
	},
	Default: equal,
}, {
	Name: "elitist", Symbol: "elitist", Help: "the parent stays unless the best child beats it; needs μ = 1",
	Type: param.Flag{}, Default: param.Bool(false),
}}

type settings struct {
	Lambda   int         `key:"lambda"`
	Handling Handling    `key:"handling"`
	Mu       int         `key:"mu"`
	Weights  param.Value `key:"weights"`
	Elitist  bool        `key:"elitist"`
}

// Resolve refuses the combinations of keys that have no meaning.
func Resolve(p param.Table) (param.Table, error) {
	keys := param.Decode[settings](p)
	switch {
	case keys.Elitist && keys.Mu > 1:
		return nil, param.Errorf("elitist",
			"needs mu = 1, not %d: it compares the parent with one child, and a mean of several is no child", keys.Mu)
	case !keys.Elitist && keys.Lambda == 1:
		return nil, param.Errorf("lambda", "must be at least 2 unless elitist = true: one child leaves nothing to select")
	case !keys.Elitist && keys.Mu >= keys.Lambda:
		return nil, param.Errorf("mu",
			"must be below lambda = %d, not %d: selection has to discard a child", keys.Lambda, keys.Mu)
	}
	if list, ok := keys.Weights.(param.Array); ok {
		switch weights := list.Rows()[0]; {
		case len(weights) != keys.Mu:
			return nil, param.Errorf("weights", "needs one entry for each of the mu = %d parents, not %d", keys.Mu, len(weights))
		case slices.Max(weights) == 0:
			return nil, param.Errorf("weights", "cannot all be 0, since they are scaled to sum to 1")
		}
	}
	return p, nil
}
