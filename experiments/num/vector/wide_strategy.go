//go:build goexperiment.simd && go1.27

package vector

import "simd"

func wideRetract(x, y, g, limit []float64, times, cos, sin float64) {
	a, b, c := all(times*cos), all(times*sin), all(times-1)
	for i, w := 0, a.Len(); i+w <= len(limit); i += w {
		value, bound := load(g, i), load(limit, i)
		kept := bound.IfElse(value.Greater(bound), value)
		excess := value.Sub(kept)
		load(x, i).Sub(a.Mul(excess)).Store(x[i : i+w])
		load(y, i).Sub(b.Mul(excess)).Store(y[i : i+w])
		kept.Sub(c.Mul(excess)).Store(g[i : i+w])
	}
	leave()
}

func wideShorten(x, y, g, factor, limit []float64) {
	one := all(1)
	for i, w := 0, one.Len(); i+w <= len(limit); i += w {
		value, bound := load(g, i), load(limit, i)
		beyond := value.Greater(bound)
		f := bound.Div(value).IfElse(beyond, one)
		f.Store(factor[i : i+w])
		bound.IfElse(beyond, value).Store(g[i : i+w])
		load(x, i).Mul(f).Store(x[i : i+w])
		load(y, i).Mul(f).Store(y[i : i+w])
	}
	leave()
}

func wideSortKeys(keys []uint64, x []float64, label, mask uint64) {
	sign, keep, low := simd.BroadcastUint64s(1<<63), simd.BroadcastUint64s(^mask), simd.BroadcastUint64s(label)
	for i, w := 0, sign.Len(); i+w <= len(x); i += w {
		b := load(x, i).ToBits()
		b.Xor(simd.Uint64s{}.Sub(b.ShiftAllRight(63)).Or(sign)).And(keep).Or(low).Store(keys[i : i+w])
	}
	leave()
}

func wideExchange(keys []uint64, width int, network []Comparator) {
	top := simd.BroadcastUint64s(1 << 63) // AVX2 compares only signed words, and Greater would build this each time
	w := top.Len()
	for _, c := range network {
		for i, j, end := int(c[0])*width, int(c[1])*width, int(c[0]+1)*width; i < end; i, j = i+stride, j+stride {
			high, low := (*[stride]uint64)(keys[i:i+stride]), (*[stride]uint64)(keys[j:j+stride])
			for l := 0; l < Lanes; l += w {
				a, b := simd.LoadUint64s(high[l:l+w]), simd.LoadUint64s(low[l:l+w])
				c, d := simd.LoadUint64s(high[l+Lanes:l+Lanes+w]), simd.LoadUint64s(low[l+Lanes:l+Lanes+w])
				first := a.Xor(top).BitsToInt64().Greater(b.Xor(top).BitsToInt64())
				second := c.Xor(top).BitsToInt64().Greater(d.Xor(top).BitsToInt64())
				a.IfElse(first, b).Store(high[l : l+w])
				b.IfElse(first, a).Store(low[l : l+w])
				c.IfElse(second, d).Store(high[l+Lanes : l+Lanes+w])
				d.IfElse(second, c).Store(low[l+Lanes : l+Lanes+w])
			}
		}
	}
	leave()
}
