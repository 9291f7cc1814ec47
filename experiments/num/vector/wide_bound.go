//go:build goexperiment.simd && go1.27

package vector

import (
	"math"
	"simd"
)

var positions = [2 * Lanes]uint32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}

func wideBounds(keys []uint32, first int, words []uint64, terms []Term) {
	mask, index, quarter := simd.BroadcastUint32s(255), simd.BroadcastUint32s(KeyIndex), simd.BroadcastUint32s(Tile/4)
	low, scale, zero := simd.BroadcastUint32s(1<<16-1), simd.BroadcastUint16s(radiusScale), simd.BroadcastUint32s(radiusZero)
	bytes := simd.BroadcastUint16s(255)
	linear, cubic := simd.BroadcastFloat32s(angleLinear), simd.BroadcastFloat32s(angleCubic)
	w := simd.Uint64s{}.Len()
	for l := 0; l < Lanes; l += w {
		at, lane := l, simd.LoadUint32s(positions[2*l:])
		for start := 2 * l; start < len(keys); start += Tile {
			var s0, s1, s2, s3 simd.Float32s
			for _, t := range terms {
				r := simd.LoadUint64s(words[at : at+w]).ReshapeToUint16s()
				at += Lanes
				least := simd.BroadcastUint32s(t.least).BitsToFloat32()
				w0, w1, w2, w3 := least, least, least, least
				if t.Angled() {
					a := simd.LoadUint64s(words[at : at+w]).ReshapeToUint32s()
					at += Lanes
					spread := simd.BroadcastUint32s(t.spread).BitsToFloat32()
					w0 = least.Add(spread.Mul(wideAngle(a.And(mask), linear, cubic)))
					w1 = least.Add(spread.Mul(wideAngle(a.ShiftAllRight(8).And(mask), linear, cubic)))
					w2 = least.Add(spread.Mul(wideAngle(a.ShiftAllRight(16).And(mask), linear, cubic)))
					w3 = least.Add(spread.Mul(wideAngle(a.ShiftAllRight(24), linear, cubic)))
				}
				// (byte + 1)·radiusScale fits 16 bits.
				even := r.And(bytes).Mul(scale).Add(scale).ReshapeToUint32s()
				odd := r.ShiftAllRight(8).Mul(scale).Add(scale).ReshapeToUint32s()
				s0 = s0.Add(w0.Mul(wideRadius(even.And(low), zero)))
				s1 = s1.Add(w1.Mul(wideRadius(odd.And(low), zero)))
				s2 = s2.Add(w2.Mul(wideRadius(even.ShiftAllRight(16), zero)))
				s3 = s3.Add(w3.Mul(wideRadius(odd.ShiftAllRight(16), zero)))
			}
			out := keys[start : start+3*Tile/4+2*w]
			place := simd.BroadcastUint32s(uint32(first+start-2*l) & KeyIndex).Add(lane)
			s0.ToBits().AndNot(index).Or(place).Store(out)
			place = place.Add(quarter)
			s1.ToBits().AndNot(index).Or(place).Store(out[Tile/4:])
			place = place.Add(quarter)
			s2.ToBits().AndNot(index).Or(place).Store(out[2*Tile/4:])
			s3.ToBits().AndNot(index).Or(place.Add(quarter)).Store(out[3*Tile/4:])
		}
	}
	leave()
}

func wideRadius(scaled, zero simd.Uint32s) simd.Float32s {
	return zero.Sub(scaled.BitsToInt32().ConvertToFloat32().ToBits()).BitsToInt32().ConvertToFloat32()
}

func wideAngle(bytes simd.Uint32s, linear, cubic simd.Float32s) simd.Float32s {
	a := bytes.BitsToInt32().ConvertToFloat32()
	sin := a.Mul(linear.Sub(a.Mul(a).Mul(cubic)))
	return sin.Mul(sin)
}

func wideNext(from []uint32, runs []int32, keys []uint32, length int) {
	w := simd.Uint32s{}.Len()
	body := (length - 1) &^ (w - 1) // before the last vector, whose lanes beyond the run are masked
	beyond := simd.LoadUint32s(positions[:]).GreaterEqual(simd.BroadcastUint32s(uint32(length - body))).ToInt32s().ToBits()
	// A vector that was just stored is slow to read lane by lane, so that waits for a second loop.
	var minima [16][Lanes]uint64
	for ; len(runs) > 0; runs = runs[min(len(runs), len(minima)):] {
		some := runs[:min(len(runs), len(minima))]
		for j, r := range some {
			start := int(r) * length
			run, floor := keys[start:start+body+w], simd.BroadcastUint32s(from[r])
			least, i := simd.LoadUint32s(run[body:]).Sub(floor).Or(beyond), 0
			for ; i+2*w <= body; i += 2 * w {
				two := run[i : i+2*w]
				least = least.Min(simd.LoadUint32s(two).Sub(floor).Min(simd.LoadUint32s(two[w:]).Sub(floor)))
			}
			if i < body {
				least = least.Min(simd.LoadUint32s(run[i : i+w]).Sub(floor))
			}
			least.Min(least.ReshapeToUint64s().ShiftAllRight(32).ReshapeToUint32s()).ReshapeToUint64s().Store(minima[j][:])
		}
		for j, r := range some {
			m := &minima[j]
			found := min(m[0], m[1], math.MaxInt32)
			if w > 4 {
				found = min(found, min(m[2], m[3]))
			}
			if w > 8 {
				found = min(found, min(m[4], m[5]), min(m[6], m[7]))
			}
			from[r] += uint32(found)
		}
	}
	leave()
}
