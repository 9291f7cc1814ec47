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
			Name: "sampler", Quiet: true, Type: param.Choice{winners.Literal, winners.Screened, winners.Direct},
			Help:   "literal draws every candidate, up to λn = 1e9; screened only those that may win, without F; direct only the winners, by F, at the optimum",
			Absent: "screened up to λ = 1e5 or off the optimum, else direct",
		},
		{
			Name: "full_covariance", Quiet: true, Help: "also report the mean and the covariance matrix in the coordinates of H",
			Type: param.Flag{}, Absent: "true for n ≤ 32",
		},
		{
			Name: "eigenvectors", Quiet: true, Help: "also report the eigenvectors of C; at the optimum, for n ≤ 32 distinct eigenvalues",
			Type: param.Flag{}, Default: param.Bool(false),
		},
		{
			Name: "densities", Quiet: true, Help: "also give the curves of the paper's figures; at the optimum, for μ = 1",
			Type: param.Flag{}, Default: param.Bool(false),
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
		{Name: "learned_condition", Symbol: "condition number of C", Help: "at the optimum: the variance along the flattest eigenvector over that along the steepest"},
		{Name: "mean_i", Symbol: "E y", Help: "with full_covariance, the mean of coordinate i"},
		{Name: "covariance_i_j", Symbol: "C", Help: "with full_covariance, the covariance of coordinates i ≤ j"},
		{
			Name: "commutator_chi2", Symbol: "T",
			Help: "literal only, for n ≤ 128: if HC = CH, a χ² with a degree for each pair of distinct eigenvalues",
		},
		{Name: "commutator_score", Symbol: "score of T", Help: "likewise: T as a standard normal score, whose mean is 0 at the optimum"},
		{Name: "turn", Symbol: "turn", Help: "likewise: the sine between the eigenspaces of H and C beyond what noise gives, where it is clearest"},
		{
			Name: "eigenvector_i_j", Symbol: "Uᵢⱼ",
			Help: "with eigenvectors, the columns by ascending variance; each ends in a positive entry, but the last makes det U = 1",
		},
	},
	Facts: facts,
	Curves: []study.Curve{
		{Name: "omega", Help: "the histogram of a winner's objective value", XLabel: "ω", YLabel: "density", Disjoint: true},
		{Name: "omega_density", Help: "with densities: its exact density", XLabel: "ω", YLabel: "density"},
		{Name: "omega_gamma", Help: "with densities: Eq. 18 with the gamma fit", XLabel: "ω", YLabel: "density", Mark: exhibit.Dashed},
		{Name: "scaled", Help: "with densities: the histogram of ω/a*, for a* = F⁻¹(1/λ)", XLabel: "ω/a*", YLabel: "density", Disjoint: true},
		{Name: "scaled_density", Help: "with densities: its exact density", XLabel: "ω/a*", YLabel: "density"},
		{Name: "weibull", Help: "with densities: its limit, Eq. 28", XLabel: "ω/a*", YLabel: "density", Mark: exhibit.Dashed},
		{
			Name: "commutator", Help: "literal only, for n ≤ 128: the max norm of HC − CH by the size of the sample",
			XLabel: "generations", YLabel: "max |HC − CH|", LogX: true, LogY: true,
		},
	},
	Figure: exhibit.View{Quantity: []string{"variance_k"}},
}

// maxMatrix is the greatest n at which a table of n² entries is still of use to a reader.
const maxMatrix = 32

func resolveWinners(cell param.Table) (param.Table, error) {
	cell, err := landscape.ResolveParent(cell)
	if err != nil {
		return nil, err
	}
	if cell.Float("mu") > cell.Float("lambda") {
		return nil, param.Errorf("mu", "is %v, but must be at most lambda, which is %v", cell.Get("mu"), cell.Get("lambda"))
	}
	if n := landscape.Dimension(cell); cell.Bool("eigenvectors") &&
		(cell.Has("parent") || n > maxMatrix || len(landscape.Of(cell).Spaces) < n || cell.Float("mu") == cell.Float("lambda")) {
		return nil, param.Errorf("eigenvectors", "needs the parent at the optimum, μ < λ, and a Hessian with up to %d distinct eigenvalues, none repeated", maxMatrix)
	}
	if cell.Bool("densities") && (cell.Has("parent") || cell.Float("mu") > 1) {
		return nil, param.Errorf("densities", "needs the paper's setting: the parent at the optimum, and mu = 1")
	}
	if !cell.Has("full_covariance") {
		cell = cell.With("full_covariance", param.Bool(landscape.Dimension(cell) <= maxMatrix))
	}
	return winners.ResolveSampler(cell)
}
