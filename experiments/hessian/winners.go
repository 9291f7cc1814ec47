package hessian

import (
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian/exact"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/hessian/sim/winners"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Winners is Algorithm 1 of the paper, extended to (μ,λ) selection and to a parent off the optimum.
var Winners = &study.Study{
	Name: "hessian.winners",
	Help: "the best μ of λ normal draws on a quadratic basin, and their covariance; `samples` counts generations",
	Keys: []param.Key{
		landscape.HessianKey,
		{Name: "lambda", Symbol: "λ", Help: "candidates in a generation", Type: param.Integer{Min: 1, Max: 1e90}},
		{
			Name: "mu", Symbol: "μ", Help: "winners in a generation, at most λ",
			Type: param.Integer{Min: 1, Max: 1e6}, Default: param.Number(1), SeedsAtDefault: true,
		},
		landscape.ParentKey,
		{
			Name: "sampler", Type: param.Choice{winners.Literal, winners.Screened, winners.Direct},
			Help:   "literal draws every candidate, up to λn = 1e9; screened only those that may win, without F; direct only the winners, by F, at the optimum",
			Absent: "screened up to λ = 1e5 or off the optimum, else direct",
		},
		{
			Name: "full_covariance", Help: "also report the mean and the covariance matrix in the coordinates of H",
			Type: param.Flag{}, Absent: "true for n ≤ 32",
		},
	},
	Resolve:   resolveWinners,
	Simulator: winners.Simulator,
	Exact:     exact.Winners,
	Quantities: []study.Quantity{
		{Name: "mean_omega", Symbol: "E ω", Help: "the mean of a winner's objective value ω = J(y)", Main: true},
		{
			Name: "variance_k", Symbol: "variance c", Main: true,
			Help: "the winners' variance along eigenvector k of H, by ascending eigenvalue, averaged over its eigenspace",
		},
		{
			Name: "inverse_deviation", Symbol: "deviation of C from a multiple of H⁻¹",
			Help: "exact only: how far the eigenvalues of nHC/tr(HC) lie from 1, at most",
		},
		{Name: "learned_condition", Symbol: "condition number of C", Help: "exact only, at the optimum: the greatest variance over the least"},
		{Name: "mean_i", Symbol: "E y", Help: "with full_covariance, the mean of coordinate i"},
		{Name: "covariance_i_j", Symbol: "C", Help: "with full_covariance, the covariance of coordinates i ≤ j"},
		{
			Name: "commutator_chi2", Symbol: "T",
			Help: "literal only, for n ≤ 128: if HC = CH, a χ² with a degree for each pair of distinct eigenvalues",
		},
	},
	Curves: []study.Curve{
		{Name: "omega", Help: "the density of a winner's objective value", XLabel: "ω", YLabel: "density"},
		{
			Name: "commutator", Help: "literal only, for n ≤ 128: the max norm of HC − CH by the size of the sample",
			XLabel: "generations", YLabel: "max |HC − CH|", LogX: true, LogY: true,
		},
	},
	Figure: exhibit.View{Quantity: []string{"variance_k"}},
}

func resolveWinners(cell param.Table) (param.Table, error) {
	cell, err := landscape.ResolveParent(cell)
	if err != nil {
		return nil, err
	}
	if cell.Float("mu") > cell.Float("lambda") {
		return nil, param.Errorf("mu", "is %v, but must be at most lambda, which is %v", cell.Get("mu"), cell.Get("lambda"))
	}
	if !cell.Has("full_covariance") {
		cell = cell.With("full_covariance", param.Bool(landscape.Dimension(cell) <= 32))
	}
	return winners.ResolveSampler(cell)
}
