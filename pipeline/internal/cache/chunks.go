package cache

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/model"
)

// writer tells this process's files of chunks from those of any other, on any machine. So no file
// has two writers, and copying one cache into another overwrites nothing.
var writer = rand.Text()

// AddChunk appends the statistics of a chunk to this process's file on a shelf. Calls for one shelf
// must not overlap.
func (d Dir) AddChunk(s Shelf, index int, stats model.Stats) error {
	body := encodeStats(stats)
	return AppendFile(d.Path(s.chunks(writer)), append(body, chunkSeal(s, index, body)...))
}

// chunkSeal returns the last row of a chunk: its checksum and its index.
func chunkSeal(s Shelf, index int, body []byte) []byte {
	return fmt.Appendf(nil, "%s%x,%d\n", sealPrefix, checksum(s.Chunk(index), body), index)
}

// Chunks is an index of the whole chunks on a shelf.
type Chunks struct {
	dir    Dir
	shelf  Shelf
	files  map[string]*chunkFile // by path
	places map[int]place
}

type chunkFile struct {
	path    string
	end     int64 // of the last seal that has been read
	altered bool  // before the end
	cut     bool  // after it, by a kill or by a writer that is still at work
}

type place struct {
	file   *chunkFile
	offset int64
	size   int
	record []byte // the chunk itself, if it is near the start of its file
}

// keptBytes is how much of a file stays in memory, which spares a small cell a second reading.
const keptBytes = 16 << 10

// Chunks reads a shelf.
func (d Dir) Chunks(ctx context.Context, s Shelf) *Chunks {
	c := &Chunks{d, s, map[string]*chunkFile{}, map[int]place{}}
	c.Update(ctx)
	return c
}

// Update reads what the shelf has gained. What cannot be listed or read counts as absent.
func (c *Chunks) Update(ctx context.Context) {
	folder := c.dir.Folder(c.shelf)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, c.shelf.code+"-chunks") && filepath.Ext(name) == ".csv" {
			path := filepath.Join(folder, name)
			if c.files[path] == nil {
				c.files[path] = &chunkFile{path: path}
			}
			c.files[path].cut = c.scan(ctx, c.files[path]) != nil
		}
	}
}

func (c *Chunks) scan(ctx context.Context, f *chunkFile) error {
	file, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.Seek(f.end, io.SeekStart); err != nil {
		return err
	}
	var record []byte
	for lines := bufio.NewReaderSize(file, keptBytes); ctx.Err() == nil; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) && len(record)+len(line) == 0 && f.end > 0 {
			return nil
		} else if err != nil {
			return err
		}
		body := len(record)
		if record = append(record, line...); !bytes.HasPrefix(line, []byte(sealPrefix)) {
			continue
		}
		_, field, _ := bytes.Cut(line[:len(line)-1], []byte(","))
		index, _ := strconv.Atoi(string(field)) // the seal shows any fault
		at := place{file: f, offset: f.end, size: len(record)}
		if f.end += int64(len(record)); f.end <= keptBytes {
			at.record = bytes.Clone(record)
		}
		if bytes.Equal(line, chunkSeal(c.shelf, index, record[:body])) {
			c.places[index] = at
		} else {
			f.altered = true
		}
		record = record[:0]
	}
	return ctx.Err()
}

// Has reports whether the shelf holds a chunk.
func (c *Chunks) Has(index int) bool { return c.places[index].file != nil }

// Check returns nil if no file of the shelf is damaged, and the first n chunks are there.
func (c *Chunks) Check(n int) error {
	for _, path := range slices.Sorted(maps.Keys(c.files)) {
		if f := c.files[path]; f.altered || f.cut {
			return fmt.Errorf("%w %s", ErrDamaged, path)
		}
	}
	for i := range n {
		if !c.Has(i) {
			return fmt.Errorf("%w with chunk %d in %s", ErrMissing, i, c.dir.Folder(c.shelf))
		}
	}
	return nil
}

// Sum adds the first n chunks in index order.
func (c *Chunks) Sum(ctx context.Context, n int) (model.Stats, error) {
	total := model.Stats{}
	for i := range n {
		record, err := c.record(ctx, i)
		if err != nil {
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

func (c *Chunks) record(ctx context.Context, index int) ([]byte, error) {
	at := c.places[index]
	switch {
	case ctx.Err() != nil || at.record != nil:
		return at.record, ctx.Err()
	case at.file == nil:
		return nil, c.Check(index + 1)
	}
	file, err := os.Open(at.file.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	record := make([]byte, at.size)
	_, err = file.ReadAt(record, at.offset)
	return record, err
}

// maxChunkFiles is how many files a shelf may have before they are merged. With more than one, a
// run that adds samples need not copy what is there.
const maxChunkFiles = 2

// Untidy reports whether the shelf has a damaged file, or more than a few.
func (c *Chunks) Untidy() bool { return len(c.files) > maxChunkFiles || c.Check(0) != nil }

// Merge replaces the shelf's files by one with their whole chunks below an index, and spends the
// index. The new file comes first, so a kill loses nothing.
func (c *Chunks) Merge(ctx context.Context, below int) error {
	indices := slices.DeleteFunc(slices.Sorted(maps.Keys(c.places)), func(i int) bool { return i >= below })
	if len(indices) > 0 {
		err := replace(c.dir.Path(c.shelf.chunks(rand.Text())), func(w io.Writer) error {
			for _, i := range indices {
				record, err := c.record(ctx, i)
				if err == nil {
					_, err = w.Write(record)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	for path := range c.files {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
