//go:build goexperiment.simd && go1.27

package vector

import (
	"math"
	"simd"
)

func wideCis(re, im, theta []float64) {
	scale, round, high, low := all(2/math.Pi), all(rounder), all(halfPiHigh), all(halfPiLow)
	one := simd.BroadcastUint64s(1)
	s, c := &sinTerms, &cosTerms
	s0, s1, s2, s3, s4, s5 := all(s[0]), all(s[1]), all(s[2]), all(s[3]), all(s[4]), all(s[5])
	s6, s7 := all(s[6]), all(s[7])
	for i, w := 0, one.Len(); i+w <= len(theta); i += w {
		// Before the loop, these would be spilled by SSE instructions.
		c0, c1, c2, c3, c4, c5 := all(c[0]), all(c[1]), all(c[2]), all(c[3]), all(c[4]), all(c[5])
		c6, c7, c8 := all(c[6]), all(c[7]), all(c[8])
		v := load(theta, i)
		shifted := v.Mul(scale).Add(round)
		k, quarters := shifted.Sub(round), shifted.ToBits()
		t := v.Sub(k.Mul(high)).Sub(k.Mul(low))
		z := t.Mul(t)
		zz := z.Mul(z)
		sin := s7.Mul(z).Add(s6).Mul(zz).Add(s5.Mul(z).Add(s4)).Mul(zz.Mul(zz))
		cos := c8.Mul(z).Add(c7).Mul(zz).Add(c6.Mul(z).Add(c5)).Mul(zz.Mul(zz))
		sin = sin.Add(s3.Mul(z).Add(s2).Mul(zz).Add(s1.Mul(z).Add(s0))).Mul(t)
		cos = cos.Add(c4.Mul(z).Add(c3).Mul(zz).Add(c2.Mul(z).Add(c1))).Mul(z).Add(c0)
		odd := quarters.And(one).Equal(one)
		sin, cos = cos.IfElse(odd, sin), sin.IfElse(odd, cos)
		cos.ToBits().Xor(quarters.Add(one).ShiftAllRight(1).ShiftAllLeft(63)).BitsToFloat64().Store(re[i : i+w])
		sin.ToBits().Xor(quarters.ShiftAllRight(1).ShiftAllLeft(63)).BitsToFloat64().Store(im[i : i+w])
	}
	leave()
}

func wideNormAndArg(re, im []float64) {
	var zero simd.Float64s
	eight, pi, c := all(8), all(math.Pi), &atanTerms
	c1, c2, c3, c4, c5 := all(c[1]), all(c[2]), all(c[3]), all(c[4]), all(c[5])
	c6, c7, c8, c9, c10 := all(c[6]), all(c[7]), all(c[8]), all(c[9]), all(c[10])
	for i, w := 0, pi.Len(); i+w <= len(re); i += w {
		signed, y := load(re, i), load(im, i)
		x, yy := signed.Abs(), y.Mul(y)
		norm := x.Mul(x).Add(yy)
		x = x.Add(norm.Sqrt())
		x = x.Add(x.Mul(x).Add(yy).Sqrt())
		x = x.Add(x.Mul(x).Add(yy).Sqrt())
		t := y.Div(x)
		z := t.Mul(t)
		zz := z.Mul(z)
		p := c10.Mul(z).Add(c9).Mul(zz).Add(c8.Mul(z).Add(c7)).Mul(zz).Add(c6.Mul(z).Add(c5))
		p = p.Mul(zz).Add(c4.Mul(z).Add(c3)).Mul(zz).Add(c2.Mul(z).Add(c1))
		arg := eight.Mul(t.Mul(z).Mul(p).Add(t))
		norm.Store(re[i : i+w])
		pi.Sub(arg).IfElse(signed.Less(zero), arg).Store(im[i : i+w])
	}
	leave()
}

func wideTurn(re, im, halfTurns []float64, a float64, x, y []float64) {
	var zero simd.Float64s
	one, av := all(1), all(a)
	for i, w := 0, one.Len(); i+w <= len(x); i += w {
		u, v, r, m := av.Mul(load(x, i)).Add(one), av.Mul(load(y, i)), load(re, i), load(im, i)
		p, q := r.Mul(u).Sub(m.Mul(v)), r.Mul(v).Add(m.Mul(u))
		below := q.Less(zero)
		p.Neg().IfElse(below, p).Store(re[i : i+w])
		q.Neg().IfElse(below, q).Store(im[i : i+w])
		load(halfTurns, i).Add(one.Masked(below)).Store(halfTurns[i : i+w])
	}
	leave()
}
