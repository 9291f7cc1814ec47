package step

import (
	"math"
	"strings"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// affine is the law of (meanX + X′, meanY + slope·X′ + scaleY·Y), where X′ = scaleX·X. Such a map keeps the
// order of x, and of y given x. Only a spherical law is given a slope.
type affine struct {
	of                    Law
	meanX, meanY          float64
	scaleX, slope, scaleY float64
	note                  string // follows the name
}

func (a affine) String() string {
	if strings.Contains(a.note, " = ") { // a mean or a matrix
		return strings.TrimPrefix(a.of.String(), "spherical ") + a.note
	}
	return a.of.String() + a.note
}

func (a affine) forward(x, y []float64) {
	y = y[:len(x)]
	for i := range x {
		scaled := float64(a.scaleX * x[i])
		x[i], y[i] = a.meanX+scaled, a.meanY+float64(a.slope*scaled)+float64(a.scaleY*y[i])
	}
}

// back returns the inner law's x, and the y at which its own is 0.
func (a affine) back(x float64) (inner, origin float64) {
	return (x - a.meanX) / a.scaleX, a.meanY + a.slope*(x-a.meanX)
}

func (a affine) Transform(u, v, x, y []float64) {
	a.of.Transform(u, v, x, y)
	a.forward(x[:len(u)], y)
}

func (a affine) Sample(s *random.Stream, x, y []float64) {
	a.of.Sample(s, x, y)
	a.forward(x, y)
}

func (a affine) Bounds(u0, u1 float64, v, lo, hi []float64) {
	a.of.Bounds(u0, u1, v, lo, hi)
	x, y := []float64{u0, u1}, []float64{0.5, 0.5}
	if a.slope != 0 {
		a.of.Transform(x, y, x, y)
	}
	left, right := float64(a.slope*a.scaleX*x[0]), float64(a.slope*a.scaleX*x[1])
	for j := range v {
		lo[j] = a.meanY + min(left, right) + float64(a.scaleY*lo[j])
		hi[j] = a.meanY + max(left, right) + float64(a.scaleY*hi[j])
	}
}

func (a affine) Density(x, y float64) float64 {
	inner, origin := a.back(x)
	return a.of.Density(inner, (y-origin)/a.scaleY) / (a.scaleX * a.scaleY)
}

func (a affine) First(x float64) (density, below, above float64) {
	inner, _ := a.back(x)
	density, below, above = a.of.First(inner)
	return density / a.scaleX, below, above
}

func (a affine) Conditional(x, y float64) float64 {
	inner, origin := a.back(x)
	return a.of.Conditional(inner, (y-origin)/a.scaleY)
}

func (a affine) Given(x float64) Section {
	inner, origin := a.back(x)
	return affineSection{a.of.Given(inner), origin, a.scaleY, 1 / (a.scaleX * a.scaleY)}
}

type affineSection struct {
	of                    Section
	origin, scale, factor float64
}

func (s affineSection) Densities(dst, y []float64) {
	dst = dst[:len(y)]
	for i := range y {
		dst[i] = (y[i] - s.origin) / s.scale
	}
	s.of.Densities(dst, dst)
	vector.Scale(dst, s.factor, dst)
}

func (s affineSection) Below(y float64) float64 { return s.of.Below((y - s.origin) / s.scale) }

func (s affineSection) Kinks() []float64 {
	return marginal.Shape{Kinks: s.of.Kinks()}.Affine(s.origin, s.scale).Kinks
}

func (a affine) Shape() Shape {
	s := a.of.Shape()
	width := math.Hypot(a.slope*a.scaleX, a.scaleY)
	s.X, s.Y = s.X.Affine(a.meanX, a.scaleX), s.Y.Affine(a.meanY, width)
	s.Slope = a.slope + s.Slope*a.scaleY/a.scaleX
	s.Correlation += a.slope * a.scaleX / width
	return s
}

func (a affine) Tail(p, q, rivals float64) marginal.Tail {
	return a.of.Tail((p+q*a.slope)*a.scaleX, q*a.scaleY, rivals)
}
