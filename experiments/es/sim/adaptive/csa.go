package adaptive

import (
	"math"
	"slices"

	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/random"
)

// csa runs cumulative step-size adaptation. Selection acts on two coordinates of the path. The
// other N − 2 matter only by their squared length, so the cost does not grow with N.
type csa struct {
	adaptation.CSA
	stream       *random.Stream
	keep, weight float64 // 1 − γ and √(γ(2 − γ))
	xx, yx, yy   float64 // weight·√μ_eff·C^(−1/2), as a lower triangle

	first, second, rest []float64 // of the path: p₁, p₂ and p₃² + … + p_N²
	along, across       []float64 // draws for the last
}

func newCSA(r adaptation.CSA, p *selection.Problem, stream *random.Stream, chains int) *csa {
	weight := math.Sqrt(r.Cumulation * (2 - r.Cumulation))
	scaled := weight * math.Sqrt(p.EffectiveMu())
	normal, _ := step.AsNormal(p.Law)
	spread, slope, residual := normal.Regression()
	return &csa{
		CSA: r, stream: stream, keep: 1 - r.Cumulation, weight: weight,
		xx: scaled / spread, yx: -scaled * slope / residual, yy: scaled / residual,
		first: make([]float64, chains), second: make([]float64, chains),
		along: make([]float64, chains), across: make([]float64, chains),
		rest: slices.Repeat([]float64{r.Dimension - 2}, chains),
	}
}

func (c *csa) adapt(logShrink []float64, move *selection.Generation) {
	if c.Dimension > 2 {
		c.advanceRest(move.Rest)
	}
	n := len(logShrink)
	first, second, rest, ys := c.first[:n], c.second[:n], c.rest[:n], move.Y[:n]
	keep, xx, yx, yy, gain, dimension := c.keep, c.xx, c.yx, c.yy, c.Gain(), c.Dimension
	for i, x := range move.X[:n] {
		p := float64(keep*first[i]) + float64(xx*x)
		q := float64(keep*second[i]) + float64(yx*x) + float64(yy*ys[i])
		first[i], second[i] = p, q
		logShrink[i] = gain * (dimension - rest[i] - float64(p*p) - float64(q*q))
	}
}

// advanceRest adds a normal step, shortened by some factor, to the unselected coordinates: one draw along
// the path, and χ² with N − 3 degrees of freedom across it.
func (c *csa) advanceRest(factors []float64) {
	c.stream.Normals(c.along)
	c.stream.ChiSquares(c.across, c.Dimension-3)
	for i, square := range c.rest {
		weight := c.weight * factors[i]
		along := float64(c.keep*math.Sqrt(square)) + float64(weight*c.along[i])
		c.rest[i] = float64(along*along) + float64(weight*weight*c.across[i])
	}
}
