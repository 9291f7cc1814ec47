package step

import (
	"math"
	"sync"

	"esrepro/experiments/law/internal/primitive"
	"esrepro/experiments/law/internal/survey"
	"esrepro/experiments/law/marginal"
)

// A writtenSection is the exact route's integral along y. Without mass it has no line.
type writtenSection struct {
	law     *written
	x, mass float64
	line    *survey.Line
	cdf     *primitive.Primitive
	kinks   func() []float64
}

func (w *written) integrate(x, depth float64) (*writtenSection, *survey.Fault) {
	s := &writtenSection{law: w, x: x}
	line, fault := w.plane.Section(x, depth)
	if line == nil {
		return s, fault
	}
	if cdf := primitive.New(line.Formula.Along, line.Panels, primitive.OfFormula); cdf.Total != 0 {
		s.kinks = sync.OnceValue(line.Kinks)
		s.line, s.cdf, s.mass = line, cdf, scaled(cdf.Total, line.LogScale-w.plane.LogScale)
	}
	return s, nil
}

func (w *written) section(x float64) *writtenSection {
	return sections.Get(place{w, x}, func() *writtenSection {
		s, fault := w.integrate(x, deep)
		if fault != nil { // no value that rests on it may pass for right
			s.mass = math.NaN()
		}
		return s
	})
}

func (s *writtenSection) moments() (meanAndVariance [2]float64) {
	if s.line == nil {
		return meanAndVariance
	}
	mean := s.cdf.Mean(func(y float64) float64 { return y })
	return [2]float64{mean, s.cdf.Mean(func(y float64) float64 { return (y - mean) * (y - mean) })}
}

func (s *writtenSection) Densities(dst, y []float64) { pointwise{s.law, s.x}.Densities(dst, y) }

func (s *writtenSection) Below(y float64) (below float64) {
	if s.line == nil { // off the support any conditional law will do
		below, _ = marginal.Logistic{}.CDF((y - s.law.shape.Y.Centre) / s.law.shape.Y.Scale)
		return below + s.mass
	}
	below, _ = s.cdf.CDF(y)
	return below
}

func (s *writtenSection) Kinks() []float64 {
	if s.line == nil {
		return nil
	}
	return s.kinks()
}
