package step

import (
	"math"
	"slices"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
)

// Complete returns the Law of a Core. It finds the scales, moments and tails numerically, from Transform. It
// knows of no kink, leaves it undecided whether the density is positive and continuous, and has infinite
// Bounds, which makes simulation slower. To state any of these, embed the result and replace the method.
func Complete(core Core) Law {
	c := &completed{Core: core}
	const cells = 40 // on each side of a grid of equal probabilities
	var x, y []float64
	for i := range cells {
		for j := range cells {
			x, y = append(x, tailOf((float64(i)+0.5)/cells)), append(y, tailOf((float64(j)+0.5)/cells))
		}
	}
	core.Transform(x, y, x, y)
	c.shape = Shape{X: bulkOf(x), Y: bulkOf(y), Cost: 200}
	c.rays = newRays(core, c.shape, deepRays)
	c.shape.X.Left, c.shape.X.Right = c.Tail(-1, 0, 0), c.Tail(1, 0, 0)
	c.shape.Y.Left, c.shape.Y.Right = c.Tail(0, -1, 0), c.Tail(0, 1, 0)
	for axis, s := range []*marginal.Shape{&c.shape.X, &c.shape.Y} {
		standard := func(x, y float64) float64 { return ([2]float64{x, y}[axis] - s.Centre) / s.Scale }
		square := func(x, y float64) float64 { return standard(x, y) * standard(x, y) }
		s.SetMoments(expect(core, standard), expect(core, square))
	}
	return c
}

// bulkOf returns the quartiles of a sample, which it sorts, as a shape with no known ends.
func bulkOf(x []float64) marginal.Shape {
	slices.Sort(x)
	quartile := func(k int) float64 { return (x[k*len(x)/4-1] + x[k*len(x)/4]) / 2 }
	s := marginal.Bulk(quartile(1), quartile(2), quartile(3))
	s.Min, s.Max = math.Inf(-1), math.Inf(1)
	return s
}

type completed struct {
	Core
	shape Shape
	rays
}

func (c *completed) Sample(s *random.Stream, x, y []float64) { invert(c.Core, s, x, y) }

func (*completed) Bounds(_, _ float64, v, lo, hi []float64) {
	for j := range v {
		lo[j], hi[j] = math.Inf(-1), math.Inf(1)
	}
}

func (c *completed) Given(x float64) Section { return pointwise{c.Core, x} }

func (c *completed) Shape() Shape { return c.shape }
