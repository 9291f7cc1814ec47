package results

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"esrepro/pipeline/internal/console"
)

// NFS refuses an exclusive lock on a file that is not open for writing.
func TestTheLockedFileIsOpenForWriting(t *testing.T) {
	dir := t.TempDir()
	unlock, err := Lock(t.Context(), dir, false, console.New(io.Discard))
	check(t, err)
	defer unlock()
	descriptors, err := filepath.Glob("/proc/self/fd/*")
	check(t, err)
	for _, link := range descriptors {
		if target, _ := os.Readlink(link); filepath.Base(target) == "esrepro.lock" {
			info, err := os.Lstat(link) // a link's mode is that in which its file is open
			check(t, err)
			if info.Mode()&0o200 != 0 {
				return
			}
		}
	}
	t.Error("the lock's file is not open for writing")
}
