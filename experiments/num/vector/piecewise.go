package vector

import "math"

// Pieces holds a function of a signed tail as polynomials of degree 7, on 16 slots of each octave of each tail.
// The sign, the exponent and the top of the mantissa pick the piece: for each slot, that of the right tail and then
// that of the left. The rest of the mantissa is the polynomial's argument, from −2⁶³ to 2⁶³.
type Pieces [2 * Slots]Piece

// A Piece holds the coefficients of a polynomial, from the constant up.
type Piece = [8]float64

// Slots is the number of slots. The last holds only the tail ½.
const Slots = octaves<<slotBits + 1

const (
	octaves   = 24
	slotBits  = 4
	restBits  = 52 - slotBits
	firstSlot = (1022 - octaves) << slotBits
)

// InSlot returns the positive tail at z, from −1 to 1, in a slot.
func InSlot(slot int, z float64) float64 {
	start := uint64(firstSlot+slot) << restBits
	octave := math.Float64frombits(start >> 52 << 52)
	return math.Float64frombits(start|1<<(restBits-1)) + float64(octave*z/(2<<slotBits))
}

// pieceOf returns the index of a tail's piece, which is out of range for a tail that has none.
func pieceOf(tail float64) uint64 {
	bits := math.Float64bits(tail)
	return 2*(bits<<1>>(restBits+1)-firstSlot) + bits>>63
}

// Values fills dst up to the first tail that has no piece, and returns its index. The slices may be the same.
func (p *Pieces) Values(dst, tails []float64) int {
	dst = dst[:len(tails)]
	i := 0
	if wide {
		i = widePieces(p, dst, tails)
	}
	for ; i < len(tails); i++ {
		at := pieceOf(tails[i])
		if at >= uint64(len(p)) {
			break
		}
		c, z := &p[at], float64(int64(math.Float64bits(tails[i])<<(64-restBits))+math.MinInt64)
		zz := z * z // Estrin's scheme
		low := float64((float64(c[3]*z)+c[2])*zz) + (float64(c[1]*z) + c[0])
		high := float64((float64(c[7]*z)+c[6])*zz) + (float64(c[5]*z) + c[4])
		dst[i] = float64(high*(zz*zz)) + low
	}
	return i
}
