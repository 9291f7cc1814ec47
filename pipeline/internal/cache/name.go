package cache

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strconv"
	"strings"
)

// A Name is the slash-separated path of an entry in the cache:
//
//	STUDY/PARAMETERS-exact/CODE-values.csv
//	STUDY/PARAMETERS-exact/CODE-valuesQUANTITIES.csv
//	STUDY/PARAMETERS-seedSEED/CODE-chunkINDEX.csv
//	STUDY/PARAMETERS-seedSEED/CODE-estimateREQUEST.csv
//
// Most entries are not a file at that path, but a record in a log:
//
//	STUDY/pool/CODE-valuesWRITER.csv
//	STUDY/PARAMETERS-seedSEED/CODE-chunksWRITER.csv
//
// PARAMETERS, CODE, QUANTITIES and REQUEST are hashes in hexadecimal, and WRITER is random.
type Name string

// Shelf returns the shelf of an entry.
func (n Name) Shelf() Shelf {
	folder, file := path.Split(string(n))
	code, _, _ := strings.Cut(file, "-")
	return Shelf{strings.TrimSuffix(folder, "/"), code}
}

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

// Chunk names the statistics of a chunk, in whichever file they are.
func (s Shelf) Chunk(index int) Name { return s.name("chunk" + strconv.Itoa(index)) }

// chunk returns the index of the chunk that has a name, or false if that is a result's.
func (n Name) chunk() (index int, ok bool) {
	_, rest, _ := strings.Cut(path.Base(string(n)), "-chunk")
	index, err := strconv.Atoi(strings.TrimSuffix(rest, ".csv"))
	return index, err == nil
}

// Estimate names the result that a request for some samples or precision came to.
func (s Shelf) Estimate(request string) Name { return s.name("estimate" + request) }

func (s Shelf) name(kind string) Name { return Name(s.folder + "/" + s.code + "-" + kind + ".csv") }

// String returns how the names of the entries begin.
func (s Shelf) String() string { return s.folder }

// Folder returns the folder that a shelf shares with those of other versions of the code.
func (d Dir) Folder(s Shelf) string { return d.Path(Name(s.folder)) }
