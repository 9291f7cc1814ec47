package step

import (
	"fmt"
	"math"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// Student is the spherical law of N(0, I)/√(χ²_ν/ν). X is t(ν), and given X = x, Y is t(ν + 1)
// times √((ν + x²)/(ν + 1)).
type Student struct{ Nu float64 }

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

// Bounds implements Law.
func (s Student) Bounds(u0, u1 float64, v, lo, hi []float64) { atEnds(s, u0, u1, v, lo, hi) }

// Given implements Law.
func (s Student) Given(x float64) Section { return studentSection{pointwise{s, x}, s.Nu} }

type studentSection struct {
	pointwise
	nu float64
}

func (s studentSection) Densities(dst, y []float64) {
	dst = dst[:len(y)]
	for i := range y {
		dst[i] = (s.x*s.x + y[i]*y[i]) / s.nu
	}
	vector.Log1p(dst, dst)
	vector.Scale(dst, -(s.nu/2 + 1), dst)
	vector.Exp(dst, dst)
	vector.Scale(dst, 1/(2*math.Pi), dst)
}

// Shape implements Law.
func (s Student) Shape() Shape { return Standard.elliptical(marginal.Student{Nu: s.Nu}.Shape(), 200) }

// Tail implements Law. A long step points anywhere, so rivals thin no tail but that of −X.
func (s Student) Tail(a, b, rivals float64) marginal.Tail {
	if b == 0 && a < 0 {
		return marginal.Tail{Index: (1 + rivals) * s.Nu}
	}
	return marginal.Tail{Index: s.Nu}
}
