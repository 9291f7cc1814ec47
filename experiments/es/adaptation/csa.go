package adaptation

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/es/selection"
	"esrepro/experiments/param"
)

// CSA is cumulative step-size adaptation, with cumulation γ and damping d in N dimensions:
//
//	p′ = (1 − γ)p + √(γ(2 − γ)) C^(−1/2) M*,  σ′ = σ exp(γ/(2d) (‖p′‖²/N − 1)).
type CSA struct{ Cumulation, Damping, Dimension float64 }

var csaForm = param.Form{
	Name: "csa", Help: "cumulative step-size adaptation, for normal steps; a covariance is whitened out of the path",
	Keys: []param.Key{
		{Name: "cumulation", Symbol: "γ", Help: "weight of the last step in the path", Type: param.Real{Min: 1e-9, Max: 1}},
		{Name: "damping", Symbol: "d", Help: "divides each change of ln σ", Type: param.Real{Min: 1e-6, Max: 1e12}},
	},
}

func (c CSA) String() string {
	return fmt.Sprintf("CSA, N = %.7g, γ = %.4g, d = %.4g", c.Dimension, c.Cumulation, c.Damping)
}

// Gain returns the change of ln σ for each unit of ‖p‖² − N.
func (c CSA) Gain() float64 { return c.Cumulation / (2 * c.Damping * c.Dimension) }

// Memory implements Rule.
func (c CSA) Memory() float64 { return 1/c.Cumulation - 1 }

// Free implements Rule. The drift is [2(1 − γ)c₁,λ² + γ(E N²_λ:λ − 1)]/(2dN). The variance is that
// of a normal path with the same mean.
func (c CSA) Free(p *selection.Problem) Walk {
	mean, square := bestOfNormals(p.Lambda)
	gamma, gain := c.Cumulation, c.Gain()
	excess := 2*(1-gamma)/gamma*mean*mean + square - 1 // E‖p‖² − N
	span := (2 - gamma) / gamma
	variance := c.Dimension*(span+1/span) + 4*mean*mean*span*span
	return Walk{gain * excess, 1e-12 * gain * (1 + excess), gain * gain * variance}.snapped()
}

// bestOfNormals returns the first two moments of the largest of λ standard normals, by the
// trapezoid rule, which is exact to rounding for this integrand.
func bestOfNormals(lambda int) (mean, square float64) {
	const h = 1.0 / 32
	n := float64(lambda)
	for x := -9.0; x < 11; x += h {
		mass := h * n * distuv.UnitNormal.Prob(x) * math.Exp((n-1)*math.Log1p(-distuv.UnitNormal.CDF(-x)))
		mean, square = mean+mass*x, square+mass*x*x
	}
	return mean, square
}
