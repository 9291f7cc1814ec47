package hessian

import (
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/hessian/sim/recovery"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Recovery estimates H from the winners' covariance.
var Recovery = &study.Study{
	Name: "hessian.recovery",
	Help: "H up to scale from the winners' covariance, beside plain C⁻¹, for 2 ≤ n ≤ 64; `samples` counts winners",
	Keys: []param.Key{
		landscape.HessianKey,
		{Name: "lambda", Symbol: "λ", Help: "candidates in a generation", Type: param.Integer{Min: 2, Max: 1e90}},
	},
	Resolve:   resolveRecovery,
	Simulator: recovery.Simulator,
	Exact:     recovery.Exact,
	Quantities: []study.Quantity{
		{Name: "recovery_error", Symbol: "error of the recovered H", Help: "‖Ĥ − H‖/‖H‖ in the Frobenius norm, at equal traces"},
		{Name: "recovery_noise", Symbol: "error × √N", Help: "exact only: √N times the error that N winners are expected to leave"},
		{Name: "inverse_error", Symbol: "error of C⁻¹", Help: "the same error, for C⁻¹ in place of Ĥ"},
		{Name: "inverse_bias", Symbol: "bias of C⁻¹", Help: "exact only: the error of C⁻¹ with infinitely many winners"},
		{
			Name: "eigenvalue_k", Symbol: "eigenvalue Δ", Main: true,
			Help: "Ĥ along eigenvector k of H, averaged over its eigenspace, at equal traces",
		},
	},
	Facts: facts,
	Curves: []study.Curve{
		{Name: "recovered", Help: "recovery_error by the number of winners", XLabel: "winners", YLabel: "error of the recovered H", LogX: true, LogY: true},
		{Name: "inverse", Help: "inverse_error by the number of winners", XLabel: "winners", YLabel: "error of C⁻¹", LogX: true, LogY: true},
	},
	Figure: exhibit.View{Quantity: []string{"eigenvalue_k"}},
}

func resolveRecovery(cell param.Table) (param.Table, error) {
	if n := landscape.Dimension(cell); n < 2 || n > 64 {
		return nil, param.Errorf("hessian", "has dimension %d, but recovery takes 2 to 64", n)
	}
	if condition := landscape.Of(cell).Condition(); condition > 1e12 {
		return nil, param.Errorf("hessian", "has the condition number %.3g, but recovery takes up to 1e12", condition)
	}
	return cell, nil
}
