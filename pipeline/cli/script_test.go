package cli_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/testscript"

	"esrepro/internal/foldertest"
	"esrepro/pipeline/cli"
	"esrepro/pipeline/internal/toy"
)

const builtIn = "[[experiment]]\nname = 'built-in'\nstudy = 'toy'\nmean = 1\nsamples = 100\n"

// TestMain lets the scripts run the program on the toy study, as a process of its own.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"esrepro": func() {
		sources := edited{os.DirFS(os.Getenv("MODULE")), os.Getenv("EDIT")}
		program := cli.Program{Catalogue: toy.Catalogue, Config: []byte(builtIn), Sources: sources}
		os.Exit(program.Run(os.Args[1:], os.Stdout, os.Stderr))
	}})
}

// edited is a module in which one file has gained a line.
type edited struct {
	fs.FS
	file string
}

func (e edited) Open(name string) (fs.File, error) {
	if name != e.file {
		return e.FS.Open(name)
	}
	text, err := fs.ReadFile(e.FS, name)
	if err != nil {
		return nil, err
	}
	return fstest.MapFS{name: {Data: append(text, "var edited bool\n"...)}}.Open(name)
}

func module(t *testing.T) string {
	t.Helper()
	dir, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: foldertest.Commands(),
		Setup: func(env *testscript.Env) error {
			env.Setenv("MODULE", module(t))
			env.Setenv("NL", "\n")
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or each command of a -race build idles for a second
			return nil
		},
	})
}
