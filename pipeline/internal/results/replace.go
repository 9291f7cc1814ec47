package results

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"esrepro/pipeline/internal/cache"
)

// A replacement moves a new file to a target, or removes the target if there is none.
type replacement struct{ from, target string }

// replaceAll makes all of some replacements, or none: after a failure, as when a spreadsheet holds a
// file open on Windows, the old files are put back.
func (f *Folder) replaceAll(replacements []replacement) error {
	var undo []replacement
	for i, r := range replacements {
		old, err := keepCopy(r.target, f.stagingPath(".old/"+strconv.Itoa(i)))
		if err == nil {
			err = f.replace(r)
		}
		if err == nil {
			undo = append(undo, replacement{old, r.target})
			continue
		}
		var stuck []error
		for _, back := range slices.Backward(undo) {
			stuck = append(stuck, f.replace(back))
		}
		if errBack := errors.Join(stuck...); errBack != nil {
			return fmt.Errorf("cannot replace %s: %w\nOld and new results are mixed until the next run: %w",
				r.target, err, errBack)
		}
		return fmt.Errorf("cannot replace %s, so no result has changed. Is it open in another program?\n%w",
			r.target, err)
	}
	return nil
}

// keepCopy returns the path of a copy of a file, or "" if there is no such file.
func keepCopy(path, copyPath string) (string, error) {
	if os.MkdirAll(filepath.Dir(copyPath), 0o777) == nil && os.Link(path, copyPath) == nil {
		return copyPath, nil
	}
	if err := copyFile(path, copyPath); !errors.Is(err, fs.ErrNotExist) {
		return copyPath, err
	}
	return "", nil
}

// apply renames where it can, and copies where a folder is linked to another disk.
func (r replacement) apply() error {
	switch {
	case r.from == "":
		return os.Remove(r.target)
	case os.Rename(r.from, r.target) == nil:
		return nil
	}
	return copyFile(r.from, r.target)
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return cache.WriteFile(to, data)
}
