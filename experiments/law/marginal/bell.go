package marginal

import (
	"math"

	"esrepro/experiments/num/vector"
)

// A bell inverts Student's law with ν = 1/eta, which is the normal law at eta = 0. Products are
// rounded before they are added, so that no compiler fuses them.
type bell struct {
	eta        float64
	logDensity func(x float64) float64
}

// largest bounds the quantiles, which in the heaviest tails would overflow.
const largest = 1e300

// quantile runs Newton's method on a concave function, so that it converges from any start.
func (b bell) quantile(t float64) float64 {
	const iterations, converged = 200, 1e-9 // the error after a step is about its square
	p := math.Abs(t)
	if p > 0.2 {
		x := 0.0
		for range iterations {
			step := (0.5 - p - b.centre(x)) / vector.ExpOf(b.logDensity(x))
			if x += step; math.Abs(step) <= converged*x {
				break
			}
		}
		return math.Copysign(x, t)
	}
	logP := vector.LogOf(p)
	x := math.Sqrt(float64(-2*logP) - vector.LogOf(-8*logP)) // near the normal law's quantile
	for range iterations {
		// ln P(X > x) against ln x has the slope −1/ratio.
		ratio := b.ratio(x)
		step := float64((b.logDensity(x) + vector.LogOf(x*ratio) - logP) * ratio)
		if x *= vector.ExpOf(step); math.Abs(step) <= converged || x >= largest {
			break
		}
	}
	return math.Copysign(min(x, largest), t)
}

// tailAt returns the signed tail at x.
func (b bell) tailAt(x float64) float64 {
	size := math.Abs(x)
	if b.near(size) {
		return math.Copysign(0.5-b.centre(size), x)
	}
	return x * vector.ExpOf(b.logDensity(size)) * b.ratio(size)
}

// near reports whether the series converges faster at x than the continued fraction.
func (b bell) near(x float64) bool { return x*x*(1+float64(5*b.eta)) < 6 }

// centre returns P(0 < X < x) = x f(x) ₂F₁((ν+1)/2, 1; 3/2; x²/(ν + x²)).
func (b bell) centre(x float64) float64 {
	scale := float64(x * vector.ExpOf(b.logDensity(x)))
	if !b.near(x) {
		return 0.5 - float64(scale*b.ratio(x))
	}
	w := x * x / (1 + float64(b.eta*x*x))
	sum := 0.0
	for n, term := 1.0, 1.0; sum+term != sum; n += 2 {
		sum += term
		term = float64(term * (w * (1 + float64(n*b.eta)) / (n + 2)))
	}
	return float64(scale * sum)
}

// ratio returns P(X > x)/(x f(x)) = (1/x² + 1/ν) ₂F₁(½, 1; ν/2 + 1; −ν/x²), by Gauss's continued
// fraction, whose terms are all positive.
func (b bell) ratio(x float64) float64 {
	if b.near(x) {
		return (0.5 - b.centre(x)) / (x * vector.ExpOf(b.logDensity(x)))
	}
	z := 1 / (x * x)
	top, bottom := 1.0, 1.0 // of the fraction, so that no step waits for a division
	for j := math.Floor(min(64, 14+float64(400*z))); j > 0; j-- {
		k := j * (1 + float64((j-1)*b.eta)) / ((1 + float64(2*(j-1)*b.eta)) * (1 + float64(2*j*b.eta)))
		top, bottom = top+float64(k*z*bottom), top
	}
	return (z + b.eta) * bottom / top
}
