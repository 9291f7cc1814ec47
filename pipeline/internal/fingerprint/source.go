package fingerprint

import (
	"bytes"
	"crypto/sha256"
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
		text, err := c.readFile(tree, file)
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
		if bytes.IndexByte(text, '\r') >= 0 { // the compiler reads a Windows checkout alike
			text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		}
		embedded, err := c.embeddedBy(tree, text)
		if err != nil {
			return source{}, err
		}
		texts = append(append(texts, file, digest(text)), embedded...)
	}
	if texts == nil {
		return source{}, fs.ErrNotExist
	}
	s.sum = Sum(append(texts, name)...)
	return s, nil
}

// readFile returns content that is valid until the next call. Fresh memory for every source would cost more than
// hashing it.
func (c *Code) readFile(tree fs.FS, name string) ([]byte, error) {
	file, err := tree.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	c.buffer.Reset()
	_, err = c.buffer.ReadFrom(file)
	return c.buffer.Bytes(), err
}

// embeddedBy returns the name and the hash of each file that a Go file embeds, such as a template.
// Embedded sources are left out: they count where they are imported, and their tests nowhere.
func (c *Code) embeddedBy(tree fs.FS, source []byte) ([]string, error) {
	const directive = "//go:embed "
	if !bytes.Contains(source, []byte(directive)) {
		return nil, nil
	}
	code := string(source)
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
			texts = append(texts, file, digest(content))
		}
		return err
	}
	for line := range strings.Lines(code) {
		patterns, found := strings.CutPrefix(strings.TrimLeft(line, "\t "), directive)
		if !found {
			continue
		}
		for pattern := range strings.FieldsSeq(patterns) {
			pattern = strings.TrimPrefix(strings.Trim(pattern, "\"`"), "all:")
			if path.Ext(pattern) == ".go" {
				continue
			}
			matches, _ := fs.Glob(tree, pattern)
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

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return string(sum[:])
}
