// Package fingerprint hashes the code behind a result, so that nobody has a version to bump.
//
// A package counts by its embedded sources, a library by its version, and any other code by the
// hash of the whole binary. So a fingerprint may change without need, but never stays when it should not.
package fingerprint

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Module is the path of this module.
const Module = "esrepro"

// Sum returns a hash of some texts as 32 hexadecimal digits.
func Sum(texts ...string) string {
	h := sha256.New()
	w := bufio.NewWriterSize(h, 2*sha256.BlockSize) // it takes strings without a copy of each
	for _, text := range texts {
		_, _ = w.WriteString(strconv.Itoa(len(text)) + ":")
		_, _ = w.WriteString(text)
	}
	w.Flush()
	return hex.EncodeToString(h.Sum(nil)[:16])
}

// A Folder holds the sources of the packages at and below an import path.
type Folder struct {
	Path  string
	Files fs.FS
}

// Code is a program's code. It is safe for concurrent use.
type Code struct {
	build   Build
	config  []byte
	folders []Folder

	mu       sync.Mutex
	packages map[string]source
	sums     map[string]string // by the packages asked for
	buffer   bytes.Buffer
}

// New takes the folders to look in, in order. A file that holds the built-in config is no code.
func New(build Build, config []byte, folders ...Folder) *Code {
	return &Code{build: build, config: config, folders: folders,
		packages: map[string]source{}, sums: map[string]string{}}
}

// PackageOf returns the import path of the package that defines a function.
func PackageOf(function any) string {
	path, _ := definition(function)
	return path
}

// definition returns the package of a function, and its name there: "New", "(*T).Run-fm" or "init.func1".
func definition(function any) (importPath, name string) {
	full := runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
	dir, base := path.Split(full)
	base, name, _ = strings.Cut(base, ".")
	return dir + base, name
}

// OfFunctions returns the fingerprint of all that some functions can run, or "" if they are all nil.
//
// A declared function of this module reaches only what its package imports. A closure or a method's
// value may hold any code, and another module may hand its own to ours, as it does with a step law.
// In those cases the whole program counts.
func (c *Code) OfFunctions(functions ...any) (string, error) {
	var packages []string
	declared := c.build.Module == Module
	for _, f := range functions {
		if !reflect.ValueOf(f).IsNil() {
			path, name := definition(f)
			if path == "main" {
				path = c.build.Main
			}
			packages, declared = append(packages, path), declared && token.IsIdentifier(name)
		}
	}
	switch {
	case packages == nil:
		return "", nil
	case declared:
		return c.Of(packages...)
	}
	return c.program(packages...)
}

// Program returns the fingerprint of all of the code.
func (c *Code) Program() (string, error) { return c.program() }

func (c *Code) program(packages ...string) (string, error) {
	packages = append(packages, Module+"/pipeline/cli")
	if !strings.HasSuffix(c.build.Main, ".test") {
		packages = append(packages, c.build.Main)
	}
	if c.build.Module != Module { // what a stranger's library imports is unknown
		packages = slices.AppendSeq(packages, maps.Keys(c.build.Libraries))
		packages = slices.DeleteFunc(packages, func(name string) bool { return name == Module })
	}
	return c.Of(packages...)
}

// Of returns the fingerprint of some packages with all that they import. Tests do not count. Build
// tags are ignored, so that plain and vector builds agree.
func (c *Code) Of(packages ...string) (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := strings.Join(slices.Sorted(slices.Values(packages)), " ")
	if c.sums[key] != "" {
		return c.sums[key], nil
	}
	sums := map[string]string{}
	for todo := slices.Clone(packages); len(todo) > 0; todo = todo[1:] {
		name := todo[0]
		if _, seen := sums[name]; seen {
			continue
		}
		s, known := c.packages[name]
		if !known {
			var err error
			if s, err = c.find(name); err != nil {
				return "", fmt.Errorf("fingerprint of package %s: %w", name, err)
			}
			c.packages[name] = s
		}
		sums[name] = s.sum
		todo = append(todo, s.imports...)
	}
	c.sums[key] = Sum(slices.Compact(slices.Sorted(maps.Values(sums)))...)
	return c.sums[key], nil
}

// find describes a package by the best means at hand.
func (c *Code) find(name string) (source, error) {
	for _, folder := range c.folders {
		if dir, ok := below(name, folder.Path); ok && folder.Files != nil {
			if s, err := c.read(name, folder.Files, dir); err == nil {
				return s, nil
			}
		}
	}
	var module string
	for _, candidate := range slices.AppendSeq([]string{c.build.Module, c.build.Main}, maps.Keys(c.build.Libraries)) {
		if _, ok := below(name, candidate); ok && len(candidate) > len(module) {
			module = candidate
		}
	}
	switch version := c.build.Libraries[module]; {
	case version != "":
		return source{sum: module + "@" + version}, nil
	case module == "" && name != "C":
		return source{}, nil // the standard library, or one for another system
	}
	sum, err := executableSum()
	return source{sum: sum}, err
}

// below returns the folder of a package under an import path.
func below(name, root string) (dir string, ok bool) {
	dir, ok = strings.CutPrefix(name+"/", root+"/")
	return cmp.Or(strings.TrimSuffix(dir, "/"), "."), ok
}
