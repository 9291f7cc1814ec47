package fingerprint_test

import (
	"io/fs"
	"os"
	"path"
	"testing"
	"testing/fstest"

	"esrepro/experiments"
	"esrepro/pipeline/internal/fingerprint"
)

// A route that imported a declaration, a claim or a figure would rerun whenever one is edited.
func TestNoRouteDependsOnClaimsOrFigures(t *testing.T) {
	t.Parallel()
	computing := fstest.MapFS{}
	sources := os.DirFS("../../..")
	err := fs.WalkDir(sources, "experiments", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Dir(name) == "experiments/exhibit" {
			return err
		}
		data, err := fs.ReadFile(sources, name)
		computing[name] = &fstest.MapFile{Data: data}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	code := fingerprint.New(computing) // without package exhibit, which they all import
	for _, s := range experiments.Studies {
		var packages []string
		if s.Simulator != nil {
			packages = append(packages, fingerprint.PackageOf(s.Simulator))
		}
		if s.Exact != nil {
			packages = append(packages, fingerprint.PackageOf(s.Exact))
		}
		if _, err := code.Of(packages...); err != nil {
			t.Errorf("study %s, computed in %v: %v", s.Name, packages, err)
		}
	}
}
