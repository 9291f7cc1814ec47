//go:build goexperiment.simd && go1.27

package vector

import (
	"simd"
	"simd/archsimd"
)

// widePieces takes four tails at a time, until one has no piece, and returns how many it took. It must transpose
// their coefficients, which portable vectors cannot do.
func widePieces(p *Pieces, dst, tails []float64) (i int) {
	if simd.VectorBitSize() < 256 {
		return 0
	}
	// The rest of a mantissa becomes the top of that of 2⁶⁴.
	rest, base := archsimd.BroadcastUint64x4(1<<restBits-1), archsimd.BroadcastUint64x4(powerBits(64))
	middle := archsimd.BroadcastFloat64x4(0x1.8p64)
	first := archsimd.BroadcastUint64x4(firstSlot)
	var at [4]uint64 // as by pieceOf, which would need SSE
	for dst = dst[:len(tails)]; i < len(tails)-3; i += 4 {
		bits := archsimd.LoadFloat64x4(tails[i : i+4]).ToBits()
		slot := bits.Add(bits).ShiftAllRight(restBits + 1).Sub(first)
		slot.Add(slot).Add(bits.ShiftAllRight(63)).StoreArray(&at)
		if n := uint64(len(p)); at[0] >= n || at[1] >= n || at[2] >= n || at[3] >= n {
			break
		}
		a, b, c, d := &p[at[0]], &p[at[1]], &p[at[2]], &p[at[3]]
		z := bits.And(rest).ShiftAllLeft(slotBits).Or(base).BitsToFloat64().Sub(middle)
		zz := z.Mul(z)
		c01, c23 := linear(four(a[:]), four(b[:]), four(c[:]), four(d[:]), z)
		c45, c67 := linear(four(a[4:]), four(b[4:]), four(c[4:]), four(d[4:]), z)
		low, high := c23.Mul(zz).Add(c01), c67.Mul(zz).Add(c45)
		high.Mul(zz.Mul(zz)).Add(low).Store(dst[i : i+4])
	}
	leave()
	return i
}

func four(x []float64) archsimd.Float64x4 { return archsimd.LoadFloat64x4(x) }

// linear returns c₁z + c₀ and c₃z + c₂, given those coefficients for each lane in turn.
func linear(a, b, c, d, z archsimd.Float64x4) (_, _ archsimd.Float64x4) {
	a, b = a.ConcatPermuteScalarsGrouped(0, 2, b), a.ConcatPermuteScalarsGrouped(1, 3, b)
	c, d = c.ConcatPermuteScalarsGrouped(0, 2, d), c.ConcatPermuteScalarsGrouped(1, 3, d)
	return b.ConcatPermute128Scalars(0, 2, d).Mul(z).Add(a.ConcatPermute128Scalars(0, 2, c)), b.ConcatPermute128Scalars(1, 3, d).Mul(z).Add(a.ConcatPermute128Scalars(1, 3, c))
}
