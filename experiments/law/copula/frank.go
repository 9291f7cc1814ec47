package copula

import (
	"math"

	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// frank has ψ(t) = −ln(1 − z)/p, with z = (1 − exp(−p)) exp(−t).
type frank struct{ p, logMass, logP float64 } // ln|1 − exp(−p)| and ln|p|

var frankFamily = Family{
	Name: "frank", Title: "Frank", Generator: "−ln(1 − (1 − exp(−p)) exp(−t))/p",
	Range:        param.Real{Min: -600, Max: 600}, // so that 2⁶⁴ exp|p| is finite
	FourMonotone: -math.Log(3 - math.Sqrt(3)),     // ψ⁗ ∝ 1 + 4z + z²
	Symmetric:    true,
	member:       generated(func(p float64) generator { return frank{p, logAbsExpm1(-p), math.Log(math.Abs(p))} }),
}

// logInverse has exp(−t) = r = (exp(−pu) − 1)/(exp(−p) − 1), and works from the smaller of r and 1 − r.
func (f frank) logInverse(u Probability) float64 {
	if logR := logAbsExpm1(-f.p*u.Below) - f.logMass; logR < -math.Ln2 {
		return math.Log(-logR)
	}
	return cloglog(logAbsExpm1(-f.p*u.Above) - f.p*u.Below - f.logMass)
}

// logs returns ln|z| and ln(1 − z).
func (f frank) logs(s float64) (logZ, logRest float64) {
	logZ = f.logMass - math.Exp(s)
	if f.p < 0 {
		return logZ, logAddExp(0, logZ)
	}
	return logZ, log1mExp(logZ)
}

func (f frank) psi(s float64) float64 {
	_, logRest := f.logs(s)
	return -logRest / f.p
}

func (f frank) logSlopes(s float64) (first, second float64) {
	logZ, logRest := f.logs(s)
	first = logZ - logRest - f.logP
	return first, first - logRest
}

// quantiles has exp(pw) = 1 + v(1 − exp(−p))/(v exp(−p) + (1 − v) exp(−pu)) for p > 0, and the
// same between 1 − w, 1 − u and 1 − v. Changing the sign of p turns u into 1 − u.
func (f frank) quantiles(w, u, v []float64, blocks *scratch) {
	n := len(u)
	below, above := blocks[0][:n], blocks[1][:n]
	w, v = w[:n], v[:n]
	p, sign := math.Abs(f.p), math.Copysign(1, f.p)
	rest, mass := vector.ExpOf(-p), -vector.Expm1Of(-p)
	for i, t := range u {
		t = float64(t * sign)
		below[i] = -p * (upper(t) - t)
	}
	vector.Exp(below, below)
	for i, decay := range below {
		lo, hi := split(v[i])
		below[i] = lo * mass / (float64(lo*rest) + float64(hi*decay))
		above[i] = hi * mass / (float64(hi*rest) + float64(lo*(rest/decay)))
	}
	vector.Log1p(below, below)
	vector.Log1p(above, above)
	scale := 1 / p
	for i := range w {
		w[i] = join(below[i]*scale, above[i]*scale)
	}
}

func (f frank) kendallTau() float64 { return kendall(f) }

func (frank) ends() ends { return regular }
