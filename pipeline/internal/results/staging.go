package results

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"esrepro/pipeline/internal/cache"
)

// staging is where new files wait for Commit. It is not in the cache, which may be on another disk.
const staging = ".esrepro-staging"

func (f *Folder) stagingPath(path string) string { return f.Path(staging + "/" + path) }

// Put makes a file part of this run, and stages it unless the folder holds those bytes already.
func (f *Folder) Put(path string, data []byte) error {
	if !filepath.IsLocal(path) {
		return fmt.Errorf("%q cannot be a file of the results folder", path)
	}
	sum := Checksum(data)
	old, err := f.asWritten(path, cmp.Or(f.Record.Files[path], sum))
	exists := !errors.Is(err, fs.ErrNotExist)
	recorded, ours := f.Record.Files[path]
	renamed := exists && !ours && f.inOtherCase(path)
	changed := err != nil || !bytes.Equal(old, data) || renamed
	if changed {
		if err := cache.WriteFile(f.stagingPath(path), data); err != nil {
			return err
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.made[path] = sum
	if !changed {
		return nil
	}
	f.staged[path] = true
	switch {
	case exists && f.amnesic:
		// The file is almost surely a damaged result, but nothing proves that.
		aside := cache.In(f.Dir).Path(cache.Name("replaced/" + path))
		f.rebuilt = append(f.rebuilt, fmt.Sprintf("%s (the old one is now %s)", f.Path(path), aside))
		return cache.WriteFile(aside, old)
	case exists && !ours && !renamed:
		f.foreign = append(f.foreign, f.Path(path))
	case ours && Checksum(old) != recorded:
		f.rebuilt = append(f.rebuilt, f.Path(path))
	}
	return nil
}

// inOtherCase reports whether a file is one of ours under a name in another letter case, as on
// macOS and Windows after an experiment is renamed so.
func (f *Folder) inOtherCase(path string) bool {
	for other, sum := range f.Record.Files {
		if strings.EqualFold(other, path) && f.holds(path, sum) {
			return true
		}
	}
	return false
}

// Foreign returns the files that Commit would replace although esrepro did not write them.
func (f *Folder) Foreign() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	foreign := slices.Sorted(slices.Values(f.foreign))
	if f.Record.Format == 0 && errors.Is(f.RecordFault, cache.ErrDamaged) && !f.amnesic {
		foreign = append(foreign, f.Path(RecordPath))
	}
	return foreign
}
