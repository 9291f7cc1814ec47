package expression

import (
	"math"
	"math/big"
)

// Bits is a precision from which rounding to float64 gives the nearest number.
const Bits = 192

// pow is math.Pow, but rounds only once for the usual exponents, so that 10^30 is 1e30 on every CPU.
func pow(x, y float64) float64 {
	estimate := math.Pow(x, y)
	if x <= 0 || math.Abs(y) > 2000 || estimate == 0 || math.IsInf(estimate, 0) || math.IsNaN(estimate) || math.IsInf(x, 0) {
		return estimate
	}
	for q := 1; q <= 12; q++ {
		if p := math.Round(y * float64(q)); p/float64(q) == y {
			z := power(Root(new(big.Float).SetPrec(Bits).SetFloat64(x), q), int(math.Abs(p)))
			if p < 0 {
				z.Quo(big.NewFloat(1), z)
			}
			estimate, _ = z.Float64()
			break
		}
	}
	return estimate
}

// power returns xⁿ for n ≥ 0, by squaring.
func power(x *big.Float, n int) *big.Float {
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
		quotient := power(r, n-1)
		quotient.Quo(x, quotient)
		r.Mul(r, big.NewFloat(float64(n-1))).Add(r, quotient).Quo(r, big.NewFloat(float64(n)))
	}
	return r
}
