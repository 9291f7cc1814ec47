//go:build goexperiment.simd && go1.27

package vector

import "simd"

// lanesOf returns the words of one vector of chains, whose children lie Lanes apart.
func lanesOf(words []uint64, chain, children, width int) []uint64 {
	return words[Place(chain, 0, children):][:(children-1)*Lanes+width]
}

func wideLeaders(leaders, limits, keys []uint64, children int) {
	one, fields := simd.BroadcastUint64s(1), simd.BroadcastUint64s(^uint64(255))
	for c, w := 0, one.Len(); c+w <= len(limits); c += w {
		var leader, number simd.Uint64s
		limit, rows := simd.LoadUint64s(limits[c:c+w]), lanesOf(keys, c, children, w)
		for i := 0; i+w <= len(rows); i += Lanes {
			key := simd.LoadUint64s(rows[i : i+w]).And(fields).Or(number)
			key.Store(rows[i : i+w])
			key, number = key.Masked(limit.Greater(key.ShiftAllLeft(16))), number.Add(one)
			leader = key.IfElse(key.Greater(leader), leader)
		}
		leader.Store(leaders[c : c+w])
	}
	leave()
}

func wideChallenge(calls, leaders, limits, bars, keys []uint64, children int) {
	one := simd.BroadcastUint64s(1)
	for c, w := 0, one.Len(); c+w <= len(calls); c += w {
		var quiet simd.Uint64s
		leader, limit := simd.LoadUint64s(leaders[c:c+w]), simd.LoadUint64s(limits[c:c+w])
		bar, rows := simd.LoadUint64s(bars[c:c+w]), lanesOf(keys, c, children, w)
		for i := 0; i+w <= len(rows); i += Lanes {
			key := simd.LoadUint64s(rows[i : i+w])
			harmless := bar.GreaterEqual(key).Or(key.Equal(leader))
			quiet = quiet.Add(quiet).Add(one.Masked(harmless.And(limit.Greater(key.ShiftAllLeft(16)))))
		}
		quiet.Xor(simd.BroadcastUint64s(1<<children - 1)).Store(calls[c : c+w])
	}
	leave()
}

// powerBits returns the bits of 2^n, for n modulo 2⁶⁴.
func powerBits(n uint64) uint64 { return (1023 + n) << 52 }

// wideTailsIn puts the bin and each half of the word in the mantissa of a power of two, so that only their last sum
// is rounded. It does not shift by field or size: see TestTwinsHoldNoSSE.
func wideTailsIn(dst []float64, keys, words []uint64, field, size uint64) {
	mask, bin := simd.BroadcastUint64s(255<<field), simd.BroadcastUint64s(powerBits(44-field)|128<<field)
	high, highOrigin := simd.BroadcastUint64s(powerBits(20-size)), simd.BroadcastUint64s(powerBits(20-size)|1<<20).BitsToFloat64()
	half, low := simd.BroadcastUint64s(1<<32-1<<size), simd.BroadcastUint64s(powerBits(-size-12)|1<<size)
	for i, w := 0, low.Len(); i+w <= len(keys); i += w {
		word := simd.LoadUint64s(words[i : i+w])
		start := bin.BitsToFloat64().Sub(simd.LoadUint64s(keys[i : i+w]).And(mask).Xor(bin).BitsToFloat64())
		start = start.Add(highOrigin.Sub(word.ShiftAllRight(32).Or(high).BitsToFloat64()))
		start.Sub(word.And(half).Or(low).BitsToFloat64()).Store(dst[i : i+w])
	}
	leave()
}

func wideRamp(words []uint64, x []float64, ramps *[2]LogRamp) {
	var zero simd.Int64s
	one, curve, rise, round := all(1), all(-bend), all(1+bend), all(rounder)
	mask, big, bias := simd.BroadcastUint64s(fraction), all(0x1p52).ToBits(), all(0x1p52+1023)
	rest, up, down := simd.BroadcastUint64s(1<<48-1), &ramps[0], &ramps[1]
	upBase, upSlope, upLeast, upMost := all(up.Base), all(up.Slope), all(up.Least), all(up.Most)
	downBase, downSlope, downLeast, downMost := all(down.Base), all(down.Slope), all(down.Least), all(down.Most)
	for i, w := 0, one.Len(); i+w <= len(x); i += w {
		b := load(x, i).ToBits()
		negative, m := zero.Greater(b.BitsToInt64()), b.And(mask).Or(one.ToBits()).BitsToFloat64().Sub(one)
		log := m.Mul(m.Mul(curve).Add(rise)).Add(b.ShiftAllLeft(1).ShiftAllRight(53).Or(big).BitsToFloat64().Sub(bias))
		y := log.Mul(downSlope.IfElse(negative, upSlope)).Add(downBase.IfElse(negative, upBase))
		y = y.Max(downLeast.IfElse(negative, upLeast)).Min(downMost.IfElse(negative, upMost))
		y.Add(round).ToBits().ShiftAllLeft(48).Or(rest).Store(words[i : i+w])
	}
	leave()
}
