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
	Help: "the generalized χ² law of one candidate's objective value; `samples` counts candidates",
	Keys: []param.Key{
		landscape.HessianKey,
		{Name: "psi", Symbol: "ψ", Help: "the objective value; 0, or at least 1e-250", Type: param.Real{Min: 0, Max: 1e250}},
		landscape.ParentKey,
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
	},
	Figure: exhibit.View{Quantity: []string{"cdf"}},
}

func resolveCDF(cell param.Table) (param.Table, error) {
	if psi := cell.Float("psi"); psi > 0 && psi < 1e-250 {
		return nil, param.Errorf("psi", "is %v, but must be 0 or at least 1e-250", psi)
	}
	return landscape.ResolveParent(cell)
}
