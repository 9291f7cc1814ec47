// Package cache stores statistics and results as CSV files that end in a checksum.
//
// An entry's name says all that went into it, so writers need no lock, and caches merge by copying.
// Entries appear by renaming and are not synced: what a power cut tears fails its checksum.
package cache

import (
	"bytes"
	"crypto/rand"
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

// Check returns nil if an entry is there and whole.
func (d Dir) Check(name Name) error {
	_, err := d.load(name)
	return err
}

// seal returns the last row of an entry. It covers the name too, so a misplaced file is no hit.
func seal(name Name, body []byte) []byte {
	h := sha256.New()
	h.Write([]byte(name))
	h.Write(body)
	header, _, _ := bytes.Cut(body, []byte("\n"))
	return fmt.Appendf(nil, "sha256:%x%s\n", h.Sum(nil), strings.Repeat(",", bytes.Count(header, []byte(","))))
}

// load returns an entry without its last row.
func (d Dir) load(name Name) ([]byte, error) {
	data, err := os.ReadFile(d.Path(name))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("%w %s", ErrMissing, d.Path(name))
	}
	end := bytes.LastIndexByte(data[:max(len(data)-1, 0)], '\n') + 1
	if err != nil || !bytes.Equal(data[end:], seal(name, data[:end])) {
		return nil, fmt.Errorf("%w %s", ErrDamaged, d.Path(name))
	}
	return data[:end], nil
}

// read hands each row after the header to visit, until it returns false.
func (d Dir) read(name Name, visit func(row []string) bool) error {
	body, err := d.load(name)
	if err != nil {
		return err
	}
	r := csv.NewReader(bytes.NewReader(body))
	r.ReuseRecord = true
	for header := true; ; header = false {
		row, err := r.Read()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("%w %s", ErrDamaged, d.Path(name))
		case !header && !visit(row):
			return nil
		}
	}
}

// write stores the rows that fill adds, of which the first is the header.
func (d Dir) write(name Name, fill func(add func(row ...string))) error {
	var body bytes.Buffer
	w := csv.NewWriter(&body)
	fill(func(row ...string) { _ = w.Write(row) }) // a buffer takes everything
	w.Flush()
	body.Write(seal(name, body.Bytes()))
	return WriteFile(d.Path(name), body.Bytes())
}

// WriteFile replaces a file in one step, and makes its folder if need be.
func WriteFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temporary := path + "." + rand.Text() + ".tmp"
	err := os.WriteFile(temporary, data, 0o666)
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return err
}
