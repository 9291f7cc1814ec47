package adaptive

import (
	"context"
	"math"
	"slices"

	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// csa runs cumulative step-size adaptation. Selection acts on two coordinates of the path. The
// other N − 2 matter only by their squared length, so the cost does not grow with N.
type csa struct {
	adaptation.CSA
	distances
	selector     selection.Selector
	stream       *random.Stream
	keep, weight float64 // 1 − γ and √(γ(2 − γ))
	xx, yx, yy   float64 // weight·C^(−1/2), as a lower triangle

	first, second, rest []float64 // of the path: p₁, p₂ and p₃² + … + p_N²
	logShrink, shrink   []float64 // ln(σ/σ′) and σ/σ′
}

func newCSA(r adaptation.CSA, p *selection.Problem, stream *random.Stream, start distances, generations int64) *csa {
	chains := len(start.delta)
	column := func() []float64 { return make([]float64, chains) }
	weight := math.Sqrt(r.Cumulation * (2 - r.Cumulation))
	spread, slope, residual := p.Law.(step.Normal).Regression()
	return &csa{
		CSA: r, distances: start, selector: p.Screened(stream, chains, generations), stream: stream,
		keep: 1 - r.Cumulation, weight: weight,
		xx: weight / spread, yx: -weight * slope / residual, yy: weight / residual,
		first: column(), second: column(), rest: slices.Repeat([]float64{r.Dimension - 2}, chains),
		logShrink: column(), shrink: column(),
	}
}

func (c *csa) advance(ctx context.Context, generations int64, growth []float64) error {
	n := len(growth)
	first, second, rest, logShrink, shrink := c.first[:n], c.second[:n], c.rest[:n], c.logShrink[:n], c.shrink[:n]
	keep, xx, yx, yy, gain, dimension, delta := c.keep, c.xx, c.yx, c.yy, c.Gain(), c.Dimension, c.delta[:n]
	for range generations {
		selected, err := c.selector.Select(ctx, delta)
		if err != nil {
			return err
		}
		if dimension > 2 {
			c.advanceRest()
		}
		ys := selected.Y[:n]
		for i, x := range selected.X[:n] {
			p := float64(keep*first[i]) + float64(xx*x)
			q := float64(keep*second[i]) + float64(yx*x) + float64(yy*ys[i])
			first[i], second[i] = p, q
			logShrink[i] = gain * (dimension - rest[i] - float64(p*p) - float64(q*q))
		}
		vector.Exp(shrink, logShrink)
		for i, g := range selected.G[:n] {
			growth[i] -= logShrink[i]
			c.move(i, (delta[i]-g)*shrink[i], g, -logShrink[i])
		}
	}
	return nil
}

// advanceRest adds a normal step to the unselected coordinates: one draw along the path, and χ²
// with N − 3 degrees of freedom across it.
func (c *csa) advanceRest() {
	for i, square := range c.rest {
		along := float64(c.keep*math.Sqrt(square)) + float64(c.weight*c.stream.Normal())
		c.rest[i] = float64(along*along) + float64(c.weight*c.weight*c.stream.ChiSquare(c.Dimension-3))
	}
}
