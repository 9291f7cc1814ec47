package hessian

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/hessian/sim/winners"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// facts are those of a Hessian, and of the parent where a study has one.
var facts = []study.Fact{
	{Name: "n", Symbol: "n", Help: "the dimension", Value: func(p param.Table) param.Value { return param.Number(landscape.Dimension(p)) }},
	ofSpectrum("least_eigenvalue", "Δ₁", "the least eigenvalue of H", func(l *landscape.Landscape) float64 { return l.Eigenvalues[0] }),
	ofSpectrum("condition", "κ", "its greatest eigenvalue over the least", (*landscape.Landscape).Condition),
	ofSpectrum("spread", "spread", "the standard deviation of its eigenvalues over their mean", spread),
	ofSpectrum("pairs", "pairs", "its pairs of eigenvectors whose eigenvalues differ", func(l *landscape.Landscape) float64 {
		return float64(winners.Freedom(l))
	}),
	{Name: "isotropic", Help: "H is a multiple of I", Value: func(p param.Table) param.Value { return param.Bool(landscape.Of(p).Isotropic()) }},
	{Name: "at_optimum", Help: "the parent is at the optimum", Value: func(p param.Table) param.Value { return param.Bool(!p.Has("parent")) }},
	{Name: "paper_setting", Help: "that, and one winner", Value: func(p param.Table) param.Value {
		return param.Bool(!p.Has("parent") && (!p.Has("mu") || p.Int("mu") == 1))
	}},
	{Name: "parent_norm", Symbol: "‖parent‖", Help: "the parent's distance from the optimum", Value: func(p param.Table) param.Value {
		return param.Number(floats.Norm(landscape.Parent(p), 2))
	}},
}

func ofSpectrum(name, symbol, help string, of func(*landscape.Landscape) float64) study.Fact {
	return study.Fact{Name: name, Symbol: symbol, Help: help, Value: func(p param.Table) param.Value { return param.Number(of(landscape.Of(p))) }}
}

func spread(l *landscape.Landscape) float64 {
	if l.Isotropic() {
		return 0
	}
	mean, deviation := stat.PopMeanStdDev(l.Eigenvalues, nil)
	return deviation / mean
}
