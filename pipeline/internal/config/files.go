package config

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"esrepro/experiments/param"
	"esrepro/experiments/tabular"
)

// maxMatrixBytes is room for a matrix of order 2000 with 32 bytes to an entry.
const maxMatrixBytes = 128 << 20

// Inputs is what was found in the files that a config names, by the names that it gives them.
type Inputs struct {
	Matrices map[string][][]float64
	Data     map[string]param.File
	Tables   map[string][]byte // published
	Accounts map[string]string // what was read, for the user
}

func newInputs() Inputs {
	return Inputs{map[string][][]float64{}, map[string]param.File{}, map[string][]byte{}, map[string]string{}}
}

// A matrixFile is the outcome of reading a file, which is read once however often it is named.
type matrixFile struct {
	matrix param.Array
	err    error
}

// locate returns the path of a file that the config names.
func (at place) locate(name string) string {
	path := filepath.Clean(strings.ReplaceAll(name, `\`, "/")) // as typed on Windows
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(at.frozen.Path), path)
}

func (at place) matrixFile(t param.MatrixFile, name string) (param.Value, bool) {
	path := at.locate(name)
	f, ok := at.files[path]
	if !ok {
		rows := at.frozen.Matrices[name]
		if rows == nil {
			f.err = tabular.With(path, maxMatrixBytes, func(src tabular.Source) (err error) {
				rows, err = tabular.Matrix(src, t.MaxOrder)
				return err
			})
		}
		if f.err == nil {
			at.frozen.Matrices[name], f.matrix = rows, param.NewMatrix(rows)
			at.frozen.Accounts[name] = fmt.Sprintf("read a %d×%[1]d matrix from %s", len(rows), name)
		}
		at.files[path] = f
	}
	if f.err != nil {
		at.fail("%v", f.err)
		return nil, false
	}
	if len(f.matrix.Rows()) > t.MaxOrder { // it was read for another key
		at.refuse(name, Describe(t))
		return nil, false
	}
	f.matrix.File = name
	return f.matrix, true
}

func (at place) dataFile(name string) (param.Value, bool) {
	if f, ok := at.frozen.Data[name]; ok {
		return f, true
	}
	f := param.File{Name: name}
	err := tabular.With(at.locate(name), math.MaxInt64, func(src tabular.Source) (err error) {
		f.Size = src.Size()
		f.Digest, err = tabular.Digest(src)
		return err
	})
	path, pathErr := filepath.Abs(at.locate(name))
	if f.Path, err = path, cmp.Or(err, pathErr); err != nil {
		at.fail("%v", err)
		return nil, false
	}
	at.frozen.Data[name] = f
	return f, true
}

// columns reads a name, a number or a range of columns, or a list of those.
func columns(raw any) (param.Text, bool) {
	var items []string
	for _, item := range oneOrMore(raw) {
		switch item := item.(type) {
		case string:
			items = append(items, item)
		case float64:
			items = append(items, param.Number(item).String())
		default:
			return "", false
		}
	}
	text := strings.Join(items, ",")
	return param.Text(text), text != ""
}

// Announce writes what was read from each file, so that a misreading shows.
func (in Inputs) Announce(printf func(format string, args ...any)) {
	for _, name := range slices.Sorted(maps.Keys(in.Accounts)) {
		printf("%s", in.Accounts[name])
	}
}
