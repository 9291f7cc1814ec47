package copula

import (
	"math"

	"esrepro/experiments/param"
)

// amh is the Ali–Mikhail–Haq family, with ψ(t) = (1 − p)/(exp(t) − p).
type amh struct{ p float64 }

var amhFamily = Family{
	Name: "amh", Title: "AMH", Generator: "(1 − p)/(exp(t) − p)",
	Range:        param.Real{Min: -1, Max: 1, OpenMax: true},
	FourMonotone: math.Sqrt(24) - 5, // ψ⁗ ∝ 1 + 10z + z², with z = p exp(−t)
	member:       generated(func(p float64) generator { return amh{p} }),
}

func (a amh) logInverse(u Probability) float64 {
	return math.Log(math.Log1p((1 - a.p) * u.Above / u.Below))
}

func (a amh) psi(s float64) float64 { return (1 - a.p) / (math.Expm1(math.Exp(s)) + (1 - a.p)) }

func (a amh) logSlopes(s float64) (first, second float64) {
	t := math.Exp(s)
	decay, rest := math.Exp(-t), -math.Expm1(-t)
	minus, plus := rest+(1-a.p)*decay, rest+(1+a.p)*decay // 1 ∓ p exp(−t)
	first = math.Log((1-a.p)/(minus*minus)) - t
	return first, first + math.Log(plus/minus)
}

// quantiles solves the quadratic v(1 − p(1 − u)(1 − w))² = w(1 − p(1 − w)), arranged for each
// sign of p so that no terms cancel.
func (a amh) quantiles(w, u, v []float64, _ *scratch) {
	p := a.p
	w, v = w[:len(u)], v[:len(u)]
	for i, t := range u {
		uLo, uHi := split(t)
		vLo, vHi := split(v[i])
		b := 1 - p + float64(p*uLo)
		var root, linear float64
		if p > 0 {
			root = math.Sqrt(float64((1-p)*(1-p)) + float64(4*p*vLo*b*uLo))
			linear = 1 - p + float64(2*p*(vHi+float64(vLo*uLo)))
		} else {
			inner := vHi + float64(vLo*uHi*(uHi+float64((1+p)*uLo)))
			root = math.Sqrt(float64((1+p)*(1+p)) - float64(4*p*inner))
			linear = 1 + p - float64(2*p*vLo*uHi)
		}
		scale := 2 / (linear + root)
		w[i] = join(vLo*b*(1+2*p*uLo/(root+(1-p)))*scale, vHi*scale)
	}
}

func (a amh) kendallTau() float64 { return kendall(a) }

func (a amh) ends() ends {
	e := regular
	if a.p == -1 { // ψ″(0) = 0
		e.bend = -1
	}
	return e
}
