package quadform

import (
	"math"
	"math/cmplx"
	"slices"

	"esrepro/experiments/num/root"
	"esrepro/experiments/num/vector"
)

// A contour is the trapezoid rule for the inverse transform at one ψ, with s in units of 1/ψ:
//
//	(1/2πi) ∫ eˢ L(s) g(s) ds = exp(logScale) Σ Re(weight · g(node)).
//
// With g = 1 that is ψf. With g = 1/s it is F, or F − 1 if the contour passes left of 0.
type contour struct {
	nodes, weights []complex128 // the first node is the saddle point
	logScale       float64
	error          float64 // relative
}

func (c contour) upper() bool { return real(c.nodes[0]) < 0 }

// The path is the hyperbola i sinh u − tan(π/8)(cosh u − 1). The integrand is analytic and decays
// for |Im u| < π/8, so the rule's error is about exp(−2π(π/8)/step) = 1e-17.
const step = 1.0 / 16

var path = func() (p [13]struct{ points, tangents segment }) {
	const lean = math.Sqrt2 - 1
	for i := range len(p) * segmentLen {
		part, k := &p[i/segmentLen], i%segmentLen
		sinh, cosh := math.Sinh(step*float64(i)), math.Cosh(step*float64(i))
		part.points.re[k], part.points.im[k] = -lean*(cosh-1), sinh
		// The tangent is divided by i, and counts for both halves.
		part.tangents.re[k], part.tangents.im[k] = cosh*step/math.Pi, lean*sinh*step/math.Pi
	}
	p[0].tangents.re[0] /= 2
	return p
}()

// Pole returns the b = ψ/2Δ for which r = b/(b + s), with s in units of 1/ψ.
// It is capped where r is 1 to any precision.
func (t Term) Pole(psi float64) float64 { return min(psi/t.Eigenvalue/2, 1e150) }

const usualNodes = 3 * segmentLen

// contour returns the rule at ψ. It overwrites the nodes and weights of a spare one, which may be empty.
func (l *Law) contour(psi float64, spare contour) contour {
	s0, width := l.saddle(psi)
	c := contour{logScale: s0}
	c.nodes, c.weights = slices.Grow(spare.nodes[:0], usualNodes), slices.Grow(spare.weights[:0], usualNodes)
	size := math.Abs(s0) + 4*width + 2*l.Shape() // of the terms whose rounding errors add up
	factors := make([]factor, 0, 32)             // so many stay on the stack
	for _, t := range l.Terms {
		b := t.Pole(psi)
		d := b + s0
		logR := -math.Log1p(s0 / b)
		if b < 1e-200 {
			logR = math.Log(psi) - math.Log(2*t.Eigenvalue*d)
		} else if d < b/2 {
			logR = math.Log(b / d)
		}
		share := t.Multiplicity/2*logR - t.Offset/2*s0/d
		c.logScale += share
		size += math.Abs(share)
		factors = append(factors, factor{1 / d, t.Multiplicity, t.Offset / 2 * b / d})
	}
	c.error = 0x1p-50 * (16 + size + math.Abs(math.Log(psi)))
	c.nodes, c.weights = weigh(c.nodes, c.weights, factors, s0, width)
	return c
}

// weigh appends nodes until their weights vanish.
func weigh(nodes, weights []complex128, factors []factor, s0, width float64) (_, _ []complex128) {
	var ds, values segment
	for i := range path {
		part := &path[i]
		vector.Scale(ds.re[:], width, part.points.re[:])
		vector.Scale(ds.im[:], width, part.points.im[:])
		values.integrand(factors, &ds)
		for k := range segmentLen {
			w := values.at(k) * part.tangents.at(k)
			nodes, weights = append(nodes, complex(s0+ds.re[k], ds.im[k])), append(weights, scale(width, w))
			if math.Abs(real(w))+math.Abs(imag(w)) < 1e-19 {
				return nodes, weights
			}
		}
	}
	return nodes, weights
}

// saddle returns the point where eˢL(s)/|s| is least along the real axis, and the width of its
// peak across the axis. The point lies right of 0 below the mean, and left of 0 above it.
func (l *Law) saddle(psi float64) (s, width float64) {
	lo, hi := 1.0, 1+l.Shape()
	for _, t := range l.Terms {
		hi += t.Offset / 8
	}
	start := lo
	if psi > l.mean {
		lo, hi = -psi/l.largest/2, 0
		start = max(lo/2, -psi/l.deviation)
	}
	// Any s in the bracket gives a valid contour, so the search need not converge.
	s, _ = root.Newton(lo, hi, start, func(s float64) (slope, curvature float64, done bool) {
		slope, curvature = 1-1/s, 1/(s*s)
		for _, t := range l.Terms {
			b := t.Pole(psi)
			inverse := 1 / (b + s)
			offset := t.Offset * b * inverse
			slope -= (t.Multiplicity + offset) / 2 * inverse
			curvature += (t.Multiplicity/2 + offset) * inverse * inverse
		}
		width = 1 / math.Sqrt(curvature)
		return slope, curvature, math.Abs(slope)*width < 1e-3
	})
	return s, width
}

// over returns a/b. It is quicker than the operator, which guards against overflow.
func over(a, b complex128) complex128 { return scale(1/norm(b), a*cmplx.Conj(b)) }

func norm(z complex128) float64 { return real(z)*real(z) + imag(z)*imag(z) }

func scale(a float64, z complex128) complex128 { return complex(a*real(z), a*imag(z)) }
