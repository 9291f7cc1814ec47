package vector

import "math"

// The leaves of this file hold complex numbers as two slices, of real and of imaginary parts.

// π/2 in two parts, such that k·halfPiHigh is exact for |k| < 2²⁰.
const (
	halfPiHigh = 0x1.921fb544p0
	halfPiLow  = math.Pi/2 - halfPiHigh
)

// Taylor coefficients of atan(t)/t in t², for |t| ≤ tan(π/16).
var atanTerms = [...]float64{1, -1. / 3, 1. / 5, -1. / 7, 1. / 9, -1. / 11, 1. / 13,
	-1. / 15, 1. / 17, -1. / 19, 1. / 21}

// Cis sets re + i·im to exp(iθ), for |θ| < 1e15. Beyond 1e6, the error is that of rounding θ.
func Cis(re, im, theta []float64) {
	n := whole(len(theta))
	if n > 0 {
		wideCis(re, im, theta[:n])
	}
	for i := n; i < len(theta); i++ {
		shifted := fold(theta[i], 2/math.Pi, rounder)
		k, quarters := shifted-rounder, math.Float64bits(shifted)
		sin, cos := sinCos(fold(k, -halfPiLow, fold(k, -halfPiHigh, theta[i])))
		if quarters&1 != 0 {
			sin, cos = cos, sin
		}
		re[i] = math.Float64frombits(math.Float64bits(cos) ^ (quarters+1)>>1<<63)
		im[i] = math.Float64frombits(math.Float64bits(sin) ^ quarters>>1<<63)
	}
}

// NormAndArg replaces each z = re + i·im by |z|² and arg z, for im ≥ 0 and |z| from 1e-150 to 1e150.
// Adding |z| to z halves its argument, and three halvings bring that of |re| + i·im below π/16.
func NormAndArg(re, im []float64) {
	n := whole(len(re))
	if n > 0 {
		wideNormAndArg(re[:n], im)
	}
	for i := n; i < len(re); i++ {
		x, yy := math.Abs(re[i]), float64(im[i]*im[i])
		norm := fold(x, x, yy)
		x += math.Sqrt(norm)
		x += math.Sqrt(fold(x, x, yy))
		x += math.Sqrt(fold(x, x, yy))
		t := im[i] / x
		z, c := float64(t*t), &atanTerms
		zz := float64(z * z)
		p := fold(fold(fold(c[10], z, c[9]), zz, fold(c[8], z, c[7])), zz, fold(c[6], z, c[5]))
		p = fold(fold(p, zz, fold(c[4], z, c[3])), zz, fold(c[2], z, c[1]))
		arg := float64(8 * fold(t*z, p, t))
		if re[i] < 0 {
			arg = math.Pi - arg
		}
		re[i], im[i] = norm, arg
	}
}

// Turn multiplies each re + i·im by 1 + a(x + iy). It negates a product below the real axis, and counts
// that in halfTurns.
func Turn(re, im, halfTurns []float64, a float64, x, y []float64) {
	n := whole(len(x))
	if n > 0 {
		wideTurn(re, im, halfTurns, a, x[:n], y)
	}
	for i := n; i < len(x); i++ {
		u, v := fold(a, x[i], 1), a*y[i]
		p, q := float64(re[i]*u)-float64(im[i]*v), float64(re[i]*v)+float64(im[i]*u)
		if q < 0 {
			p, q = -p, -q
			halfTurns[i]++
		}
		re[i], im[i] = p, q
	}
}
