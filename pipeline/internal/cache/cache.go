// Package cache stores statistics and results as CSV that ends in a checksum.
//
// An entry's name says all that went into it, so writers need no lock, and caches merge by copying.
// A file appears by renaming, or is a log that only one process appends to.
// Nothing is synced: what a kill or a power cut tears fails its checksum.
package cache

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// A Dir is the folder of a cache.
type Dir string

// In returns the cache of a results folder.
func In(results string) Dir { return Dir(filepath.Join(results, "cache")) }

// Reading an entry fails with one of these errors.
var (
	ErrMissing = errors.New("missing file")
	ErrDamaged = errors.New("damaged file")
)

// Path returns the file of an entry.
func (d Dir) Path(name Name) string {
	return filepath.Join(string(d), filepath.FromSlash(string(name)))
}

// sealPrefix starts the last row of an entry.
const sealPrefix = "sha256:"

// checksum covers the name too, so a misplaced entry is no hit.
func checksum(name Name, body []byte) []byte {
	h := sha256.New()
	h.Write([]byte(name))
	h.Write(body)
	return h.Sum(nil)
}

// seal returns the last row of a result.
func seal(name Name, body []byte) []byte {
	header, _, _ := bytes.Cut(body, []byte("\n"))
	padding := strings.Repeat(",", bytes.Count(header, []byte(",")))
	return fmt.Appendf(nil, "%s%x%s\n", sealPrefix, checksum(name, body), padding)
}

// lastLine returns where the last line of some text starts.
func lastLine(text []byte) int { return bytes.LastIndexByte(text[:max(len(text)-1, 0)], '\n') + 1 }

// loadFile returns a result that has a file of its own, without its last row.
func (d Dir) loadFile(name Name) ([]byte, error) {
	data, err := os.ReadFile(d.Path(name))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("%w %s", ErrMissing, d.Path(name))
	}
	end := lastLine(data)
	if err != nil || !bytes.Equal(data[end:], seal(name, data[:end])) {
		return nil, fmt.Errorf("%w %s", ErrDamaged, d.Path(name))
	}
	return data[:end], nil
}

// read hands the rows of a result to visit.
func (s *Store) read(name Name, visit func(row []string) bool) error {
	body, err := s.load(name)
	if err == nil && decode(body, visit) != nil {
		return fmt.Errorf("%w %s", ErrDamaged, s.Path(name))
	}
	return err
}

// decode hands each row after the header to visit, until it returns false.
func decode(body []byte, visit func(row []string) bool) error {
	buffered := readers.Get().(*bufio.Reader)
	defer readers.Put(buffered)
	buffered.Reset(bytes.NewReader(body))
	r := csv.NewReader(buffered)
	r.ReuseRecord = true
	for header := true; ; header = false {
		row, err := r.Read()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case !header && !visit(row):
			return nil
		}
	}
}

// encode returns the rows that fill adds, of which the first is the header.
func encode(fill func(add func(row ...string))) []byte {
	var body bytes.Buffer
	w := csv.NewWriter(&body)
	fill(func(row ...string) { _ = w.Write(row) }) // a buffer takes everything
	w.Flush()
	return body.Bytes()
}
