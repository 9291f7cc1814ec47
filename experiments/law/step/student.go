package step

import (
	"fmt"
	"math"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// Student is the spherical law of N(0, I)/√(χ²_ν/ν). X is t(ν), and given X = x, Y is t(ν + 1)
// times √((ν + x²)/(ν + 1)).
type Student struct{ Nu float64 }

var studentForm = param.Form{
	Name: "student", Help: "spherical Student: N(0, I)/√(χ²_ν/ν), not rescaled", Keys: []param.Key{marginal.Nu},
}

func (s Student) String() string { return fmt.Sprintf("spherical t(%.6g)", s.Nu) }

// radius returns √(ν + x²).
func (s Student) radius(x float64) float64 {
	if square := float64(x * x); square < 1e300 {
		return math.Sqrt(s.Nu + square)
	}
	return math.Abs(x)
}

// Transform implements Law.
func (s Student) Transform(u, v, x, y []float64) {
	marginal.Student{Nu: s.Nu}.Quantiles(x, u)
	marginal.Student{Nu: s.Nu + 1}.Quantiles(y, v)
	scale := 1 / math.Sqrt(s.Nu+1)
	x, y = x[:len(u)], y[:len(u)]
	for i := range x {
		y[i] *= scale * s.radius(x[i])
	}
}

// Sample implements Law.
func (s Student) Sample(stream *random.Stream, x, y []float64) { invert(s, stream, x, y) }

// Density implements Law.
func (s Student) Density(x, y float64) float64 {
	return math.Exp(-(s.Nu/2+1)*math.Log1p((x*x+y*y)/s.Nu)) / (2 * math.Pi)
}

// First implements Law.
func (s Student) First(x float64) (density, below, above float64) {
	return first(marginal.Student{Nu: s.Nu}, x)
}

// Conditional implements Law.
func (s Student) Conditional(x, y float64) float64 {
	below, _ := marginal.Student{Nu: s.Nu + 1}.CDF(y / s.radius(x) * math.Sqrt(s.Nu+1))
	return below
}
