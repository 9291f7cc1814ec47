package cli

import (
	"os"
	"testing"

	"esrepro/pipeline/internal/fingerprint"
)

// A file that the patterns of the embedded sources miss would tie its package's results to the whole binary.
func TestTheEmbeddedSourcesAreWhole(t *testing.T) {
	onDisk := fingerprint.New(fingerprint.ThisBuild(), nil, fingerprint.Folder{Path: fingerprint.Module, Files: os.DirFS("../..")})
	want, err := onDisk.Program()
	if got, _ := (Program{}).code().Program(); err != nil || got != want {
		t.Errorf("the embedded sources hash to %s, and those on disk to %s (%v)", got, want, err)
	}
}
