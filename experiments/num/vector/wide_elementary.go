//go:build goexperiment.simd && go1.27

package vector

import (
	"math"
	"simd"
)

// The loops below spell out their polynomials: each inlined helper would cost an instruction.

func all(x float64) simd.Float64s { return simd.BroadcastFloat64s(x) }

// wideLog declines, and changes nothing, unless every argument of the logarithm is a positive normal number.
func wideLog(dst, x []float64, f form) bool {
	var o [Lanes]uint64 // cleared by SSE instructions, so before any vector is used
	var shift simd.Float64s
	if f == nearOne {
		shift = all(1)
	}
	// The sign bit of a difference shows a number outside the range.
	least, most, keep := all(minNormal).ToBits(), all(math.MaxFloat64).ToBits(), simd.BroadcastUint64s(math.MaxUint64)
	if f == signedTail {
		most, keep = all(belowOne).ToBits(), simd.BroadcastUint64s(math.MaxInt64)
	}
	var outside simd.Uint64s
	for i, w := 0, shift.Len(); i+w <= len(x); i += w {
		b := load(x, i).Add(shift).ToBits().And(keep)
		outside = outside.Or(b.Sub(least).Or(most.Sub(b)))
	}
	outside.Store(o[:])
	ok := (o[0]|o[1]|o[2]|o[3]|o[4]|o[5]|o[6]|o[7])>>63 == 0
	if ok {
		logarithms(dst, x, f)
	}
	leave()
	return ok
}

func logarithms(dst, x []float64, variant form) {
	var zero simd.Float64s
	one, two, ln2, big, bias := all(1), all(2), all(math.Ln2), all(0x1p52).ToBits(), all(0x1p52+1023)
	root, mask, offset := simd.BroadcastUint64s(rootHalf), simd.BroadcastUint64s(fraction), simd.BroadcastUint64s(oneBits-rootHalf)
	c := &atanhTerms
	c0, c1, c2, c3, c4, c5 := all(c[0]), all(c[1]), all(c[2]), all(c[3]), all(c[4]), all(c[5])
	c6, c7, c8 := all(c[6]), all(c[7]), all(c[8])
	for i, w := 0, one.Len(); i+w <= len(x); i += w {
		v := simd.LoadFloat64s(x[i : i+w])
		u, lost := v, zero
		switch variant {
		case nearOne:
			u = one.Add(v)
			lost = v.Sub(u.Sub(one)).Div(u)
		case signedTail:
			side := one.Masked(v.Greater(zero))
			u = side.Sub(v)
			lost = side.Sub(u).Sub(v)
		}
		b := u.ToBits().Add(offset)
		k := b.ShiftAllRight(52).Or(big).BitsToFloat64().Sub(bias)
		f := b.And(mask).Add(root).BitsToFloat64().Sub(one)
		s := f.Div(two.Add(f))
		z := s.Mul(s)
		zz := z.Mul(z)
		p := c8.Mul(z).Add(c7).Mul(zz).Add(c6.Mul(z).Add(c5))
		p = p.Mul(zz.Mul(zz)).Add(c4.Mul(z).Add(c3).Mul(zz).Add(c2.Mul(z).Add(c1)))
		k.Mul(ln2).Add(s.Mul(zz).Mul(p).Add(s.Mul(z.Mul(c0).Sub(f)).Add(f))).Add(lost).Store(dst[i : i+w])
	}
}

