package cache

import (
	"context"
	"strings"
	"sync"

	"esrepro/experiments/model"
)

// A Store reads and writes the results of a cache. It is safe for concurrent use.
//
// A result has a file of its own, or else is in its study's pool: a log, labelled by the results'
// names, for the thousands of exact cells that searches and smooth curves ask for.
type Store struct {
	Dir

	mu    sync.Mutex
	pools map[Shelf]*log // those that have been read
}

// The folder of a study's pool, and the kind of its files.
const (
	poolFolder = "/further"
	poolKind   = "values"
)

// Open returns the store of a folder, which need not exist.
func Open(d Dir) *Store { return &Store{Dir: d, pools: map[Shelf]*log{}} }

// pool returns the pool in which a result may be. The caller holds the lock.
func (s *Store) pool(name Name) *log {
	study, _, _ := strings.Cut(string(name), "/")
	shelf := Shelf{study + poolFolder, name.Shelf().code}
	if s.pools[shelf] == nil {
		s.pools[shelf] = s.log(shelf, poolKind)
		s.pools[shelf].Update(context.Background())
	}
	return s.pools[shelf]
}

// Check returns nil if a result is there and whole.
func (s *Store) Check(name Name) error {
	_, err := s.load(name)
	return err
}

// load returns a result without its last row.
func (s *Store) load(name Name) ([]byte, error) {
	s.mu.Lock()
	at, pooled := s.pool(name).places[string(name)]
	s.mu.Unlock()
	if pooled {
		if record, err := at.read(); err == nil {
			return record[:lastLine(record)], nil
		}
	}
	return s.loadFile(name)
}

// PoolResult stores exact values without a file of their own.
func (s *Store) PoolResult(name Name, result model.Result) error {
	body := encodeResult(result, Extent{})
	s.mu.Lock()
	defer s.mu.Unlock()
	pool := s.pool(name)
	err := pool.add(string(name), body)
	pool.updateFile(context.Background(), pool.path(writer))
	return err
}

// Tidy merges the files that many processes have left in the pools that were read, and drops their
// damage. No other process may be writing.
func (s *Store) Tidy(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for shelf, pool := range s.pools {
		if pool.Untidy() {
			delete(s.pools, shelf)
			if err := pool.Merge(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}
