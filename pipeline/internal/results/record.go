package results

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/execute"
)

// Format is the version of the layout of a results folder.
const Format = 1

// RecordPath is the file that holds the Record.
const RecordPath = "provenance.json"

// A Record says what a results folder holds and what made it. It is committed with the results, so
// it holds nothing that changes while they stay the same.
type Record struct {
	Format      int                       `json:"format"`
	Config      string                    `json:"config"` // relative to the folder
	Go          string                    `json:"go"`
	Gonum       string                    `json:"gonum"`
	Platform    string                    `json:"platform"`
	Effort      float64                   `json:"effort"`
	Formats     []string                  `json:"figure_formats,omitempty"`
	Code        map[string]execute.Routes `json:"code"` // by study
	Experiments map[string]Experiment     `json:"experiments"`
	Files       map[string]string         `json:"files"` // SHA-256 by path
}

// An Experiment records how a summary came about. Runs by name can mix efforts and builds.
type Experiment struct {
	Inputs string  `json:"inputs"` // a hash of its cells, its samples and its study's code
	Effort float64 `json:"effort"`
	Build  string  `json:"build"` // toolchain and platform
}

// A ledger is the cache's memory of the folder: a spare Record, and the steps that need no rerun.
type ledger struct {
	Record Record          `json:"record"`
	Steps  map[string]Step `json:"steps"`
}

// A Step remembers that a recipe gave some files.
type Step struct {
	Recipe string            `json:"recipe"` // a hash of the inputs and the code
	Files  map[string]string `json:"files"`  // SHA-256 by path
	Notes  []string          `json:"notes,omitempty"`
}

// Checksum returns the SHA-256 of a file's content, as sha256sum prints it.
func Checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// closing returns the last lines of a JSON object: a member with the checksum of all before them.
func closing(body []byte) []byte {
	return fmt.Appendf(nil, ",\n  \"checksum\": %q\n}\n", Checksum(body))
}

func encode[T Record | ledger](value T) ([]byte, error) {
	data, err := json.MarshalIndent(value, "", "  ")
	body := bytes.TrimSuffix(data, []byte("\n}"))
	return append(body, closing(body)...), err
}

// decode reads a file that encode made. It fails as a cache entry does.
func decode[T Record | ledger](path string) (value T, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return value, fmt.Errorf("%w %s", cache.ErrMissing, path)
	}
	data = UnixLines(data)
	end := max(len(data)-len(closing(nil)), 0)
	if !bytes.Equal(data[end:], closing(data[:end])) || json.Unmarshal(data, &value) != nil {
		return *new(T), fmt.Errorf("%w %s", cache.ErrDamaged, path)
	}
	return value, nil
}
