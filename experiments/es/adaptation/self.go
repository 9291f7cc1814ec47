package adaptation

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/es/selection"
	"esrepro/experiments/param"
)

// Self is σ-self-adaptation: a child draws ξ = exp(τZ) and takes the step ξM, and σ′ = σξ*.
// An infeasible child redraws both.
type Self struct{ Tau float64 }

var selfForm = param.Form{
	Name: "self", Help: "σ-self-adaptation with log-normal mutations, for any steps",
	Keys: []param.Key{
		{Name: "tau", Symbol: "τ", Help: "standard deviation of a child's change of ln σ", Type: param.Real{Min: 1e-6, Max: 5}},
	},
}

func (s Self) String() string { return fmt.Sprintf("self-adaptation, τ = %.4g", s.Tau) }

// Memory implements Rule.
func (Self) Memory() float64 { return 0 }

// Free implements Rule. The drift is τ E Z*, where Z* belongs to the largest of λ draws of
// W = exp(τZ)X. It is an integral over t = ln|W| on each side of 0, by the trapezoid rule in r,
// where t = centre + width·sinh r. Every second node alone gives the error.
func (s Self) Free(p *selection.Problem) Walk {
	const h, nodes, farthest = 1.0 / 16, 128, 500
	tail := 1 / (2 * float64(p.Lambda))
	var x, y [2]float64
	p.Law.Transform([]float64{tail, tail / 4}, []float64{0.5, 0.5}, x[:], y[:])
	centre, width := math.Log(x[0]), (math.Log(x[1]/x[0])+s.Tau)/2

	var sums [2]float64 // of the even and the odd nodes
	for i := range 2*nodes + 1 {
		r := h * float64(i-nodes)
		if t := centre + width*math.Sinh(r); math.Abs(t) < farthest {
			w := math.Exp(t)
			sums[i%2] += h * width * math.Cosh(r) * (s.winning(p, w) + s.winning(p, -w))
		}
	}
	bound := math.Abs(sums[0]-sums[1]) + 1e-10*s.Tau + 1e-13
	return Walk{s.Tau * (sums[0] + sums[1]), s.Tau * bound, s.Tau * s.Tau}.snapped()
}

// winning returns λ P(W ≤ w)^(λ−1) times the density of E[Z; W ∈ dw] in ln|w|.
func (s Self) winning(p *selection.Problem, w float64) float64 {
	h := min(0.5, 0.1/s.Tau)
	var above, moment float64
	for i := -math.Ceil(8.5 / h); i*h < 8.5+h/2; i++ {
		z := i * h
		x, weight := w*math.Exp(-s.Tau*z), h*distuv.UnitNormal.Prob(z)
		density, _, tail := p.Law.First(x)
		above, moment = above+weight*tail, moment+weight*z*density*math.Abs(x)
	}
	n := float64(p.Lambda)
	return n * math.Exp((n-1)*math.Log1p(-min(above, 1))) * moment
}
