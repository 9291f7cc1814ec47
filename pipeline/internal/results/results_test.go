package results

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"esrepro/internal/foldertest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// stage opens a folder, and puts the same text into some files.
func stage(t *testing.T, dir, text string, paths ...string) *Folder {
	t.Helper()
	f, err := Open(dir)
	check(t, err)
	for _, path := range paths {
		check(t, f.Put(path, []byte(text)))
	}
	return f
}

func commit(f *Folder) error {
	defer os.RemoveAll(f.Path(staging))
	_, err := f.Commit(func(string) bool { return true })
	return err
}

func TestAFailedReplacementLeavesTheOldResults(t *testing.T) {
	for _, locked := range []string{"gone.csv", "a.csv", "new.csv", "z.csv", RecordPath} {
		dir := t.TempDir()
		check(t, commit(stage(t, dir, "old", "a.csv", "gone.csv", "z.csv")))
		before, err := foldertest.Files(dir)
		check(t, err)

		f := stage(t, dir, "new", "a.csv", "new.csv", "z.csv")
		f.replace = func(r replacement) error {
			if filepath.Base(r.target) == locked {
				return errors.New("in use by another process")
			}
			return r.apply()
		}
		if err := commit(f); err == nil || !strings.Contains(err.Error(), locked) {
			t.Errorf("with %s locked: %v", locked, err)
		}
		after, err := foldertest.Files(dir)
		check(t, err)
		if delete(after, "cache/esrepro.json.next"); !maps.Equal(before, after) {
			t.Errorf("with %s locked, %v became %v", locked, before, after)
		}
	}
}

func TestAFolderMayBeLinkedToAnotherDisk(t *testing.T) {
	other, err := os.MkdirTemp("/dev/shm", "esrepro-test-") //nolint:usetesting // it must be on another device
	if err != nil {
		t.Skip("there is no second file system:", err)
	}
	defer os.RemoveAll(other)
	dir := t.TempDir()
	check(t, os.Symlink(other, filepath.Join(dir, "figures")))
	for _, text := range []string{"old", "new"} {
		check(t, commit(stage(t, dir, text, "figures/a.png")))
		if files, err := foldertest.Files(other); err != nil || !maps.Equal(files, map[string]string{"a.png": text}) {
			t.Errorf("got %v, %v", files, err)
		}
	}
}
