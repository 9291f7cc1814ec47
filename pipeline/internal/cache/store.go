package cache

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"

	"esrepro/experiments/model"
)

// A Store reads and writes the entries of a cache. It is safe for concurrent use.
//
// A small entry is in its study's pool, a log that is labelled by the entries' names. A file would cost more
// than many of them take to compute, and clusters limit inodes. Any other entry is in its cell's folder.
type Store struct {
	Dir
	// Apart keeps new entries out of the pools. It is for a cluster's tasks, of which each would otherwise
	// read a file of every other.
	Apart bool

	mu    sync.Mutex
	pools map[poolKey]*pool // those that have been read
}

// Any run of a study reads all of its pool, so these bound what one cell adds to that.
const (
	largestPooledResult = 64 << 10
	largestPooledChunk  = 8 << 10
	pooledChunks        = 32 // of a shelf
)

// Open returns the store of a folder, which need not exist. One that has been written to must be closed.
func Open(d Dir) *Store { return &Store{Dir: d, pools: map[poolKey]*pool{}} }

// Close closes the files that the store has been writing.
func (s *Store) Close() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.pools {
		err = errors.Join(err, p.close())
	}
	return err
}

// pool returns the pool in which an entry may be. The caller holds the lock.
func (s *Store) pool(name Name) *pool {
	key := poolOf(name)
	if s.pools[key] == nil {
		s.pools[key] = s.readPool(key)
	}
	return s.pools[key]
}

// find returns the place of an entry in its pool, if it has one, and else any damage to the pool.
func (s *Store) find(name Name) (at place, damage error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.pool(name)
	if at, ok := p.places[string(name)]; ok {
		return at, nil
	}
	return place{}, p.damage()
}

func (s *Store) addToPool(name Name, body []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pool(name).add(name, body)
}

// Check returns nil if a result is there and whole.
func (s *Store) Check(name Name) error {
	_, err := s.load(name)
	return err
}

// load returns a result without its last row.
func (s *Store) load(name Name) ([]byte, error) {
	at, damage := s.find(name)
	if at.exists() {
		if record, err := at.read(); err == nil {
			return record[:lastLine(record)], nil
		}
	}
	body, err := s.loadFile(name)
	if errors.Is(err, ErrMissing) {
		err = cmp.Or(damage, err)
	}
	return body, err
}

// WriteResult stores exact values or estimates. A number that is not finite becomes model.None.
func (s *Store) WriteResult(name Name, result model.Result, extent Extent) error {
	body := encodeResult(result, extent)
	if s.Apart || len(body) > largestPooledResult {
		return WriteFile(s.Path(name), append(body, seal(name, body)...))
	}
	return s.addToPool(name, body)
}

// Versions reports whether this code has left a trace of an entry, and whether other code has. A trace is the
// entry in a pool, or any file in its cell's folder.
func (s *Store) Versions(name Name) (this, other bool) {
	shelf := name.Shelf()
	codes := s.codes(shelf)
	for _, code := range s.codes(poolOf(name).shelf()) {
		if at, _ := s.find(Name(strings.Replace(string(name), "/"+shelf.code+"-", "/"+code+"-", 1))); at.exists() {
			codes = append(codes, code)
		}
	}
	return slices.Contains(codes, shelf.code), slices.ContainsFunc(codes, func(c string) bool { return c != shelf.code })
}

// codes returns the versions of the code that have files in a shelf's folder.
func (d Dir) codes(s Shelf) (codes []string) {
	files, _ := os.ReadDir(d.Folder(s)) // what cannot be listed cannot be used
	for _, file := range files {
		if strings.HasSuffix(file.Name(), ".csv") {
			codes = append(codes, Name(file.Name()).Shelf().code)
		}
	}
	return slices.Compact(codes)
}

// Tidy closes the store, merges the files that many processes have left in the pools that were read, and drops
// their damage. No other process may be writing.
func (s *Store) Tidy(ctx context.Context) error {
	if err := s.Close(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, p := range s.pools {
		if p.Untidy() {
			delete(s.pools, key)
			if err := p.Merge(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}
