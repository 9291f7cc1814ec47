package fingerprint

import (
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"esrepro/experiments"
)

// withFile is a folder with one more file.
type withFile struct {
	fs.FS
	more fstest.MapFS
}

func (w withFile) Open(name string) (fs.File, error) {
	if w.more[name] != nil {
		return w.more.Open(name)
	}
	return w.FS.Open(name)
}

// A route that imported a declaration, a claim or a figure, or that was a closure, would rerun whenever
// one is edited. They all import package exhibit.
func TestNoRouteDependsOnClaimsOrFigures(t *testing.T) {
	t.Parallel()
	sources := os.DirFS("../../..")
	edited := withFile{sources, fstest.MapFS{"experiments/exhibit/figure.go": {Data: []byte("package exhibit\n")}}}
	before, after := New(ours, nil, Folder{Module, sources}), New(ours, nil, Folder{Module, edited})
	if must(t)(before.Program()) == must(t)(after.Program()) {
		t.Fatal("the edit does not show")
	}
	for _, s := range experiments.Studies {
		routes := []any{s.Simulator, s.Exact, s.ExactOnly}
		if must(t)(before.OfFunctions(routes...)) != must(t)(after.OfFunctions(routes...)) {
			t.Errorf("study %s depends on package exhibit", s.Name)
		}
	}
}
