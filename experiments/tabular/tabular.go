// Package tabular reads matrices, printed tables and logs as programs save them and people copy them.
//
// Rows turns text or NumPy's .npy into a stream of rows of entries, and leaves nothing out. Matrix and
// Log then tell the data from titles, headers and labels, and refuse what they cannot place.
package tabular

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"regexp"
)

// A Source is the content of a file, which may be read more than once. A bytes.Reader is one.
type Source interface {
	io.ReaderAt
	Size() int64
}

// A Row is a line of a table, without the empty entries at its end.
type Row struct {
	Line    int // from 1; in a .npy file, the number of the row
	Entries []Entry
	Blanks  bool // part the entries, so that a short row may lack any of them
	Comment bool // the line starts with # or %, which is no part of its entries
}

// Rows yields every line that has a letter or a digit. An error is the last thing that it yields.
func Rows(src Source) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		read := readText
		if isNumPy(src) {
			read = readNumPy
		}
		wanted := true
		if err := read(src, func(r Row) bool { wanted = yield(r, nil); return wanted }); err != nil && wanted {
			yield(Row{}, err)
		}
	}
}

// With calls a function on the content of an ordinary file of up to maxBytes. Errors name the file.
func With(path string, maxBytes int64, use func(Source) error) error {
	info, err := os.Stat(path) // opening a pipe could block
	switch {
	case err != nil:
		return fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s must be an ordinary file", path)
	case info.Size() > maxBytes:
		return fmt.Errorf("%s must be a file of at most %d MiB", path, maxBytes>>20)
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	if err := use(io.NewSectionReader(f, 0, info.Size())); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Count returns how many entries are numbers, and how many are neither numbers nor gaps.
func (r Row) Count() (numbers, words int) { return r.count(Entry.IsNumber) }

func (r Row) count(isNumber func(Entry) bool) (numbers, words int) {
	for _, e := range r.Entries {
		if isNumber(e) {
			numbers++
		} else if !e.IsGap() {
			words++
		}
	}
	return numbers, words
}

// At returns an entry, which is empty past the row's end.
func (r Row) At(column int) Entry {
	if column >= len(r.Entries) {
		return Entry{Value: math.NaN()}
	}
	return r.Entries[column]
}

// Texts returns the entries as written.
func (r Row) Texts() []string {
	texts := make([]string, len(r.Entries))
	for i, e := range r.Entries {
		texts[i] = e.Text
	}
	return texts
}

var thousands = regexp.MustCompile(`\d[` + groupMarks + `]\d{3}(\D|$)`)

// NotANumber returns the error for an entry that should have been one.
func (r Row) NotANumber(column int) error {
	text, hint := r.At(column).Text, ""
	if thousands.MatchString(text) {
		hint = "; write it without thousands separators"
	} else if numbers, words := r.Count(); words >= numbers && words > 0 {
		hint = "; start the line with # if it holds no data"
	}
	return fmt.Errorf("line %d, field %d: %.40q is not a finite number%s", r.Line, column+1, text, hint)
}

// counts reports whether the entries are 0, 1, … or 1, 2, …. One number alone is no evidence of that.
func counts(entries []Entry) bool {
	for i, e := range entries {
		if e.Value != entries[0].Value+float64(i) {
			return false
		}
	}
	return len(entries) > 1 && (entries[0].Value == 0 || entries[0].Value == 1)
}

func column(rows []Row, j int) (entries []Entry) {
	for _, r := range rows {
		entries = append(entries, r.At(j))
	}
	return entries
}

// Digest returns a hash of a file's content.
func Digest(src Source) (string, error) {
	h := sha256.New()
	_, err := io.Copy(h, io.NewSectionReader(src, 0, src.Size()))
	return hex.EncodeToString(h.Sum(nil)[:16]), err
}
