// Package burnin says how long the chain δ takes to forget its start, and from that how to burn
// it in and cut it into chunks. It uses nothing of the exact solver.
package burnin

import (
	"math"

	"esrepro/experiments/es/selection"
)

// Far is the law of g(M*) far from the constraint, as a few hundred weighted points.
type Far struct{ g, weight []float64 }

// Normal scores from −6 to 6 reach tails of 1e-9, and the trapezoid rule on them converges fast.
const (
	scores  = 19
	spacing = 2.0 / 3
)

// NewFar discretises the unconstrained selected step: its u is the largest of λ uniforms, and its
// v is uniform. The grid is symmetric in v, so a symmetric y adds nothing to the drift.
func NewFar(p *selection.Problem) Far {
	var best, plain, mass [scores]float64 // the first two as signed tails
	for i := range scores {
		z := spacing * float64(i-scores/2)
		tail := math.Erfc(math.Abs(z)/math.Sqrt2) / 2
		plain[i], mass[i] = math.Copysign(tail, z), spacing*math.Exp(-z*z/2)/math.Sqrt(2*math.Pi)
		logU := math.Log(tail)
		if z > 0 {
			logU = math.Log1p(-tail)
		}
		if logU /= float64(p.Lambda); logU < -math.Ln2 {
			best[i] = -math.Exp(logU)
		} else {
			best[i] = -math.Expm1(logU)
		}
	}
	var u, v, x, y, weight [scores * scores]float64
	for k := range u {
		i, j := k/scores, k%scores
		u[k], v[k], weight[k] = best[i], plain[j], mass[i]*mass[j]
	}
	p.Law.Transform(u[:], v[:], x[:], y[:])
	for k := range x {
		x[k] = p.Cos*x[k] + p.Sin*y[k]
	}
	return Far{x[:], weight[:]}
}

// Moments returns the mean and the variance of g(M*) as a chain at distance δ feels them: the
// constraint forbids steps past δ, and longer steps away from it count as δ.
func (f Far) Moments(delta float64) (mean, variance float64) {
	var mass, sum, squares float64
	for k, g := range f.g {
		if g <= delta {
			g = max(g, -delta)
			mass, sum, squares = mass+f.weight[k], sum+f.weight[k]*g, squares+f.weight[k]*g*g
		}
	}
	mean = sum / mass
	return mean, max(squares/mass-mean*mean, 0)
}

// Scale returns a typical |g(M*)|, the geometric mean, which exists for any tails.
func (f Far) Scale() float64 {
	var mass, logs float64
	for k, g := range f.g {
		if size := math.Abs(g); size > 0 && size < math.MaxFloat64 {
			mass, logs = mass+f.weight[k], logs+f.weight[k]*math.Log(size)
		}
	}
	return math.Exp(logs / mass)
}

// Relaxation returns Var g(M*)/(E g(M*))², the generations in which the drift overcomes the noise.
// The moments are those at the first distance where the drift has the sign of its limit (15) and
// prevails, which keeps them finite for heavy tails. It is +Inf if there is no such distance.
func (f Far) Relaxation(limit float64) float64 {
	delta := 4 * f.Scale()
	for range 64 {
		mean, variance := f.Moments(delta)
		if limit < 0 {
			mean = -mean
		}
		if drift := min(mean, math.Abs(limit)); drift > 0 && delta*drift >= 3*variance {
			return variance / drift / drift
		}
		delta *= 2
	}
	return math.Inf(1)
}
