//go:build goexperiment.simd && go1.27

package vector

import "simd"

func wideSpots(spots, words []uint64, open []float64, children int) {
	one, origin, rest := simd.BroadcastFloat64s(1), simd.BroadcastFloat64s(places), simd.BroadcastUint64s(spare)
	for c, w := 0, one.Len(); c+w <= len(open); c += w {
		n, rows := load(open, c), lanesOf(words, c, children, w)
		out := spots[Place(c, 0, children):][:len(rows)]
		for i := 0; i+w <= len(rows); i += Lanes {
			word := simd.LoadUint64s(rows[i : i+w])
			u := word.ShiftAllRight(12).Or(one.ToBits()).BitsToFloat64().Sub(one)
			u.Mul(n).Add(origin).ToBits().ShiftAllLeft(12).Or(word.And(rest)).Store(out[i : i+w])
		}
	}
	leave()
}

func wideBest(best []Child, doubts, ranks, spots, cells []uint64, children int) {
	rankMask, column := simd.BroadcastUint64s(rankBits), simd.BroadcastUint64s(255)
	cells = cells[:len(spots)]
	for c, w := 0, column.Len(); c+w <= len(ranks); c += w {
		leader := simd.LoadUint64s(best[c : c+w])
		rank := simd.LoadUint64s(ranks[c : c+w]).ShiftAllLeft(8)
		var sures simd.Uint64s
		first := Place(c, 0, children)
		for i, end := first, first+children*Lanes; i < end; i += Lanes {
			spot, cell := simd.LoadUint64s(spots[i:i+w]), simd.LoadUint64s(cells[i:i+w])
			sure := cell.And(rankMask).Sub(rank).ShiftAllRight(63)
			sures = sures.Add(sures).Add(sure)
			child := cell.ShiftAllRight(24).ShiftAllLeft(56).Or(spot.ShiftAllLeft(16).ShiftAllRight(8)).Or(cell.And(column))
			child = child.And(simd.Uint64s{}.Sub(sure))
			leader = child.IfElse(child.Greater(leader), leader)
		}
		leader.Store(best[c : c+w])
		sures.Xor(simd.BroadcastUint64s(1<<children - 1)).Store(doubts[c : c+w])
	}
	leave()
}

// wideColumns is to u what wideTailsIn is to v.
func wideColumns(u []float64, children []Child, size uint64) {
	bin, binOrigin := simd.BroadcastUint64s(powerBits(44)|128), simd.BroadcastUint64s(powerBits(44)+128+256>>size).BitsToFloat64()
	rest, base := simd.BroadcastUint64s(1<<52-16), simd.BroadcastUint64s(powerBits(-size)|8)
	for i, w := 0, bin.Len(); i+w <= len(children); i += w {
		c := simd.LoadUint64s(children[i : i+w])
		start := binOrigin.Sub(c.ShiftAllRight(56).Xor(bin).BitsToFloat64())
		start.Sub(c.ShiftAllRight(4).And(rest).Or(base).BitsToFloat64()).Store(u[i : i+w])
	}
	leave()
}
