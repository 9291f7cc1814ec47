package cache

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A Use is what must stay of a shelf.
type Use struct {
	Results []Name
	Chunks  int // those below this index
}

// A Size measures some files.
type Size struct {
	Files int
	Bytes int64
}

// ours matches the names that the cache gives or once gave, with a shelf's folder and code as its groups.
var ours = regexp.MustCompile(`^([^/]+/[0-9a-f]{32}-(?:exact|seed\d+))/([0-9a-f]{16})-` +
	`(?:(?:values|estimate)[0-9a-f]*|chunks[A-Z2-7]{26}|chunk\d+)\.csv(?:\.[A-Z2-7]{26}\.tmp)?$`)

// Shelves returns the files of each shelf. It leaves out any whose name the cache could not have chosen.
func (d Dir) Shelves(ctx context.Context) (map[Shelf][]Name, error) {
	shelves := map[Shelf][]Name{}
	err := fs.WalkDir(os.DirFS(string(d)), ".", func(name string, _ fs.DirEntry, err error) error {
		if parts := ours.FindStringSubmatch(name); parts != nil {
			shelf := Shelf{parts[1], parts[2]}
			shelves[shelf] = append(shelves[shelf], Name(name))
		}
		return cmp.Or(err, ctx.Err())
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return shelves, err
}

// Prune removes what is not in use among the files of a shelf, and what killed writers left.
func (d Dir) Prune(ctx context.Context, s Shelf, files []Name, use Use) (freed Size, err error) {
	for _, name := range files {
		hasChunks := strings.Contains(string(name), "-chunks") && path.Ext(string(name)) == ".csv"
		if slices.Contains(use.Results, name) || hasChunks && use.Chunks > 0 {
			continue
		}
		info, err := os.Stat(d.Path(name))
		if err = cmp.Or(err, os.Remove(d.Path(name))); err != nil {
			return freed, err
		}
		freed = Size{freed.Files + 1, freed.Bytes + info.Size()}
	}
	chunks, before := d.Chunks(ctx, s), freed.Bytes
	for _, index := range slices.Collect(maps.Keys(chunks.places)) {
		if index >= use.Chunks {
			freed.Bytes += int64(chunks.places[index].size)
		}
	}
	if err = ctx.Err(); err == nil && freed.Bytes > before {
		err = chunks.Merge(ctx, use.Chunks)
	}
	if os.Remove(d.Folder(s)) == nil { // only an empty folder goes
		os.Remove(d.Path(Name(path.Dir(s.folder))))
	}
	return freed, err
}
