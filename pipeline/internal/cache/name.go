package cache

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A Name is the slash-separated path of an entry in the cache:
//
//	STUDY/PARAMETERS-exact/CODE-values.csv
//	STUDY/PARAMETERS-seedSEED/CODE-chunkINDEX.csv
//	STUDY/PARAMETERS-seedSEED/CODE-estimateREQUEST.csv
//
// PARAMETERS, CODE and REQUEST are hashes in hexadecimal.
type Name string

// A Shelf holds the entries of one route of one cell, as computed by one version of the code.
type Shelf struct{ folder, code string }

// ExactShelf returns the shelf of the exact values of a cell, which is named "STUDY/PARAMETERS".
func ExactShelf(cell, code string) Shelf { return Shelf{cell + "-exact", code} }

// SimulationShelf returns the shelf of a cell's chunks and estimates for one seed.
func SimulationShelf(cell string, seed uint64, code string) Shelf {
	return Shelf{cell + "-seed" + strconv.FormatUint(seed, 10), code}
}

// Values names the exact values: all of them, or only those of some quantities.
func (s Shelf) Values(only string) Name {
	if only == "" {
		return s.name("values")
	}
	return s.name(fmt.Sprintf("values%.8x", sha256.Sum256([]byte(only))))
}

// Chunk names the statistics of a chunk.
func (s Shelf) Chunk(index int) Name { return s.name("chunk" + strconv.Itoa(index)) }

// Estimate names the result that a request for some samples or precision came to.
func (s Shelf) Estimate(request string) Name { return s.name("estimate" + request) }

func (s Shelf) name(kind string) Name { return Name(s.folder + "/" + s.code + "-" + kind + ".csv") }

// Folder returns the folder that a shelf shares with those of other versions of the code.
func (d Dir) Folder(s Shelf) string { return d.Path(Name(s.folder)) }

// Versions reports whether a shelf has any entry, and whether other code has left some beside it.
func (d Dir) Versions(s Shelf) (this, other bool) {
	files, _ := os.ReadDir(d.Folder(s)) // what cannot be listed cannot be used
	for _, file := range files {
		if path.Ext(file.Name()) == ".csv" {
			mine := strings.HasPrefix(file.Name(), s.code)
			this, other = this || mine, other || !mine
		}
	}
	return this, other
}

// An Entry is a file that Prune asks about.
type Entry struct {
	Name  Name
	Shelf Shelf
	Chunk int // −1 unless the entry is a chunk
}

// Prune removes the entries that are not in use, and what killed writers left, and returns the
// number of files and bytes. It touches no file whose name the cache could not have chosen.
func (d Dir) Prune(ctx context.Context, inUse func(Entry) bool) (files int, size int64, err error) {
	ours := regexp.MustCompile(`^([^/]+/[0-9a-f]{32}-(?:exact|seed\d+))/([0-9a-f]{16})-` +
		`(?:values[0-9a-f]*|chunk(\d+)|estimate[0-9a-f]{16})\.csv(\.[A-Z2-7]{26}\.tmp)?$`)
	err = fs.WalkDir(os.DirFS(string(d)), ".", func(name string, file fs.DirEntry, err error) error {
		parts := ours.FindStringSubmatch(name)
		if err = cmp.Or(err, ctx.Err()); err != nil || parts == nil {
			return err
		}
		entry := Entry{Name(name), Shelf{parts[1], parts[2]}, -1}
		if index, err := strconv.Atoi(parts[3]); err == nil {
			entry.Chunk = index
		}
		if parts[4] == "" && inUse(entry) {
			return nil
		}
		info, err := file.Info()
		if err != nil {
			return err
		}
		if err := os.Remove(d.Path(entry.Name)); err != nil {
			return err
		}
		files, size = files+1, size+info.Size()
		if folder := d.Folder(entry.Shelf); os.Remove(folder) == nil { // only an empty folder goes
			os.Remove(filepath.Dir(folder))
		}
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return files, size, err
}
