package adaptation

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/es/internal/order"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/root"
	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// Self is σ-self-adaptation: a child draws ξ = exp(τZ) and takes the step ξM, and σ′ = σξ*.
// Resampling redraws both. With several parents, ξ* is their weighted geometric mean, which unlike the
// arithmetic one has no bias under random selection.
type Self struct{ Tau float64 }

var selfForm = param.Form{
	Name: "self", Title: "self-adaptation", Help: "σ-self-adaptation with log-normal mutations, for any steps",
	Keys: []param.Key{
		{Name: "tau", Symbol: "τ", Help: "standard deviation of a child's change of ln σ", Type: param.Real{Min: 1e-6, Max: 5}},
	},
}

func (s Self) String() string { return fmt.Sprintf("self-adaptation, τ = %.4g", s.Tau) }

// Memory implements Rule.
func (Self) Memory() float64 { return 0 }

// Free implements Rule. The drift is τ E[Z k(W)], where W = exp(τZ)X, and k(w) is λ times the mean weight of
// a child with W = w. It is an integral over Z and over the quantiles of X on each side of 0, and coarser
// rules in either give its error.
func (s Self) Free(p *selection.Problem) Walk {
	quantiles := order.TanhSinh(1.0 / 32)
	_, below, above := p.Law.First(0)
	var byParity [2]float64 // of the quantiles' nodes
	var coarse float64
	for _, side := range []struct{ sign, mass float64 }{{1, above}, {-1, below}} {
		if side.mass == 0 || side.sign < 0 && p.Elitist {
			continue
		}
		for i, tail := range quantiles.Nodes {
			x := quantile(p.Law, side.sign, side.mass*order.Above(tail))
			weight := side.mass * quantiles.Weights[i]
			fine, rough := s.meanZ(p, x)
			byParity[i%2], coarse = byParity[i%2]+weight*fine, coarse+weight*rough
		}
	}
	mean := byParity[0] + byParity[1]
	bound := 2*(math.Abs(byParity[0]-byParity[1])+math.Abs(mean-coarse)) + 1e-10*s.Tau + 1e-13
	return Walk{s.Tau * mean, s.Tau * bound, s.Tau * s.Tau / p.EffectiveMu()}.snapped()
}

// quantile returns the x of a given sign beyond which X has some probability.
func quantile(law step.Law, sign, beyond float64) float64 {
	const farthest = 600 // in ln|x|
	return sign * math.Exp(root.Bisect(-farthest, farthest, func(t float64) bool {
		_, below, above := law.First(sign * math.Exp(t))
		return sign > 0 && above > beyond || sign < 0 && below > beyond
	}))
}

// meanZ returns E[Z k(exp(τZ)x)] by the trapezoid rule, and by that on every second node. A rival is better
// if its X exceeds x exp(τ(Z − Z′)), so one row of tails serves all pairs of nodes.
func (s Self) meanZ(p *selection.Problem, x float64) (fine, coarse float64) {
	const reach = 8.5 // of Z
	h := min(0.1/s.Tau, 0.5/math.Log(float64(p.Lambda)+2))
	n := 2 * int(math.Ceil(reach/h/2))
	z, all, even := make([]float64, 2*n+1), make([]float64, 2*n+1), make([]float64, 2*n+1)
	for i := range z {
		z[i] = h * float64(i-n)
		if all[i] = h * distuv.UnitNormal.Prob(z[i]); i%2 == 0 {
			even[i] = 2 * all[i]
		}
	}
	tails := make([]float64, 4*n+1)
	for i := range tails {
		_, _, tails[i] = p.Law.First(x * math.Exp(s.Tau*h*float64(i-2*n)))
	}
	term := func(rule []float64, i int) float64 {
		better := min(max(vector.Dot(rule, tails[i:]), 1e-300), 1-1e-16)
		return rule[i] * z[i] * math.Exp(order.LogDensity(p.Strategy, better))
	}
	for i := range z {
		if fine += term(all, i); i%2 == 0 {
			coarse += term(even, i)
		}
	}
	return fine, coarse
}
