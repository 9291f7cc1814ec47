package es

import (
	exactcopulas "esrepro/experiments/es/exact/copulas"
	"esrepro/experiments/es/sim/copulas"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Copula is a copula at one point of the unit square.
var Copula = &study.Study{
	Name: "es.copula",
	Help: "a copula at a point (u, v); samples are points drawn from it",
	Keys: append(copula.Keys(),
		param.Key{Name: "u", Symbol: "u", Help: "first coordinate", Type: param.Real{Min: 0, Max: 1}},
		param.Key{Name: "v", Symbol: "v", Help: "second coordinate", Type: param.Real{Min: 0, Max: 1}},
	),
	Subject: func(p param.Table) (string, []string) {
		return copula.New(p).String(), []string{"family", "parameter", "generator", "nu", "rotation"}
	},
	Resolve:   copula.Resolve,
	Simulator: copulas.New,
	Exact:     exactcopulas.Exact,
	Quantities: []study.Quantity{
		{Name: "cdf", Symbol: "C(u, v)", Help: "P(U ≤ u, V ≤ v)", Main: true},
		{Name: "density", Symbol: "c(u, v)", Help: "density at the point; exact only"},
		{Name: "kendall_tau", Symbol: "Kendall's τ", Help: "rank correlation of U and V"},
		{Name: "local_density", Symbol: "local density", Help: "mean density on the nearest square of side 0.1 within [0.01, 0.99]²"},
		{Name: "asymmetry", Symbol: "C(u, v) − C(v, u)", Help: "change in the CDF when the coordinates are swapped"},
		{Name: "empty_area", Symbol: "area without density", Help: "area of the unit square where the density is 0; exact only"},
		{Name: "eq24_printed", Symbol: "Eq. 24 as printed", Help: "ψ″/ψ′ at ψ⁻¹(u) + ψ⁻¹(v); exact only"},
		{Name: "eq24_corrected_local", Symbol: "Eq. 24, corrected", Help: "its mean on the square of local_density; exact only"},
	},
	Curves: []study.Curve{
		{Name: "samples", Help: "the first 1024 points", XLabel: "U", YLabel: "V", Mark: exhibit.Scatter},
	},
	Figure: exhibit.View{Quantity: []string{"cdf"}},
}
