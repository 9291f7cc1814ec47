package cache

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// writer tells this process's files from those of any other, on any machine. So no file has two
// writers, and copying one cache into another overwrites nothing.
var writer = rand.Text()

// A log is the records that processes have appended on a shelf, each to a file of its own. A record is
// some CSV, and then a row with its checksum and its label.
type log struct {
	dir    Dir
	shelf  Shelf
	kind   string              // starts the names of the files, after the code
	kept   int64               // the bytes of each file that stay in memory
	files  map[string]*logFile // by path
	places map[string]place    // of the whole records, by label
}

type logFile struct {
	path    string
	end     int64 // of the last seal that has been read
	altered bool  // before the end
	rest    error // io.EOF if a record after it is cut short, by a kill or by a writer that is still at work
}

func (f *logFile) whole() bool { return !f.altered && f.rest == nil }

type place struct {
	file   *logFile
	offset int64
	size   int
	record []byte // the record itself, if it is near the start of its file
}

// readers spares each of many small files a buffer of its own.
var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 64<<10) }}

func (d Dir) log(s Shelf, kind string, kept int64) *log {
	return &log{d, s, kind, kept, map[string]*logFile{}, map[string]place{}}
}

func (l *log) path(writer string) string { return l.dir.Path(l.shelf.name(l.kind + writer)) }

func (l *log) seal(label string, body []byte) []byte {
	row := make([]byte, 0, len(sealPrefix)+2*sha256.Size+len(label)+2)
	row = hex.AppendEncode(append(row, sealPrefix...), checksum(l.shelf.name(label), body))
	return append(append(append(row, ','), label...), '\n')
}

// passed moves the end of a file past a record, and returns the record's place.
func (l *log) passed(f *logFile, record []byte) place {
	at := place{file: f, offset: f.end, size: len(record)}
	if f.end += int64(len(record)); f.end <= l.kept {
		at.record = bytes.Clone(record)
	}
	return at
}

// Update reads what the shelf has gained. What cannot be listed or read counts as absent.
func (l *log) Update(ctx context.Context) {
	folder := l.dir.Folder(l.shelf)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, l.shelf.code+"-"+l.kind) && filepath.Ext(name) == ".csv" {
			l.updateFile(ctx, filepath.Join(folder, name))
		}
	}
}

func (l *log) updateFile(ctx context.Context, path string) {
	if l.files[path] == nil {
		l.files[path] = &logFile{path: path}
	}
	l.files[path].rest = l.scan(ctx, l.files[path])
}

func (l *log) scan(ctx context.Context, f *logFile) error {
	file, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer file.Close()
	var record []byte
	lines := readers.Get().(*bufio.Reader)
	defer readers.Put(lines)
	lines.Reset(io.NewSectionReader(file, f.end, math.MaxInt64))
	for ctx.Err() == nil {
		body := len(record)
		if record, err = appendLine(record, lines); errors.Is(err, io.EOF) && len(record) == 0 && f.end > 0 {
			return nil
		} else if err != nil {
			return err
		}
		line := record[body:]
		if !bytes.HasPrefix(line, []byte(sealPrefix)) {
			continue
		}
		label := string(line[bytes.LastIndexByte(line, ',')+1 : len(line)-1])
		if at := l.passed(f, record); bytes.Equal(line, l.seal(label, record[:body])) {
			l.places[label] = at
		} else {
			f.altered = true
		}
		record = record[:0]
	}
	return ctx.Err()
}

func appendLine(text []byte, r *bufio.Reader) ([]byte, error) {
	for {
		part, err := r.ReadSlice('\n')
		if text = append(text, part...); !errors.Is(err, bufio.ErrBufferFull) {
			return text, err
		}
	}
}

// damage returns nil unless some file is altered or cut short.
func (l *log) damage() error {
	var damaged []string
	for path, f := range l.files {
		if !f.whole() {
			damaged = append(damaged, path)
		}
	}
	if damaged == nil {
		return nil
	}
	return fmt.Errorf("%w %s", ErrDamaged, slices.Min(damaged))
}

func (at place) exists() bool { return at.file != nil }

// read returns a record, with its seal.
func (at place) read() ([]byte, error) {
	if at.record != nil {
		return at.record, nil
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

// maxLogFiles is how many files a log may have before they are merged. With more than one, a run
// that adds to it need not copy what is there.
const maxLogFiles = 2

// Untidy reports whether there is a damaged file, or more than a few.
func (l *log) Untidy() bool { return len(l.files) > maxLogFiles || l.damage() != nil }

// Merge leaves at most two files. A whole one that outweighs all the others stays as it is, so that a small run
// does not copy a large log. The log cannot be read afterwards.
func (l *log) Merge(ctx context.Context) error {
	var total int64
	for _, f := range l.files {
		total += f.end
	}
	for path, f := range l.files {
		if 2*f.end > total && f.whole() {
			delete(l.files, path)
			maps.DeleteFunc(l.places, func(_ string, at place) bool { return at.file == f })
		}
	}
	return l.rewrite(ctx)
}

// rewrite replaces the files by one with their whole records. The new file comes first, so a kill loses nothing.
func (l *log) rewrite(ctx context.Context) error {
	err := ctx.Err() // after which the index may lack records
	if err == nil && len(l.places) > 0 {
		err = replace(l.path(rand.Text()), func(w io.Writer) error { return l.copyTo(ctx, w) })
	}
	for path, f := range l.files {
		if err == nil && (f.rest == nil || errors.Is(f.rest, io.EOF)) { // one that could not be read may be whole
			if err = os.Remove(path); errors.Is(err, fs.ErrNotExist) {
				err = nil
			}
		}
	}
	return err
}

func (l *log) copyTo(ctx context.Context, w io.Writer) error {
	for _, label := range slices.Sorted(maps.Keys(l.places)) {
		record, err := l.places[label].read()
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if _, err := w.Write(record); err != nil {
			return err
		}
	}
	return nil
}

// prune removes the records that are not to be kept.
func (l *log) prune(ctx context.Context, keep func(label string) bool) (freed Size, err error) {
	l.Update(ctx)
	for label, at := range l.places {
		if !keep(label) {
			freed.add(Size{1, int64(at.size)})
			delete(l.places, label)
		}
	}
	if freed.Records == 0 && len(l.places) > 0 {
		return freed, nil
	}
	return freed, l.rewrite(ctx)
}
