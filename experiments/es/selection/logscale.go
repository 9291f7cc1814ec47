package selection

import "math"

// A logScale numbers ranges of x ≥ 0 that are even up to a unit, and grow geometrically beyond it. The number
// is the exponent and the leading bits of the mantissa of 1 + x/unit, as a float64 stores them.
type logScale struct {
	perUnit float64
	shift   uint // drops the other bits
}

const (
	mantissaBits = 52
	oneBits      = 1023 << mantissaBits
)

// newLogScale returns the scale with 2^bits ranges in each octave. It rounds the unit down to a power of two.
func newLogScale(unit float64, bits int) logScale {
	_, exponent := math.Frexp(unit)
	return logScale{math.Ldexp(1, 1-exponent), uint(mantissaBits - bits)}
}

func (s logScale) index(x float64) int {
	return int((math.Float64bits(float64(x*s.perUnit)+1) - oneBits) >> (s.shift & 63))
}

// edge returns where a range starts.
func (s logScale) edge(index int) float64 {
	return (math.Float64frombits(uint64(index)<<s.shift+oneBits) - 1) / s.perUnit
}
