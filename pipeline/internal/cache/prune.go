package cache

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Use is what must stay of a shelf.
type Use struct {
	All     bool
	Results []Name
	Chunks  int // those below this index
}

func (u Use) keeps(entry Name) bool {
	index, isChunk := entry.chunk()
	return u.All || isChunk && index < u.Chunks || slices.Contains(u.Results, entry)
}

// A Size measures some records: chunks, results, and the files that killed writers left.
type Size struct {
	Records int
	Bytes   int64
}

func (s *Size) add(more Size) { *s = Size{s.Records + more.Records, s.Bytes + more.Bytes} }

// ours matches the names that the cache gives, or has given: each chunk once had a file, and the pool another name.
var ours = regexp.MustCompile(`^[^/]+/(?:pool|further|[0-9a-f]{32}-(?:exact|seed\d+))/[0-9a-f]{16}-` +
	`(?:(?:values|estimate)[0-9a-f]*|(?:chunks|values)[A-Z2-7]{26}|chunk\d+)\.csv(?:\.[A-Z2-7]{26}\.tmp)?$`)

// Prune removes what is not in use, and what killed writers left. It touches no file whose name the
// cache could not have chosen.
func (d Dir) Prune(ctx context.Context, useOf func(Shelf) Use) (freed Size, err error) {
	shelves := map[Shelf][]Name{}
	err = fs.WalkDir(os.DirFS(string(d)), ".", func(file string, _ fs.DirEntry, err error) error {
		if name := Name(file); ours.MatchString(file) {
			shelves[name.Shelf()] = append(shelves[name.Shelf()], name)
		}
		return cmp.Or(err, ctx.Err())
	})
	if errors.Is(err, fs.ErrNotExist) {
		return freed, nil
	}
	for shelf, files := range shelves {
		if err == nil {
			err = d.pruneShelf(ctx, shelf, files, useOf, &freed)
		}
	}
	return freed, err
}

func (d Dir) pruneShelf(ctx context.Context, s Shelf, files []Name, useOf func(Shelf) Use, freed *Size) error {
	var use Use
	kind, keep := poolKind, func(label string) bool { return useOf(Name(label).Shelf()).keeps(Name(label)) }
	if strings.Contains(path.Base(s.folder), "-") { // a cell's, and no pool
		if use = useOf(s); use.All {
			return nil
		}
		kind, keep = chunksKind, func(label string) bool {
			index, _ := strconv.Atoi(label)
			return index < use.Chunks
		}
	}
	size, err := d.log(s, kind, 0).prune(ctx, keep)
	if freed.add(size); err != nil {
		return err
	}
	for _, name := range files {
		if use.keeps(name) || strings.Contains(path.Base(string(name)), kind) && path.Ext(string(name)) == ".csv" {
			continue
		}
		info, err := os.Stat(d.Path(name))
		if err = cmp.Or(err, os.Remove(d.Path(name))); err != nil {
			return err
		}
		freed.add(Size{1, info.Size()})
	}
	if os.Remove(d.Folder(s)) == nil { // only an empty folder goes
		os.Remove(d.Path(Name(path.Dir(s.folder))))
	}
	return nil
}
