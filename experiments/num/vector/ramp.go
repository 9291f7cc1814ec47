package vector

import "math"

// A LogRamp is Base + Slope·log₂|x|, held between Least and Most, which lie from 0 to 65535.
type LogRamp struct{ Base, Slope, Least, Most float64 }

// With |x| = 2ᵉ(1 + m), Ramp takes e + m + bend·m(1 − m) for log₂|x|. That errs by at most LogRampError,
// and more only by counting 0 and subnormal numbers as about 2⁻¹⁰²³.
const (
	bend         = 0.3466
	LogRampError = 0.008
)

// Ramp sets the top 16 bits of each word to the first ramp at a positive x, or to the second at a negative one,
// rounded to the nearest. It sets all the other bits.
func Ramp(words []uint64, x []float64, ramps *[2]LogRamp) {
	n := whole(len(x))
	if n > 0 {
		wideRamp(words, x[:n], ramps)
	}
	for i := n; i < len(x); i++ {
		b := math.Float64bits(x[i])
		r, m := &ramps[b>>63], math.Float64frombits(b&fraction|oneBits)-1
		log := fold(m, fold(m, -bend, 1+bend), float64(int(b<<1>>53)-1023))
		words[i] = math.Float64bits(min(max(fold(log, r.Slope, r.Base), r.Least), r.Most)+rounder)<<48 | (1<<48 - 1)
	}
}
