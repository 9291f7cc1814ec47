package vector

import "math"

// SortKeys sets each key to a word that sorts as x does, but that its lowest bits are a label. Those are
// the bits of the mask.
func SortKeys(keys []uint64, x []float64, label, mask uint64) {
	n := whole(len(x))
	if n > 0 {
		wideSortKeys(keys, x[:n], label, mask)
	}
	for i := n; i < len(x); i++ {
		b := math.Float64bits(x[i])
		keys[i] = (b^(-(b>>63)|1<<63))&^mask | label
	}
}

// A Comparator is two rows, of which the first is to take the greater key of each column.
type Comparator [2]int32

// Exchange applies a sorting network to each column of keys. They are stored by rows, whose width is a
// multiple of 2·Lanes.
func Exchange(keys []uint64, width int, network []Comparator) {
	if wide {
		wideExchange(keys, width, network)
		return
	}
	for _, c := range network {
		high, low := keys[int(c[0])*width:][:width], keys[int(c[1])*width:][:width]
		for i, a := range high {
			high[i], low[i] = max(a, low[i]), min(a, low[i])
		}
	}
}
