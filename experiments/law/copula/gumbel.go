package copula

import (
	"math"

	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// gumbel has ψ(t) = exp(−t^(1/p)).
type gumbel struct{ p, logP float64 }

var gumbelFamily = Family{
	Name: "gumbel", Title: "Gumbel", Generator: "exp(−t^(1/p))",
	Range: param.Real{Min: 1, Max: 1000}, Neutral: 1, FourMonotone: 1,
	member: generated(func(p float64) generator { return gumbel{p, math.Log(p)} }),
}

func (g gumbel) logInverse(u Probability) float64 { return g.p * math.Log(-u.log()) }

func (g gumbel) psi(s float64) float64 { return math.Exp(-math.Exp(s / g.p)) }

func (g gumbel) logSlopes(s float64) (first, second float64) {
	root := math.Exp(s / g.p)
	first = -root - s*(g.p-1)/g.p - g.logP
	return first, first + math.Log((g.p-1+root)/g.p) - s
}

// quantiles solves x(eᵈ − 1) + (p − 1)d = −ln v for d, where x = −ln u.
// Then −ln w = x eᵈ (1 − exp(−pd))^(1/p).
func (g gumbel) quantiles(w, u, v []float64, blocks *scratch) {
	n, k := len(u), g.p-1
	x, target, d := blocks[0][:n], blocks[1][:n], blocks[2][:n]
	logs(x, u, -1)
	logs(target, v, -1)
	w = w[:n]

	for i := range d { // Start at the lesser of two upper bounds: without the second term, and the tangent's.
		d[i] = target[i] / x[i]
	}
	vector.Log1p(d, d)
	for i := range d {
		d[i] = lesser(d[i], target[i]/(x[i]+k))
	}
	solve(d, w, func(from, to int) {
		d, step, x, target := d[from:to], w[from:to], x[from:to], target[from:to]
		vector.Expm1(step, d)
		for i, grown := range step {
			second := float64(x[i] * (1 + grown))
			step[i] = halley(float64(x[i]*grown)+float64(k*d[i])-target[i], second+k, second)
			d[i] -= step[i]
		}
	})

	for i := range w {
		w[i] = -g.p * d[i]
	}
	vector.Expm1(w, w)
	for i := range w {
		w[i] = -w[i]
	}
	vector.Log(w, w)
	for i := range d {
		d[i] += w[i] / g.p
	}
	vector.Exp(d, d)
	for i := range d {
		d[i] *= -x[i]
	}
	vector.ExpTails(w, d)
}

func (g gumbel) kendallTau() float64 { return (g.p - 1) / g.p }

func (g gumbel) ends() ends {
	e := steep(g.p)
	e.stretch = g.p
	return e
}
