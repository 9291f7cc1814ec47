package cache

import (
	"context"
	"crypto/rand"
	"os"
	"slices"
	"strings"
)

// A pool is the log of the small entries that one version of the code has computed for a study.
type pool struct {
	*log
	// The file that this pool appends to. It stays open, since NFS takes milliseconds to close one.
	own  *logFile
	file *os.File
}

type poolKey struct{ study, code string }

const (
	poolFolder = "/pool"
	poolKind   = "values"
	keptOfPool = 64 << 20 // of a file stays in memory
)

func poolOf(name Name) poolKey {
	study, _, _ := strings.Cut(string(name), "/")
	return poolKey{study, name.Shelf().code}
}

func (k poolKey) shelf() Shelf { return Shelf{k.study + poolFolder, k.code} }

func (d Dir) readPool(key poolKey) *pool {
	p := &pool{log: d.log(key.shelf(), poolKind, keptOfPool)}
	p.Update(context.Background())
	return p
}

// add appends an entry in one write, so that a kill loses at most that.
func (p *pool) add(name Name, body []byte) (err error) {
	if p.file == nil {
		p.own = &logFile{path: p.path(rand.Text())}
		if p.file, err = create(p.own.path, os.O_EXCL); err != nil {
			return err
		}
		p.files[p.own.path] = p.own
	}
	record := slices.Concat(body, p.seal(string(name), body))
	if _, err := p.file.Write(record); err != nil {
		_ = p.close() // the next record would be lost behind a torn one
		return err
	}
	p.places[string(name)] = p.passed(p.own, record)
	return nil
}

func (p *pool) close() error {
	if p.file == nil {
		return nil
	}
	file := p.file
	p.file = nil
	return file.Close()
}
