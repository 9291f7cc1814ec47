package vector

// Runs holds the keys of 256 runs of cells.
type Runs [256 * RunLength]uint64

// RunLength is the number of cells in a run.
const RunLength = 64

// A BoxScreen is a Screen for children that are known only by bounds. A child's key is the sum of that of a
// pair, whose lowest byte names a run, and that of any cell of the run. Keys sort by their top 16 bits, and the
// next 16 tell whether a child is Sure.
type BoxScreen struct {
	// For each chain:
	Open    []float64 // the number of pairs that it draws from
	Limits  []uint64  // see Sure
	Leaders []uint64  // the greatest sure key of the last Draw, or 0
	Bars    []uint64  // a greater key may beat the leader
	Calls   []uint64  // marks the children that Challenge found, the last of them in the lowest bit

	pairs []uint64 // of a number that is a power of two
	cells *Runs
}

// NewBoxScreen returns a screen for so many chains, a multiple of Lanes.
func NewBoxScreen(pairs []uint64, cells *Runs, chains int) *BoxScreen {
	words := func() []uint64 { return make([]uint64, chains) }
	return &BoxScreen{make([]float64, chains), words(), words(), words(), words(), pairs, cells}
}

// Sure reports whether the second field of a key is below the top field of a limit.
func Sure(key, limit uint64) bool { return key<<16 < limit }

// Key returns the key that a random word picks for a chain.
func (s *BoxScreen) Key(chain int, word uint64) uint64 {
	return keyAt(Spot(word, s.Open[chain]), s.pairs, s.cells)
}

func keyAt(spot uint64, pairs []uint64, cells *Runs) uint64 {
	pair := pairs[int(spot>>48)&(len(pairs)-1)]
	return pair + cells[pair&255*RunLength+spot%RunLength]
}

// Draw turns up to 63 words for each chain, from first up to end, into their Keys, and finds the leaders. It
// numbers a chain's keys in their lowest byte, so that they all differ. See Place for their order.
func (s *BoxScreen) Draw(first, end int, words []uint64) {
	children := len(words) / (end - first)
	if wide {
		wideSpots(words, words, s.Open[first:end], children)
		gatherKeys(words, s.pairs, s.cells)
		wideLeaders(s.Leaders[first:end], s.Limits[first:end], words, children)
		return
	}
	for i := first; i < end; i++ {
		own := column(words, i-first, children)
		for j, open := 0, s.Open[i]; j < len(own); j += Lanes {
			own[j] = Spot(own[j], open)
		}
	}
	gatherKeys(words, s.pairs, s.cells)
	for i := first; i < end; i++ {
		var leader uint64
		own := column(words, i-first, children)
		for j, limit := 0, s.Limits[i]; j < len(own); j += Lanes {
			key := own[j]&^255 | uint64(j/Lanes)
			if own[j] = key; !Sure(key, limit) {
				key = 0
			}
			leader = max(leader, key)
		}
		s.Leaders[i] = leader
	}
}

// gatherKeys replaces each spot by its key.
func gatherKeys(spots, pairs []uint64, cells *Runs) {
	if len(pairs) == 0 {
		return
	}
	for ; len(spots) >= Lanes; spots = spots[Lanes:] {
		s := (*[Lanes]uint64)(spots)
		s[0], s[1], s[2], s[3] = keyAt(s[0], pairs, cells), keyAt(s[1], pairs, cells), keyAt(s[2], pairs, cells), keyAt(s[3], pairs, cells)
		s[4], s[5], s[6], s[7] = keyAt(s[4], pairs, cells), keyAt(s[5], pairs, cells), keyAt(s[6], pairs, cells), keyAt(s[7], pairs, cells)
	}
}

// Challenge marks, among the keys that Draw gave the first chains, those that are not sure, and those that
// pass their bar and do not lead.
func (s *BoxScreen) Challenge(keys []uint64, children int) {
	n := len(keys) / children
	if wide {
		wideChallenge(s.Calls[:n], s.Leaders, s.Limits, s.Bars, keys, children)
		return
	}
	for i := range n {
		var calls uint64
		own, leader, limit, bar := column(keys, i, children), s.Leaders[i], s.Limits[i], s.Bars[i]
		for j := 0; j < len(own); j += Lanes {
			if calls += calls; !Sure(own[j], limit) || own[j] > bar && own[j] != leader {
				calls++
			}
		}
		s.Calls[i] = calls
	}
}

// TailsIn sets dst to the signed tails of uniform points in bins, of which there are 2^size. A byte of each key,
// from some bit below 45 on, holds the bin's top bits, and a random word gives the rest.
func TailsIn(dst []float64, keys, words []uint64, field, size uint) {
	n := whole(len(keys))
	if n > 0 {
		wideTailsIn(dst, keys[:n], words, uint64(field), uint64(size))
	}
	for i := n; i < len(keys); i++ {
		dst[i] = Tail(keys[i]>>(field&63)<<56 | words[i]>>(size&63))
	}
}
