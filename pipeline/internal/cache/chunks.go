package cache

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"esrepro/experiments/model"
)

const chunksKind = "chunks"

// AddChunk stores the statistics of a chunk. Calls for one shelf must not overlap.
func (d Dir) AddChunk(s Shelf, index int, stats model.Stats) error {
	return d.log(s, chunksKind).add(strconv.Itoa(index), encodeStats(stats))
}

// Chunks are the whole chunks on a shelf. They are a log, labelled by their indices.
type Chunks struct{ *log }

// Chunks reads a shelf.
func (d Dir) Chunks(ctx context.Context, s Shelf) *Chunks {
	c := &Chunks{d.log(s, chunksKind)}
	c.Update(ctx)
	return c
}

// Has reports whether the shelf holds a chunk.
func (c *Chunks) Has(index int) bool { return c.places[strconv.Itoa(index)].file != nil }

// Check returns nil if no file of the shelf is damaged, and the first n chunks are there.
func (c *Chunks) Check(n int) error {
	err := c.damage()
	for i := 0; i < n && err == nil; i++ {
		if !c.Has(i) {
			err = fmt.Errorf("%w with chunk %d in %s", ErrMissing, i, c.dir.Folder(c.shelf))
		}
	}
	return err
}

// Sum adds the first n chunks in index order.
func (c *Chunks) Sum(ctx context.Context, n int) (model.Stats, error) {
	total := model.Stats{}
	for i := range n {
		if !c.Has(i) {
			return nil, c.Check(n)
		}
		record, err := c.places[strconv.Itoa(i)].read()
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
