package param

import "strconv"

// DataFile is a File, given by its name. The study reads it, so it may be of any size.
type DataFile struct{}

// Columns is a Text that lists columns of a DataFile by name or number: "f", "2-5", "x, y".
type Columns struct{}

func (DataFile) isType() {}
func (Columns) isType()  {}

// A File is the content of a file when the config was read. Its name and place are no part of the value.
type File struct {
	Name   string // as typed
	Path   string // absolute
	Size   int64  // what a running program appends later does not count
	Digest string
}

func (f File) String() string { return strconv.Quote(f.Name) }

// Canonical implements Value.
func (f File) Canonical() string { return "#" + f.Digest }
