package hessian

import (
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian/exact"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Approximation is the paper's route to the covariance through the Weibull limit.
var Approximation = &study.Study{
	Name: "hessian.approximation",
	Help: "the Weibull limit and Eq. 30 beside the true variances of one winner about the optimum; exact values only",
	Keys: []param.Key{
		landscape.HessianKey,
		{Name: "lambda", Symbol: "λ", Help: "candidates in a generation", Type: param.Integer{Min: 2, Max: 1e90}},
		{Name: "matrices", Quiet: true, Help: "also report Eq. 30 in the coordinates of H, for n ≤ 32", Type: param.Flag{}, Default: param.Bool(false)},
	},
	Resolve: resolveApproximation,
	Exact:   exact.Approximation,
	Quantities: []study.Quantity{
		{Name: "upsilon", Symbol: "Υ", Help: "the rate of the gamma fit, Eq. 8"},
		{Name: "eta", Symbol: "η", Help: "the shape of the gamma fit, Eq. 8"},
		{Name: "a_star", Symbol: "a* of the gamma fit", Help: "the gamma fit's quantile at 1/λ"},
		{Name: "a_star_true", Symbol: "a*", Help: "the true quantile at 1/λ"},
		{Name: "tail_index", Symbol: "tail index", Help: "the ratio of quantile spacings, at 1/λ, whose limit is κ₃"},
		{Name: "gamma_tail_index", Symbol: "tail index of the gamma fit", Help: "the same ratio for the gamma fit"},
		{Name: "weibull_distance", Symbol: "distance from the Weibull law", Help: "the greatest gap between the CDF of ω/a* and the Weibull CDF of shape n/2"},
		{Name: "lemma3_distance", Symbol: "distance from Lemma 3's limit", Help: "the same with the χ² quantile as a*, from 1 − exp(−t^(n/2)/√det H)"},
		{Name: "mass", Symbol: "mass", Help: "the integral of the density by which approximate_k is divided"},
		{Name: "mixed_mass", Symbol: "mass", Help: "the same for mixed_k; the printed constant gives a* times this"},
		{Name: "approximate_error", Symbol: "Eq. 30, gamma quantile", Help: "the worst relative error of approximate_k, with its sign"},
		{Name: "mixed_error", Symbol: "Eq. 30", Help: "the same for mixed_k"},
		{Name: "corrected_error", Symbol: "Eq. 30, true density", Help: "the same for corrected_k"},
		{Name: "variance_k", Symbol: "cₖ", Help: "the true variance along eigenvector k of H, by ascending eigenvalue; a repeated eigenvalue has only its first k"},
		{Name: "mixed_k", Symbol: "cₖ by Eq. 30", Help: "Eq. 30 as the authors compute it: the true quantile, the gamma fit's density, and unit mass"},
		{Name: "approximate_k", Symbol: "cₖ with the gamma quantile", Help: "Eq. 30 with the gamma fit's quantile too"},
		{Name: "corrected_k", Symbol: "cₖ with the true density", Help: "Eq. 30 with the true quantile and density"},
		{Name: "eq31", Symbol: "c by Eq. 31", Help: "for H = h₀I, the closed form Γ(1 + 2/n) a*/(n h₀)"},
		{Name: "eq30_i_j", Symbol: "Cᵢⱼ by Eq. 30", Help: "with matrices: the covariance that mixed_k gives, for i ≤ j"},
		{Name: "product_i_j", Symbol: "(HC)ᵢⱼ by Eq. 30", Help: "with matrices: H times that"},
	},
	Facts:  facts,
	Figure: exhibit.View{Quantity: []string{"mixed_error", "approximate_error", "corrected_error"}},
}

func resolveApproximation(cell param.Table) (param.Table, error) {
	if n := landscape.Dimension(cell); cell.Bool("matrices") && n > maxMatrix {
		return nil, param.Errorf("matrices", "is for n ≤ %d, but the Hessian has dimension %d", maxMatrix, n)
	}
	return cell, nil
}
