package copula

import (
	"math"

	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// joe has ψ(t) = 1 − (1 − exp(−t))^(1/p).
type joe struct{ p, logP float64 }

var joeFamily = Family{
	Name: "joe", Title: "Joe", Generator: "1 − (1 − exp(−t))^(1/p)",
	Range: param.Real{Min: 1, Max: 1000}, Neutral: 1, FourMonotone: 1,
	member: generated(func(p float64) generator { return joe{p, math.Log(p)} }),
}

func (j joe) logInverse(u Probability) float64 {
	return cloglog(j.p * Probability{u.Above, u.Below}.log())
}

// logBase returns t and ln(1 − exp(−t)).
func (joe) logBase(s float64) (t, base float64) {
	if s < negligible {
		return 0, s
	}
	t = math.Exp(s)
	return t, log1mExp(-t)
}

func (j joe) psi(s float64) float64 {
	_, base := j.logBase(s)
	return -math.Expm1(base / j.p)
}

func (j joe) logSlopes(s float64) (first, second float64) {
	t, base := j.logBase(s)
	first = -base*(j.p-1)/j.p - t - j.logP
	return first, first - base + math.Log((j.p-1+math.Exp(base))/j.p)
}

// quantiles solves ln(1 + a(eᵈ − 1)) + (p − 1)d = −p ln v for d, where a = (1 − u)ᵖ.
// Then (1 − w)^−p = 1 + 1/(a(eᵈ − 1)).
func (j joe) quantiles(w, u, v []float64, blocks *scratch) {
	n, k := len(u), j.p-1
	depth, a, target, d, odds := blocks[0][:n], blocks[1][:n], blocks[2][:n], blocks[3][:n], blocks[4][:n]
	vector.Scale(depth, -1, u)
	logs(depth, depth, -j.p) // −ln a
	logs(target, v, -j.p)
	w = w[:n]
	for i := range a {
		a[i] = -depth[i]
	}
	vector.Exp(a, a)

	vector.Expm1(d, target)
	for i := range d { // Start at the lesser of two upper bounds: without the second term, and the tangent's.
		d[i] /= a[i]
	}
	vector.Log1p(d, d)
	for i := range d {
		d[i] = lesser(d[i], target[i]/(a[i]+k))
	}
	solve(d, w, func(from, to int) {
		d, step, a, target, odds := d[from:to], w[from:to], a[from:to], target[from:to], odds[from:to]
		vector.Expm1(odds, d)
		for i := range odds {
			odds[i] *= a[i]
		}
		vector.Log1p(step, odds)
		for i, term := range step {
			slope := (a[i] + odds[i]) / (1 + odds[i])
			step[i] = halley(term+float64(k*d[i])-target[i], slope+k, slope*(1-slope))
			d[i] -= step[i]
		}
	})

	vector.Expm1(d, d)
	for i := range d {
		d[i] = 1 / d[i]
	}
	logOnePlus(d, depth, w, -1/j.p)
	vector.ExpTails(w, d)
	for i := range w {
		w[i] = -w[i]
	}
}

func (j joe) kendallTau() float64 { return kendall(j) }

func (j joe) ends() ends { return steep(j.p) }
