// Package vector holds the leaf loops of the simulations, with the same bits on every build.
//
// Each leaf is defined by its plain Go loop. With GOEXPERIMENT=simd, a twin in the files wide_*.go
// does as much of the work as fills whole vectors. The two agree bit for bit because they use the
// same logical lanes at any hardware width, our own elementary functions, and no fused
// multiply-add: float64(a*b) keeps the compiler from fusing.
package vector

import "math/bits"

// Lanes is the number of logical 64-bit lanes. Leaves are fastest on multiples of it.
const Lanes = 8

// Xoshiro is the state of xoshiro256++ generators (Blackman and Vigna). Two sets of lanes hide the
// latency of a step.
type Xoshiro [4][stride]uint64

const stride = 2 * Lanes

// Bits fills dst, a multiple of 2·Lanes long, with the generators' next words.
func Bits(s *Xoshiro, dst []uint64) {
	if wide {
		wideBits(s, dst)
		return
	}
	for l := range stride {
		a, b, c, d := s[0][l], s[1][l], s[2][l], s[3][l]
		for i := l; i < len(dst); i += stride {
			dst[i] = bits.RotateLeft64(a+d, 23) + a
			c, d = c^a, d^b
			a, b, c, d = a^d, b^c, c^b<<17, bits.RotateLeft64(d, 45)
		}
		s[0][l], s[1][l], s[2][l], s[3][l] = a, b, c, d
	}
}

// Padded rounds n up to a multiple of Lanes.
func Padded(n int) int { return (n + Lanes - 1) &^ (Lanes - 1) }

// whole returns how many of n elements the wide twins take.
func whole(n int) int {
	if wide {
		return n &^ (Lanes - 1)
	}
	return 0
}
