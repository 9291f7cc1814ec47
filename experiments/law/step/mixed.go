package step

import (
	"math"
	"slices"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/vector"
)

// A mixedSection is a mixture on a line X = x.
type mixedSection struct {
	x, first  float64 // and h₁(x)
	parts     []part  // the components that have a density there
	likeliest int
}

// A part is a component with its weight, and its probability given x.
type part struct {
	Section
	law           Law
	weight, share float64
}

func (m *mixture) section(x float64) *mixedSection {
	s := &mixedSection{x: x}
	for k, c := range m.components {
		if density, _, _ := c.First(x); m.weights[k]*density > 0 {
			s.parts = append(s.parts, part{c.Given(x), c, m.weights[k], m.weights[k] * density})
			s.first += m.weights[k] * density
		}
	}
	if s.parts == nil { // off the support any conditional law will do
		s.parts = []part{{m.components[0].Given(x), m.components[0], m.weights[0], 1}}
		return s
	}
	for k := range s.parts {
		if s.parts[k].share /= s.first; s.parts[k].share > s.parts[s.likeliest].share {
			s.likeliest = k
		}
	}
	return s
}

func (s *mixedSection) Densities(dst, y []float64) {
	spare := make([]float64, 2*len(y))
	sum, each := spare[:len(y)], spare[len(y):]
	for _, p := range s.parts {
		p.Densities(each, y)
		vector.AddScaled(sum, p.weight, each)
	}
	copy(dst, sum)
}

func (s *mixedSection) Below(y float64) (below float64) {
	for _, p := range s.parts {
		below += p.share * p.Below(y)
	}
	return min(below, 1)
}

func (s *mixedSection) Kinks() (kinks []float64) {
	for _, p := range s.parts {
		kinks = union(kinks, p.Kinks())
	}
	return kinks
}

func union(a, b []float64) []float64 {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

// describe returns the shape of a mixture from those of its components.
func (m *mixture) describe() Shape {
	same := func(a, b, scale float64) bool { return math.Abs(a-b) <= 1e-14*scale }
	first := m.components[0].Shape()
	s := Shape{Elliptical: true, Linear: true, Slope: first.Slope}
	var x, y []marginal.Shape
	var positive, continuous []marginal.Truth
	for _, component := range m.components {
		c := component.Shape()
		x, y, s.Cost = append(x, c.X), append(y, c.Y), s.Cost+c.Cost
		positive, continuous = append(positive, c.Positive), append(continuous, c.Continuous)
		alike := same(c.X.Centre, first.X.Centre, c.X.Scale) && same(c.Slope, first.Slope, c.Y.Scale/c.X.Scale)
		s.Linear = s.Linear && c.Linear && alike && same(c.Y.Mean, first.Y.Mean, c.Y.Scale)
		s.Elliptical = s.Elliptical && c.Elliptical && alike && same(c.Y.Centre, first.Y.Centre, c.Y.Scale) &&
			same(c.Y.Scale/c.X.Scale*first.X.Scale, first.Y.Scale, first.Y.Scale)
	}
	s.X, s.Y = marginal.Mixed(m.weights, x), marginal.Mixed(m.weights, y)
	s.Positive, s.Continuous = marginal.Sum(positive, continuous)
	if s.X.Positive == marginal.No || s.Y.Positive == marginal.No {
		s.Positive = marginal.No
	}
	if s.Elliptical {
		s.Correlation = first.Correlation
	}
	return s
}
