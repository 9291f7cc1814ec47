// Package journal remembers which entries of a cache each config has asked for, so that `clean` can
// tell one config's leftovers from another's work. An entry is noted before it is computed, so shards
// and interrupted runs count too.
//
// Each process appends to a file of its own, so journals merge by copying as caches do. Its first
// line names the config. A lost line only leaves an entry without an owner, and such entries stay.
package journal

import (
	"crypto/rand"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"esrepro/pipeline/internal/cache"
)

// A Role says why a config has an entry.
type Role string

// The roles, in ascending order of their hold on an entry.
const (
	Former  Role = "former"  // it was asked for once
	Planned Role = "planned" // it is a cell of an experiment
	Further Role = "further" // a formula, a check or a figure has asked for it
)

func (r Role) rank() int { return slices.Index([]Role{Former, Planned, Further}, r) }

// A Journal is what one config knows of a cache. It is safe for concurrent use, and a nil one notes nothing.
type Journal struct {
	// Others names a config that has asked for some shelf, if that is not this one.
	Others map[cache.Shelf]string

	mu      sync.Mutex
	heading string
	path    string   // of this process's file
	files   []string // all of the config's
	roles   map[cache.Name]Role
	noted   map[cache.Name]Role // by this process
}

// Open reads the journals of a cache. It changes nothing.
func Open(dir cache.Dir, config string) *Journal {
	folder := dir.Path("journals")
	j := &Journal{
		Others:  map[cache.Shelf]string{},
		heading: strconv.Quote(config), path: filepath.Join(folder, rand.Text()+".txt"),
		roles: map[cache.Name]Role{}, noted: map[cache.Name]Role{},
	}
	files, _ := os.ReadDir(folder) // a new cache has none
	for _, file := range files {
		path := filepath.Join(folder, file.Name())
		text, _ := os.ReadFile(path)
		heading, lines, _ := strings.Cut(string(text), "\n")
		owner, err := strconv.Unquote(heading)
		if err != nil {
			continue
		}
		if owner == config {
			j.files = append(j.files, path)
		}
		for line := range strings.Lines(lines) {
			role, entry, _ := strings.Cut(strings.TrimSpace(line), " ")
			if name := cache.Name(entry); owner != config {
				j.Others[name.Shelf()] = owner
			} else if Role(role).rank() > j.roles[name].rank() {
				j.roles[name] = Role(role)
			}
		}
	}
	return j
}

// Note records that the config asks for some entries. One that this process has planned stays so,
// although its results are read as those of further cells are.
func (j *Journal) Note(role Role, entries []cache.Name) error {
	if j == nil {
		return nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	var lines []byte
	for _, name := range entries {
		if j.noted[name] == Planned {
			continue
		}
		if j.noted[name] = role; role.rank() > j.roles[name].rank() {
			j.roles[name], lines = role, appendLine(lines, role, name)
		}
	}
	if lines == nil {
		return nil
	}
	if !slices.Contains(j.files, j.path) {
		j.files, lines = append(j.files, j.path), append([]byte(j.heading+"\n"), lines...)
	}
	return cache.AppendFile(j.path, lines)
}

func appendLine(lines []byte, role Role, name cache.Name) []byte {
	return append(lines, string(role)+" "+string(name)+"\n"...)
}

// Roles returns the config's entries.
func (j *Journal) Roles() map[cache.Name]Role {
	j.mu.Lock()
	defer j.mu.Unlock()
	return maps.Clone(j.roles)
}

// Renew takes what this process has noted for all that the config now needs in a role.
func (j *Journal) Renew(role Role) error {
	roles := j.Roles()
	j.mu.Lock()
	for name := range roles {
		if roles[name] == role {
			if roles[name] = j.noted[name]; roles[name] == "" {
				roles[name] = Former
			}
		}
	}
	j.mu.Unlock()
	return j.Replace(roles)
}

// Replace sets the config's entries, and leaves it one file.
func (j *Journal) Replace(roles map[cache.Name]Role) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.files) <= 1 && maps.Equal(roles, j.roles) {
		return nil
	}
	text := []byte(j.heading + "\n")
	for _, name := range slices.Sorted(maps.Keys(roles)) {
		text = appendLine(text, roles[name], name)
	}
	err := cache.WriteFile(j.path, text)
	for _, path := range j.files {
		if err == nil && path != j.path {
			err = os.Remove(path)
		}
	}
	j.files, j.roles = []string{j.path}, roles
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}
