package quadform

import (
	"math"
	"math/cmplx"

	"esrepro/experiments/num/root"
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

var path = func() (p [400]struct{ point, tangent complex128 }) {
	const lean = math.Sqrt2 - 1
	for k := range p {
		sinh, cosh := math.Sinh(step*float64(k)), math.Cosh(step*float64(k))
		p[k].point = complex(-lean*(cosh-1), sinh)
		p[k].tangent = complex(cosh, lean*sinh) * step / math.Pi // divided by i, for both halves
	}
	p[0].tangent /= 2
	return p
}()

// Pole returns the b = ψ/2Δ for which r = b/(b + s), with s in units of 1/ψ.
// It is capped where r is 1 to any precision.
func (t Term) Pole(psi float64) float64 { return min(psi/t.Eigenvalue/2, 1e150) }

func (l *Law) contour(psi float64) contour {
	s0, width := l.saddle(psi)
	c := contour{logScale: s0, nodes: make([]complex128, 0, 96), weights: make([]complex128, 0, 96)}
	size := math.Abs(s0) + 4*width + 2*l.Shape() // of the terms whose rounding errors add up
	factors := make([]factor, len(l.Terms))
	for i, t := range l.Terms {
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
		factors[i] = factor{1 / d, t.Multiplicity, t.Offset / 2 * b / d}
	}
	c.error = 0x1p-50 * (16 + size + math.Abs(math.Log(psi)))
	for _, p := range &path {
		ds := scale(width, p.point)
		w := cmplx.Exp(ds-logRatio(factors, ds)) * scale(width, p.tangent)
		c.nodes, c.weights = append(c.nodes, complex(s0, 0)+ds), append(c.weights, w)
		if math.Abs(real(w))+math.Abs(imag(w)) < 1e-19*width {
			break
		}
	}
	return c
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

// A factor is a Term seen from the saddle point s₀. With w = (s − s₀)·inverse, it divides L(s₀)
// by (1 + w)^(m/2) exp(offset · w/(1 + w)).
type factor struct{ inverse, multiplicity, offset float64 }

// logRatio returns ln L(s₀) − ln L(s₀ + ds), up to a multiple of 2πi, for Im ds ≥ 0.
// Simple eigenvalues share one logarithm. Each turns their product anticlockwise by less than π,
// so counting its crossings of the real axis finds the branch of the square root.
func logRatio(factors []factor, ds complex128) complex128 {
	var sum complex128
	product, halfTurns := complex(1, 0), 0.0
	for _, f := range factors {
		w := scale(f.inverse, ds)
		z := 1 + w
		if f.offset != 0 {
			sum += scale(f.offset/norm(z), w*cmplx.Conj(z))
		}
		if f.multiplicity > 1 {
			sum += scale(f.multiplicity/2, log(z))
			continue
		}
		product *= z
		if imag(product) < 0 {
			product, halfTurns = -product, halfTurns+1
		}
		if norm(product) > 1e200 {
			sum, product = sum+scale(0.5, log(product)), 1
		}
	}
	return sum + scale(0.5, log(product)+complex(0, math.Pi*math.Mod(halfTurns, 4)))
}

// log is twice as fast as cmplx.Log, which guards against overflow.
func log(z complex128) complex128 { return complex(math.Log(norm(z))/2, cmplx.Phase(z)) }

func norm(z complex128) float64 { return real(z)*real(z) + imag(z)*imag(z) }

func scale(a float64, z complex128) complex128 { return complex(a*real(z), a*imag(z)) }
