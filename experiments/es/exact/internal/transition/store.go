package transition

import (
	"sync"

	"esrepro/experiments/es/exact/internal/gauss"
)

// A store holds the memory of a table's spans and columns. Tables pass it on, since clearing and collecting it
// would take a good part of a quick solve.
type store struct {
	strips    arena[strip]
	cells     arena[cell]
	pieces    arena[piece]
	densities arena[gauss.Samples]
	indices   arena[int32]

	tabulation tabulation
}

var stores = sync.Pool{New: func() any { return new(store) }}

// Release gives up the table's memory. Its last Move stays valid.
func (t *Table) Release() {
	t.store.strips.reset()
	t.store.cells.reset()
	t.store.pieces.reset()
	t.store.densities.reset()
	t.store.indices.reset()
	t.store.tabulation.sheet = nil
	stores.Put(t.store)
	t.store, t.sheets = nil, nil
}

// An arena hands out slices, with whatever they held before.
type arena[T any] struct {
	block []T
	used  int
}

func (a *arena[T]) reset() { a.used = 0 }

func (a *arena[T]) take(n int) []T {
	const longest = 1 << 12 // blocks double up to this, and only the last is used again
	if a.used+n > len(a.block) {
		a.block, a.used = make([]T, max(n, min(2*len(a.block), longest))), 0
	}
	a.used += n
	return a.block[a.used-n : a.used : a.used]
}

func (a *arena[T]) clone(values []T) []T { return append(a.take(len(values))[:0], values...) }
