// Package results looks after the results folder. It knows which files esrepro wrote there, and
// replaces them together or not at all.
package results

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/summary"
)

// A Folder is a results folder as one run sees it. Its methods are safe for concurrent use.
// Paths in it are separated by slashes.
type Folder struct {
	Dir string
	// Record is what the folder holds. A run updates it, and Commit its Files.
	Record Record
	// RecordFault and LedgerFault say why provenance.json, or the cache's copy, could not be read.
	RecordFault, LedgerFault error

	amnesic bool // esrepro has written here, but its record and the spare are both lost
	replace func(replacement) error

	mu      sync.Mutex
	steps   map[string]Step
	made    map[string]string // the checksums of this run's files
	staged  map[string]bool   // those of them that differ from the folder's
	foreign []string          // those that would replace a file that esrepro did not write
	rebuilt []string          // those that were missing or altered
}

// Open reads what is known of a folder, which need not exist. It changes nothing.
func Open(dir string) (*Folder, error) {
	f := &Folder{Dir: dir, steps: map[string]Step{}, made: map[string]string{}, staged: map[string]bool{}}
	f.replace = replacement.apply
	var spare ledger
	spare, f.LedgerFault = decode[ledger](f.ledgerPath())
	maps.Copy(f.steps, spare.Steps)
	if f.Record, f.RecordFault = decode[Record](f.Path(RecordPath)); f.RecordFault != nil {
		f.Record = spare.Record
	}
	if f.Record.Format > Format {
		return nil, fmt.Errorf("%s has results format %d, and this esrepro knows only up to %d", f.Path(RecordPath), f.Record.Format, Format)
	}
	if f.Record.Files == nil {
		_, noPlan := os.Stat(f.Path(summary.PlanPath))
		f.amnesic = errors.Is(f.LedgerFault, cache.ErrDamaged) || errors.Is(f.RecordFault, cache.ErrDamaged) && noPlan == nil
		f.Record = Record{Code: map[string]execute.Routes{}, Experiments: map[string]Experiment{}, Files: map[string]string{}}
	}
	// A run that was killed while it committed has listed its files in the ledger alone.
	for path, sum := range spare.Record.Files {
		if f.Record.Files[path] == "" && f.holds(path, sum) {
			f.Record.Files[path] = sum
		}
	}
	maps.DeleteFunc(f.Record.Files, func(path, _ string) bool { return !filepath.IsLocal(path) })
	return f, nil
}

// Path returns the name of a file of the folder.
func (f *Folder) Path(path string) string { return filepath.Join(f.Dir, filepath.FromSlash(path)) }

func (f *Folder) ledgerPath() string { return cache.In(f.Dir).Path("esrepro.json") }

func (f *Folder) holds(path, sum string) bool {
	data, err := f.asWritten(path, sum)
	return err == nil && Checksum(data) == sum
}

// asWritten reads a file. If it differs from some checksum only by the line ends of a Windows checkout,
// it is returned without them.
func (f *Folder) asWritten(path, sum string) ([]byte, error) {
	data, err := os.ReadFile(f.Path(path))
	if unix := UnixLines(data); len(unix) < len(data) && Checksum(unix) == sum {
		return unix, err
	}
	return data, err
}

// UnixLines undoes what git's core.autocrlf does to a text.
func UnixLines(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// Check returns nil if a file is as esrepro wrote it, and otherwise fails as a cache entry does.
func (f *Folder) Check(path string) error {
	if f.holds(path, f.Record.Files[path]) {
		return nil
	}
	if _, err := os.Stat(f.Path(path)); err != nil {
		return fmt.Errorf("%w %s", cache.ErrMissing, f.Path(path))
	}
	return fmt.Errorf("%w %s", cache.ErrDamaged, f.Path(path))
}

// Read returns a file as it will be after Commit.
func (f *Folder) Read(path string) ([]byte, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.staged[path] {
		return os.ReadFile(f.stagingPath(path))
	}
	return f.asWritten(path, f.Record.Files[path])
}

// The reasons to run a step, beside a missing or damaged file.
var (
	errNewStep   = errors.New("not in the cache")
	errNewRecipe = errors.New("changed inputs or code")
)

// Current returns nil if a step has run with this recipe and its files are still there and whole.
func (f *Folder) Current(name, recipe string) error {
	f.mu.Lock()
	step, known := f.steps[name]
	f.mu.Unlock()
	if !known {
		return errNewStep
	}
	if step.Recipe != recipe {
		return errNewRecipe
	}
	for _, path := range slices.Sorted(maps.Keys(step.Files)) {
		if !f.holds(path, step.Files[path]) {
			if err := f.Check(path); err != nil {
				return err
			}
			return errNewRecipe // another run wrote it, as after a git pull
		}
	}
	return nil
}

// Do makes the files of a step part of this run. It calls run only if the step is not Current, and
// run returns the paths that it has Put. Notes are remembered, to be shown again on later runs.
func (f *Folder) Do(name, recipe string, run func() (paths, notes []string, err error)) (notes []string, err error) {
	if f.Current(name, recipe) == nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		maps.Copy(f.made, f.steps[name].Files)
		return f.steps[name].Notes, nil
	}
	paths, notes, err := run()
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	step := Step{recipe, map[string]string{}, notes}
	for _, path := range paths {
		step.Files[path] = f.made[path]
	}
	f.steps[name] = step
	return notes, nil
}
