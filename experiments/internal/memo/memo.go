// Package memo keeps values that are dear to make, such as the tables of a law.
package memo

import (
	"sync"
	"sync/atomic"
)

// A Table makes the value of each key once. It forgets all of them whenever it has made Size, so that
// a long sweep does not fill the memory. It is safe for concurrent use.
type Table[K comparable, V any] struct {
	Size int64

	values sync.Map // from K to func() V
	made   atomic.Int64
}

// Get returns the value of a key, which build makes if it is not at hand.
func (t *Table[K, V]) Get(key K, build func() V) V {
	if value, ok := t.Find(key); ok {
		return value
	}
	if t.made.Add(1)%t.Size == 0 {
		t.values.Clear()
	}
	value, _ := t.values.LoadOrStore(key, sync.OnceValue(build))
	return value.(func() V)()
}

// Find returns the value of a key if it is at hand. Unlike Get it needs no closure, and so allocates nothing.
func (t *Table[K, V]) Find(key K) (value V, ok bool) {
	if found, ok := t.values.Load(key); ok {
		return found.(func() V)(), true
	}
	return value, false
}

// An Outcome is a value, or why there is none.
type Outcome[V any] struct {
	value V
	err   error
}

// Try is Get for a build that can fail.
func Try[K comparable, V any](t *Table[K, Outcome[V]], key K, build func() (V, error)) (V, error) {
	made := t.Get(key, func() Outcome[V] {
		value, err := build()
		return Outcome[V]{value, err}
	})
	return made.value, made.err
}
