package formula

import (
	"math"
	"math/big"

	"esrepro/internal/bigroot"
)

// The exponents p/q that pow rounds only once.
const (
	maxExponent    = 2000
	maxDenominator = 12
)

// pow is math.Pow, but rounds only once for the usual exponents, so that 10^30 is 1e30 on every CPU.
func pow(x, y float64) float64 {
	estimate := math.Pow(x, y)
	switch {
	case y == 2:
		return x * x
	case x <= 0 || math.Abs(y) > maxExponent || estimate == 0 || !finite(estimate) || !finite(x):
		return estimate
	}
	for q := 1; q <= maxDenominator; q++ {
		if p := math.Round(y * float64(q)); p/float64(q) == y {
			z := bigroot.Power(bigroot.Root(new(big.Float).SetPrec(bigroot.Bits).SetFloat64(x), q), int(math.Abs(p)))
			if p < 0 {
				z.Quo(big.NewFloat(1), z)
			}
			estimate, _ = z.Float64()
			break
		}
	}
	return estimate
}
