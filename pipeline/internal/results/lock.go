package results

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/console"
)

// Lock waits until no other run is writing to a folder. Shards, which only add to the cache, share
// the lock. The system releases the lock of a process that dies, so a killed run blocks nothing.
func Lock(ctx context.Context, dir string, shared bool, c *console.Console) (unlock func(), err error) {
	if err := os.MkdirAll(string(cache.In(dir)), 0o777); err != nil {
		return nil, fmt.Errorf("cannot write results to %s: %w", dir, err)
	}
	lock := newLock(cache.In(dir).Path("esrepro.lock"))
	try, wait := lock.TryLock, lock.TryLockContext
	if shared {
		try, wait = lock.TryRLock, lock.TryRLockContext
	}
	switch locked, err := try(); {
	case errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK):
		c.Printf("%s is on a file system without locks: start only one run at a time there", dir)
	case err != nil:
		return nil, fmt.Errorf("cannot write results to %s: %w", dir, err)
	case !locked:
		c.Printf("waiting for another run of esrepro in %s to finish", dir)
		if _, err := wait(ctx, 50*time.Millisecond); err != nil {
			return nil, err
		}
	}
	unstage := func() {
		if !shared {
			os.RemoveAll(filepath.Join(dir, staging))
		}
	}
	unstage()
	return func() {
		unstage()
		lock.Close()
	}, nil
}

// newLock opens its file for writing, which NFS demands for an exclusive lock (flock(2), "NFS details").
// Another user's file can only be read, and that is enough on a local disk.
func newLock(path string) *flock.Flock {
	flag := os.O_CREATE | os.O_RDWR
	if file, err := os.OpenFile(path, flag, 0o666); err == nil {
		file.Close()
	} else if errors.Is(err, fs.ErrPermission) {
		flag = os.O_CREATE | os.O_RDONLY
	}
	return flock.New(path, flock.SetFlag(flag), flock.SetPermissions(0o666))
}
