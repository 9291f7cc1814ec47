// Package fingerprint hashes the embedded sources of packages, so that nobody has a version to bump.
package fingerprint

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/parser"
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
	var all []byte
	for _, text := range texts {
		all = append(strconv.AppendInt(all, int64(len(text)), 10), ':')
		all = append(all, text...)
	}
	sum := sha256.Sum256(all)
	return hex.EncodeToString(sum[:16])
}

// Code is the module's sources. It is safe for concurrent use.
type Code struct {
	module   fs.FS
	mu       sync.Mutex
	packages map[string]source
}

// A source is the hash of one package's files, with the packages of the module that they import.
type source struct {
	sum     string
	imports []string
}

// New takes the module's folder.
func New(module fs.FS) *Code { return &Code{module: module, packages: map[string]source{}} }

// PackageOf returns the import path of the package that defines a function.
func PackageOf(function any) string {
	name := runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
	name, _, _ = strings.Cut(name, "[")
	dir, base := path.Split(name)
	base, _, _ = strings.Cut(base, ".")
	return dir + base
}

// Of returns the fingerprint of some packages with all that they import from the module. Tests do
// not count. Build tags are ignored, so that plain and vector builds agree.
func (c *Code) Of(packages ...string) (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	sums := map[string]string{}
	for todo := slices.Clone(packages); len(todo) > 0; todo = todo[1:] {
		name := todo[0]
		if sums[name] != "" {
			continue
		}
		s, known := c.packages[name]
		if !known {
			var err error
			if s, err = c.read(name); err != nil {
				return "", fmt.Errorf("fingerprint of package %s: %w", name, err)
			}
			c.packages[name] = s
		}
		sums[name] = s.sum
		todo = append(todo, s.imports...)
	}
	return Sum(slices.Sorted(maps.Values(sums))...), nil
}

func (c *Code) read(name string) (source, error) {
	tree, err := fs.Sub(c.module, strings.TrimPrefix(name, Module+"/"))
	if err != nil {
		return source{}, err
	}
	entries, err := fs.ReadDir(tree, ".")
	if err != nil {
		return source{}, err
	}
	var s source
	texts := []string{name}
	for _, entry := range entries {
		file := entry.Name()
		if !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			continue
		}
		text, err := fs.ReadFile(tree, file)
		if err != nil {
			return source{}, err
		}
		imports, err := importsOf(file, text)
		if err != nil {
			return source{}, err
		}
		embedded, err := embeddedBy(tree, string(text))
		if err != nil {
			return source{}, err
		}
		s.imports = append(s.imports, imports...)
		texts = append(append(texts, file, string(text)), embedded...)
	}
	s.sum = Sum(texts...)
	return s, nil
}

// importsOf returns the packages of the module that a file imports.
func importsOf(file string, text []byte) ([]string, error) {
	parsed, err := parser.ParseFile(token.NewFileSet(), file, text, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	var imports []string
	for _, spec := range parsed.Imports {
		if name := strings.Trim(spec.Path.Value, "\"`"); strings.HasPrefix(name, Module+"/") {
			imports = append(imports, name)
		}
	}
	return imports, nil
}

// embeddedBy returns the name and content of each file that a Go file embeds, such as a template.
func embeddedBy(tree fs.FS, text string) ([]string, error) {
	var texts []string
	add := func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(tree, file)
		texts = append(texts, file, string(content))
		return err
	}
	for line := range strings.Lines(text) {
		patterns, found := strings.CutPrefix(strings.TrimLeft(line, "\t"), "//go:embed ")
		if !found {
			continue
		}
		for pattern := range strings.FieldsSeq(patterns) {
			matches, _ := fs.Glob(tree, strings.Trim(pattern, "\"`")) // the compiler has checked the pattern
			for _, match := range matches {
				if err := fs.WalkDir(tree, match, add); err != nil {
					return nil, err
				}
			}
		}
	}
	return texts, nil
}
