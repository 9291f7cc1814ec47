package hessian

import (
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian/exact"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/hessian/sim/cdf"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// CDF is the law of one candidate's objective value, beside the paper's formulas for it.
var CDF = &study.Study{
	Name: "hessian.cdf",
	Help: "the generalized χ² law of one candidate's objective value; `samples` counts generations of λ candidates",
	Keys: []param.Key{
		landscape.HessianKey,
		{Name: "psi", Symbol: "ψ", Help: "the objective value; 0, or at least 1e-250", Type: param.Real{Min: 0, Max: 1e250}},
		landscape.ParentKey,
		{Name: "lambda", Symbol: "λ", Help: "candidates in a generation, up to λn = 1e6", Type: param.Integer{Min: 1, Max: maxDraws}, Default: param.Number(1)},
	},
	Resolve:   resolveCDF,
	Simulator: cdf.New,
	Exact:     exact.CDF,
	Quantities: []study.Quantity{
		{Name: "cdf", Symbol: "F(ψ)", Help: "the chance that J(x) ≤ ψ", Main: true},
		{Name: "pdf", Symbol: "f(ψ)", Help: "exact only: the density"},
		{Name: "log_cdf", Symbol: "ln F(ψ)", Help: "exact only: the natural logarithm of the CDF, which does not underflow"},
		{Name: "gamma_cdf", Symbol: "gamma fit of F", Help: "exact only: Eq. 7, the CDF of the gamma law with the same mean and variance"},
		{Name: "gamma_pdf", Symbol: "gamma fit of f", Help: "exact only: Eq. 9, the density of that gamma law"},
		{Name: "gamma_distance", Symbol: "greatest error of the gamma fit", Help: "exact only: the greatest gap between the two CDFs, over all ψ"},
		{Name: "eq6_printed", Symbol: "Eq. 6 as printed", Help: "exact only: the integral that the paper gives for the CDF"},
		{Name: "eq6_corrected", Symbol: "Eq. 6 corrected", Help: "exact only: that integral with its phase and modulus corrected"},
		{Name: "winner_cdf", Symbol: "P(ω ≤ ψ)", Help: "for λ > 1: the chance that the least of λ values is at most ψ"},
		{Name: "eq16_printed", Symbol: "Eq. 16 as printed", Help: "exact only, for an isotropic H and an even n: the paper's sum for that chance"},
		{Name: "eq16_corrected", Symbol: "Eq. 16 corrected", Help: "likewise, with ψ/2 in the sum"},
	},
	Facts:  facts,
	Figure: exhibit.View{Quantity: []string{"cdf"}},
}

// maxDraws bounds λn, which keeps the first chunk to a few seconds.
const maxDraws = 1e6

func resolveCDF(cell param.Table) (param.Table, error) {
	if draws := cell.Int("lambda") * landscape.Dimension(cell); draws > maxDraws {
		return nil, param.Errorf("lambda", "gives λn = %d, but the most is %g; hessian.winners goes further", draws, maxDraws)
	}
	if psi := cell.Float("psi"); psi > 0 && psi < 1e-250 {
		return nil, param.Errorf("psi", "is %v, but must be 0 or at least 1e-250", psi)
	}
	return landscape.ResolveParent(cell)
}
