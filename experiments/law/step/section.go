package step

import "esrepro/experiments/num/random"

// pointwise is the Section of a law that gains nothing from a fixed x.
type pointwise struct {
	law Core
	x   float64
}

func (p pointwise) Densities(dst, y []float64) {
	for i := range y {
		dst[i] = p.law.Density(p.x, y[i])
	}
}

func (p pointwise) Below(y float64) float64 { return p.law.Conditional(p.x, y) }

func (pointwise) Kinks() []float64 { return nil }

// density returns the joint density at one point of a section.
func density(s Section, y float64) float64 {
	point := []float64{y}
	s.Densities(point, point)
	return point[0]
}

// invert samples a law by its Transform.
func invert[L Core](law L, s *random.Stream, x, y []float64) {
	s.Tails(x)
	s.Tails(y)
	law.Transform(x, y, x, y)
}

// at returns the step at one pair of uniforms.
func at(law Core, u, v float64) (x, y float64) {
	step := []float64{u, v}
	law.Transform(step[:1], step[1:], step[:1], step[1:])
	return step[0], step[1]
}

// column returns the steps at one u and each v.
func column(law Core, u float64, v []float64) (x, y []float64) {
	x, y = make([]float64, len(v)), make([]float64, len(v))
	setColumn(law, u, v, x, y)
	return x, y
}

func setColumn(law Core, u float64, v, x, y []float64) {
	for j := range x {
		x[j] = u
	}
	law.Transform(x, v, x, y)
}

// atEnds is Bounds for a law whose y is monotone in u on each side of ½.
func atEnds(law Core, u0, u1 float64, v, lo, hi []float64) {
	x := make([]float64, len(v))
	setColumn(law, u0, v, x, lo[:len(v)])
	setColumn(law, u1, v, x, hi[:len(v)])
	for j := range v {
		lo[j], hi[j] = min(lo[j], hi[j]), max(lo[j], hi[j])
	}
}
