package cache

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"esrepro/experiments/model"
)

const (
	chunksKind   = "chunks"
	keptOfChunks = 16 << 10 // of a file stays in memory, which spares a small cell a second reading
)

// AddChunk stores the statistics of a chunk. Calls for one shelf must not overlap.
func (s *Store) AddChunk(shelf Shelf, index int, stats model.Stats) error {
	body := encodeStats(stats)
	if !s.Apart && index < pooledChunks && len(body) <= largestPooledChunk {
		return s.addToPool(shelf.Chunk(index), body)
	}
	own := s.log(shelf, chunksKind, 0)
	return AppendFile(own.path(writer), append(body, own.seal(strconv.Itoa(index), body)...))
}

// Chunks are the whole chunks of a shelf. Those that are not in the pool are a log in the cell's folder,
// labelled by their indices.
type Chunks struct {
	store *Store
	shelf Shelf
	own   *log // nil until a chunk is sought there
}

// Chunks returns those of a shelf, and reads nothing yet.
func (s *Store) Chunks(shelf Shelf) *Chunks { return &Chunks{store: s, shelf: shelf} }

// Update reads what the cell's folder has gained.
func (c *Chunks) Update(ctx context.Context) {
	if c.own != nil {
		c.own.Update(ctx)
	}
}

// find returns the place of a chunk, if it has one, and else any damage to the pool.
func (c *Chunks) find(ctx context.Context, index int) (at place, damage error) {
	if index < pooledChunks {
		if at, damage = c.store.find(c.shelf.Chunk(index)); at.exists() {
			return at, nil
		}
	}
	return c.folder(ctx).places[strconv.Itoa(index)], damage
}

func (c *Chunks) folder(ctx context.Context) *log {
	if c.own == nil {
		c.own = c.store.log(c.shelf, chunksKind, keptOfChunks)
		c.own.Update(ctx)
	}
	return c.own
}

// Has reports whether the shelf holds a chunk.
func (c *Chunks) Has(ctx context.Context, index int) bool {
	at, _ := c.find(ctx, index)
	return at.exists()
}

// Check returns nil if the first n chunks are there, and no file of the cell that was read for them is damaged.
func (c *Chunks) Check(ctx context.Context, n int) error {
	for i := range n {
		if at, damage := c.find(ctx, i); !at.exists() {
			missing := fmt.Errorf("%w with chunk %d of %s", ErrMissing, i, c.shelf.folder)
			return cmp.Or(c.own.damage(), damage, missing)
		}
	}
	if c.own == nil {
		return nil
	}
	return c.own.damage()
}

// Sum adds the first n chunks in index order.
func (c *Chunks) Sum(ctx context.Context, n int) (model.Stats, error) {
	total := model.Stats{}
	for i := range n {
		at, _ := c.find(ctx, i)
		if !at.exists() {
			return nil, c.Check(ctx, n)
		}
		record, err := at.read()
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		stats, err := decodeStats(record[:lastLine(record)])
		if err != nil {
			return nil, err
		}
		total.Add(stats)
	}
	return total, nil
}

// Untidy reports whether the cell's folder was seen to have a damaged file, or more than a few.
func (c *Chunks) Untidy() bool { return c.own != nil && c.own.Untidy() }

// Merge leaves at most two files in the cell's folder.
func (c *Chunks) Merge(ctx context.Context) error { return c.folder(ctx).Merge(ctx) }
