package adaptation

import (
	"fmt"
	"math"

	"esrepro/experiments/es/selection"
	"esrepro/experiments/param"
)

// CSA is cumulative step-size adaptation, with cumulation γ and damping d in N dimensions. With M* the
// move, and μ_eff = 1/Σw²:
//
//	p′ = (1 − γ)p + √(γ(2 − γ)μ_eff) C^(−1/2) M*,  σ′ = σ exp(γ/(2d) (‖p′‖²/N − 1)).
type CSA struct{ Cumulation, Damping, Dimension float64 }

var csaForm = param.Form{
	Name: "csa", Title: "CSA",
	Help: "cumulative step-size adaptation, for normal steps; a covariance is whitened out of the path",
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

// Free implements Rule. With X the first coordinate of √μ_eff M*, and q the chance that the parent stays,
// the drift is [2(1 − γ)(E X)² + γ(E X² − 1 − (N − 1)q)]/(2dN). The variance is that of a normal path
// with the same mean.
func (c CSA) Free(p *selection.Problem) Walk {
	var stays float64
	if p.Elitist {
		stays = math.Ldexp(1, -p.Lambda)
	}
	x, parents := normalMove(p.Strategy), p.EffectiveMu()
	gamma, gain, squaredMean := c.Cumulation, c.Gain(), parents*x.mean*x.mean
	length := 2*(1-gamma)/gamma*squaredMean + parents*x.square // E p₁²
	excess := length - 1 - (c.Dimension-1)*stays               // E‖p‖² − N
	span := (2 - gamma) / gamma
	variance := c.Dimension*(span+1/span) + 4*squaredMean*span*span + c.Dimension*c.Dimension*stays*(1-stays)
	doubt := x.doubt*length + 1e-12*(length+c.Dimension*stays)
	return Walk{gain * excess, gain * doubt, gain * gain * variance}.snapped()
}
