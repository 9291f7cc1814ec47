package results

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"esrepro/pipeline/internal/cache"
)

// Changes are what Commit did.
type Changes struct {
	Rebuilt []string // files that had been deleted or altered
	Removed []string
	Spared  []string // outdated files that someone has altered, and that are now theirs
}

// Commit moves the staged files into place, and removes those files of earlier runs that this one
// has not made and that are outdated. All writing comes first, so a full disk changes nothing.
func (f *Folder) Commit(outdated func(path string) bool) (Changes, error) {
	changes := Changes{Rebuilt: slices.Sorted(slices.Values(f.rebuilt))}
	if f.RecordFault != nil && (f.Record.Format != 0 || f.amnesic) {
		changes.Rebuilt = append(changes.Rebuilt, f.Path(RecordPath))
	}
	if errors.Is(f.LedgerFault, cache.ErrDamaged) {
		changes.Rebuilt = append(changes.Rebuilt, f.ledgerPath())
	}
	for _, path := range slices.Sorted(maps.Keys(f.Record.Files)) {
		if f.made[path] != "" || !outdated(path) {
			continue
		}
		switch err := f.Check(path); {
		case err == nil:
			changes.Removed = append(changes.Removed, f.Path(path))
		case errors.Is(err, cache.ErrDamaged):
			changes.Spared = append(changes.Spared, f.Path(path))
		}
		delete(f.Record.Files, path)
	}
	moves, err := f.prepare()
	if err != nil {
		return changes, err
	}
	var removals []replacement
	for _, file := range changes.Removed {
		removals = append(removals, replacement{target: file})
	}
	return changes, f.replaceAll(append(removals, moves...))
}

// prepare stages the record, makes sure that each folder takes files, and returns the moves in
// order. The ledger goes first and the record last, so that a kill leaves no file unaccounted for.
func (f *Folder) prepare() (moves []replacement, err error) {
	f.Record.Format = Format
	maps.Copy(f.Record.Files, f.made)
	maps.DeleteFunc(f.steps, func(_ string, step Step) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(step.Files)), func(path string) bool { return f.Record.Files[path] == "" })
	})
	spare, err := encode(ledger{f.Record, f.steps})
	if err != nil {
		return nil, err
	}
	if old, _ := os.ReadFile(f.ledgerPath()); !bytes.Equal(old, spare) {
		next := f.ledgerPath() + ".next"
		if err := cache.WriteFile(next, spare); err != nil {
			return nil, err
		}
		moves = append(moves, replacement{next, f.ledgerPath()})
	}
	paths := slices.Sorted(maps.Keys(f.staged))
	record, err := encode(f.Record)
	if err == nil {
		err = f.Put(RecordPath, record)
	}
	if err != nil {
		return nil, err
	}
	if f.staged[RecordPath] {
		paths = append(paths, RecordPath)
	}
	tried := map[string]bool{}
	for _, path := range paths {
		if dir := filepath.Dir(f.Path(path)); !tried[dir] {
			tried[dir] = true
			if err := writable(dir); err != nil {
				return nil, err
			}
		}
		if info, err := os.Lstat(f.Path(path)); err == nil && info.IsDir() {
			return nil, fmt.Errorf("cannot write %s: it is a folder", f.Path(path))
		}
		moves = append(moves, replacement{f.stagingPath(path), f.Path(path)})
	}
	return moves, nil
}

// writable makes a folder, and tries a file in it.
func writable(dir string) error {
	probe := filepath.Join(dir, staging+"-probe")
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		err = os.WriteFile(probe, nil, 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, errors.Unwrap(err))
	}
	return os.Remove(probe)
}
