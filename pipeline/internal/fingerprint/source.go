package fingerprint

import (
	"bytes"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strings"
)

// A source is the hash of one package, with the packages that it imports.
type source struct {
	sum     string
	imports []string
}

// read hashes the files of a package. It fails unless they are there, with all that they embed.
func (c *Code) read(name string, files fs.FS, dir string) (source, error) {
	tree, err := fs.Sub(files, dir)
	if err != nil {
		return source{}, err
	}
	entries, err := fs.ReadDir(tree, ".")
	if err != nil {
		return source{}, err
	}
	var s source
	var texts []string
	for _, entry := range entries {
		file := entry.Name()
		if path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			continue
		}
		text, err := fs.ReadFile(tree, file)
		if err != nil {
			return source{}, err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, text, parser.ImportsOnly|parser.SkipObjectResolution)
		if err != nil {
			return source{}, err
		}
		for _, spec := range parsed.Imports {
			s.imports = append(s.imports, strings.Trim(spec.Path.Value, "\"`"))
		}
		code := strings.ReplaceAll(string(text), "\r\n", "\n") // the compiler reads a Windows checkout alike
		embedded, err := c.embeddedBy(tree, code)
		if err != nil {
			return source{}, err
		}
		texts = append(append(texts, file, code), embedded...)
	}
	if texts == nil {
		return source{}, fs.ErrNotExist
	}
	s.sum = Sum(append(texts, name)...)
	return s, nil
}

// embeddedBy returns the name and content of each file that a Go file embeds, such as a template.
// Embedded sources are left out: they count where they are imported, and their tests nowhere.
func (c *Code) embeddedBy(tree fs.FS, code string) ([]string, error) {
	var texts []string
	add := func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err == nil && entry.IsDir() && entry.Name() == "testdata" && !strings.Contains(code, "testdata"):
			return fs.SkipDir
		case err != nil || entry.IsDir() || path.Ext(file) == ".go":
			return err
		}
		content, err := fs.ReadFile(tree, file)
		if len(content) == 0 || !bytes.Equal(content, c.config) {
			texts = append(texts, file, string(content))
		}
		return err
	}
	for line := range strings.Lines(code) {
		patterns, found := strings.CutPrefix(strings.TrimLeft(line, "\t "), "//go:embed ")
		if !found {
			continue
		}
		for pattern := range strings.FieldsSeq(patterns) {
			matches, _ := fs.Glob(tree, strings.TrimPrefix(strings.Trim(pattern, "\"`"), "all:"))
			if matches == nil {
				return nil, fs.ErrNotExist
			}
			for _, match := range matches {
				if err := fs.WalkDir(tree, match, add); err != nil {
					return nil, err
				}
			}
		}
	}
	return texts, nil
}
