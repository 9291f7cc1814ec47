// Package random gives each chunk its own stream of random numbers, with the same bits on every build.
package random

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"esrepro/experiments/num/vector"
)

// A Seed starts a Stream.
type Seed [sha256.Size]byte

// NewSeed returns the seed of one chunk of the cell that a canonical text describes.
func NewSeed(seed uint64, cell string, chunk int) Seed {
	return sha256.Sum256(fmt.Appendf(nil, "%d\n%d\n%s", seed, chunk, cell))
}

// block is the number of words generated at a time.
const block = 256

const generators = 2 * vector.Lanes

// A Stream interleaves sixteen xoshiro256++ generators. It is a math/rand/v2 Source.
// It is not safe for concurrent use.
type Stream struct {
	state vector.Xoshiro
	words [block]uint64
	used  int

	normals [block]float64
	left    int
	scratch [2 * block]uint64
}

// New returns the stream of a seed.
func New(seed Seed) *Stream {
	s := &Stream{used: block}
	for lane := range generators {
		h := sha256.Sum256(append(seed[:], byte(lane)))
		for i := range s.state {
			s.state[i][lane] = binary.LittleEndian.Uint64(h[8*i:])
		}
	}
	return s
}

// Uint64 returns 64 random bits.
func (s *Stream) Uint64() uint64 {
	s.refill(1)
	s.used++
	return s.words[s.used-1]
}

// Padded rounds n up to a number of words on which Bits is fastest.
func Padded(n int) int { return (n + generators - 1) &^ (generators - 1) }

// Bits fills dst with random bits.
func (s *Stream) Bits(dst []uint64) {
	whole := len(dst) &^ (generators - 1)
	vector.Bits(&s.state, dst[:whole])
	if rest := dst[whole:]; len(rest) > 0 {
		s.refill(len(rest))
		s.used += copy(rest, s.words[s.used:])
	}
}

// refill sees that some unused words are at hand.
func (s *Stream) refill(words int) {
	if s.used+words > len(s.words) {
		vector.Bits(&s.state, s.words[:])
		s.used = 0
	}
}

// Uniform returns a uniform draw from the open interval (0, 1).
func (s *Stream) Uniform() float64 { return Uniform(s.Uint64()) }

// Uniform maps a random word to a uniform draw from (0, 1).
func Uniform(word uint64) float64 { return float64(int64(word>>11|1)) * 0x1p-53 }

// Tails fills dst with uniform draws u as signed tails: −u below ½, and 1 − u above.
// That keeps full precision at both ends.
func (s *Stream) Tails(dst []float64) {
	for len(dst) > 0 {
		s.refill(1)
		n := min(len(dst), len(s.words)-s.used)
		for i, word := range s.words[s.used:][:n] {
			dst[i] = vector.Tail(word)
		}
		s.used, dst = s.used+n, dst[n:]
	}
}

// Normal returns a standard normal draw.
func (s *Stream) Normal() float64 {
	if s.left == 0 {
		s.Normals(s.normals[:])
		s.left = len(s.normals)
	}
	s.left--
	return s.normals[s.left]
}

// Normals fills dst with standard normal draws. It is fastest on long slices.
func (s *Stream) Normals(dst []float64) {
	for len(dst) >= 2*vector.Lanes {
		n := min(len(dst)/2, block) &^ (vector.Lanes - 1)
		words := s.scratch[:2*n]
		vector.Bits(&s.state, words)
		vector.Polar(dst[:n], dst[n:2*n], words[:n], words[n:])
		dst = dst[2*n:]
	}
	for i := range dst {
		dst[i] = s.Normal()
	}
}
