// Package bigroot takes powers and roots in extended precision, so that a float64 result is rounded only
// once, and is the same on every CPU.
package bigroot

import (
	"math"
	"math/big"
)

// Bits is a precision from which rounding to float64 gives the nearest number.
const Bits = 192

// Power returns xⁿ for n ≥ 0, by squaring.
func Power(x *big.Float, n int) *big.Float {
	z, square := big.NewFloat(1).SetPrec(Bits), new(big.Float).Copy(x)
	for ; n > 0; n /= 2 {
		if n%2 == 1 {
			z.Mul(z, square)
		}
		square.Mul(square, square)
	}
	return z
}

// Root returns the positive n-th root of x > 0, by Newton's method: r ← ((n−1)r + x/rⁿ⁻¹)/n.
func Root(x *big.Float, n int) *big.Float {
	var mantissa big.Float
	exponent := x.MantExp(&mantissa)
	m, _ := mantissa.Float64()
	whole, fraction := math.Modf((math.Log2(m) + float64(exponent)) / float64(n))
	r := big.NewFloat(math.Exp2(fraction)).SetPrec(Bits)
	r.SetMantExp(r, int(whole))
	for range 4 { // each step doubles the 40 or more bits that are right
		quotient := Power(r, n-1)
		quotient.Quo(x, quotient)
		r.Mul(r, big.NewFloat(float64(n-1))).Add(r, quotient).Quo(r, big.NewFloat(float64(n)))
	}
	return r
}