func wideExp(dst, x []float64, variant form) {
	least, most := all([...]float64{ordinary: expMin, nearOne: expm1Min, signedTail: expTailMin}[variant]), all(expMax)
	log2E, round, high, low := all(math.Log2E), all(rounder), all(ln2High), all(ln2Low)
	one, half, floor := all(1), all(0.5), all(leastTail)
	c := &expTerms
	c0, c1, c2, c3, c4, c5 := all(c[0]), all(c[1]), all(c[2]), all(c[3]), all(c[4]), all(c[5])
	c6, c7, c8, c9, c10, c11 := all(c[6]), all(c[7]), all(c[8]), all(c[9]), all(c[10]), all(c[11])
	for i, w := 0, one.Len(); i+w <= len(x); i += w {
		v := simd.LoadFloat64s(x[i : i+w])
		v = most.IfElse(v.Greater(most), least.IfElse(v.Less(least), v))
		shifted := v.Mul(log2E).Add(round)
		n := shifted.Sub(round)
		r := v.Sub(n.Mul(high)).Sub(n.Mul(low))
		z := r.Mul(r)
		zz := z.Mul(z)
		p := c11.Mul(r).Add(c10).Mul(z).Add(c9.Mul(r).Add(c8))
		p = p.Mul(zz).Add(c7.Mul(r).Add(c6).Mul(z).Add(c5.Mul(r).Add(c4)))
		p = p.Mul(zz).Add(c3.Mul(r).Add(c2).Mul(z).Add(c1.Mul(r).Add(c0))).Mul(z).Add(r)
		k := shifted.ToBits().ShiftAllLeft(52) // only its low bits survive
		switch variant {
		case ordinary:
			first := shifted.ToBits().ShiftAllRight(1).ShiftAllLeft(52)
			p = one.Add(p).Mul(first.Add(one.ToBits()).BitsToFloat64()).Mul(k.Sub(first).Add(one.ToBits()).BitsToFloat64())
		case nearOne:
			h := k.Add(half.ToBits()).BitsToFloat64()
			p = h.Mul(p).Add(h.Sub(half))
			p = p.Add(p)
		case signedTail:
			h := k.Add(one.ToBits()).BitsToFloat64()
			below, above := h.Mul(p).Add(h), h.Mul(p).Add(h.Sub(one)).Abs().Add(floor)
			p = above.IfElse(above.Less(half), below.Neg())
		}
		p.Store(dst[i : i+w])
	}
	leave()
}

func wideLogUniforms(dst []float64, words []uint64) {
	one, below := all(1).ToBits(), all(belowOne)
	for i, w := 0, one.Len(); i+w <= len(dst); i += w {
		simd.LoadUint64s(words[i : i+w]).ShiftAllRight(12).Or(one).BitsToFloat64().Sub(below).Store(dst[i : i+w])
	}
	logarithms(dst, dst, ordinary)
	leave()
}

func widePolar(x, y []float64, radius, angle []uint64) {
	wideLogUniforms(x, radius)

	var zero simd.Float64s
	one, middle, quarter := all(1).ToBits(), all(1.5), all(math.Pi/2)
	w := one.Len()
	s := &sinTerms
	s0, s1, s2, s3, s4, s5 := all(s[0]), all(s[1]), all(s[2]), all(s[3]), all(s[4]), all(s[5])
	s6, s7 := all(s[6]), all(s[7])
	for i := 0; i+w <= len(x); i += w {
		a := simd.LoadUint64s(angle[i : i+w])
		r := zero.Sub(simd.LoadFloat64s(x[i : i+w])).Sqrt()
		t := a.ShiftAllRight(12).Or(one).BitsToFloat64().Sub(middle).Mul(quarter)
		z := t.Mul(t)
		zz := z.Mul(z)
		sin := s7.Mul(z).Add(s6).Mul(zz).Add(s5.Mul(z).Add(s4)).Mul(zz.Mul(zz))
		sin = sin.Add(s3.Mul(z).Add(s2).Mul(zz).Add(s1.Mul(z).Add(s0))).Mul(t)
		cos := one.BitsToFloat64().Sub(sin.Mul(sin)).Sqrt()
		r.Mul(cos.Sub(sin)).ToBits().Xor(a.ShiftAllLeft(63)).BitsToFloat64().Store(x[i : i+w])
		r.Mul(cos.Add(sin)).ToBits().Xor(a.ShiftAllRight(1).ShiftAllLeft(63)).BitsToFloat64().Store(y[i : i+w])
	}
	leave()
}
