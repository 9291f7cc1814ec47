package fingerprint

import (
	"runtime/debug"
	"slices"
	"testing"
	"testing/fstest"
)

var ours = Build{Module: Module, Main: Module}

func module(files map[string]string, edited string) fstest.MapFS {
	module := fstest.MapFS{}
	for name, text := range files {
		if name == edited {
			text += "var x int\n"
		}
		module[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return module
}

func must(t *testing.T) func(string, error) string {
	return func(sum string, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return sum
	}
}

// covers checks that edits to just some of the files change a fingerprint.
func covers(t *testing.T, files map[string]string, counted []string, of func(fstest.MapFS) (string, error)) {
	t.Helper()
	before := must(t)(of(module(files, "")))
	for name := range files {
		if changed := must(t)(of(module(files, name))) != before; changed != slices.Contains(counted, name) {
			t.Errorf("editing %s: changed is %v", name, changed)
		}
	}
}

func TestAFingerprintCoversExactlyWhatAPackageIsBuiltFrom(t *testing.T) {
	files := map[string]string{
		"x/a/a.go":            "package a\nimport (\"math\"; \"esrepro/x/b\")\n//go:embed parts\nvar parts embed.FS\n",
		"x/a/parts/page.html": "",
		"x/b/b.go":            "package b\n",
		"x/b/vector.go":       "//go:build simd\n\npackage b\nimport \"esrepro/y/deep/er\"\n",
		"y/deep/er/er.go":     "package er\n",
		"x/a/a_test.go":       "package a\nimport \"esrepro/x/c\"\n",
		"x/a/cpu.prof":        "",
		"x/a/below/below.go":  "package below\n",
		"x/c/c.go":            "package c\n",
	}
	counted := []string{"x/a/a.go", "x/a/parts/page.html", "x/b/b.go", "x/b/vector.go", "y/deep/er/er.go"}
	covers(t, files, counted, func(m fstest.MapFS) (string, error) {
		return New(ours, nil, Folder{Module, m}).Of("esrepro/x/a")
	})
}

func adapt(f func()) func() { return func() { f() } }

func TestAClosureOrAnotherModuleHidesNoEdit(t *testing.T) {
	const here = "pipeline/internal/fingerprint/f.go"
	files := map[string]string{
		here:                  "package fingerprint\n",
		"pipeline/cli/cli.go": "package cli\n",
		"main.go":             "package main\nimport \"esrepro/sim\"\n//go:embed experiments.toml\nvar config []byte\n",
		"experiments.toml":    "seed = 1\n",
		"sim/sim.go":          "package sim\n",
		"unused/unused.go":    "package unused\n",
	}
	of := func(f any) func(fstest.MapFS) (string, error) {
		return func(m fstest.MapFS) (string, error) {
			return New(ours, m["experiments.toml"].Data, Folder{Module, m}).OfFunctions(f)
		}
	}
	covers(t, files, []string{here}, of(Sum))
	for _, f := range []any{adapt(func() {}), Build{}.Gonum, slices.Sort[[]int]} {
		before, after := must(t)(of(f)(module(files, ""))), must(t)(of(f)(module(files, "sim/sim.go")))
		if before == after {
			t.Errorf("%T hides an edit", f)
		}
	}
	covers(t, files, []string{here, "pipeline/cli/cli.go", "main.go", "sim/sim.go"}, of(adapt(nil)))

	theirs := map[string]string{"main.go": "package main\nimport \"own/law\"\n",
		"law/law.go": "package law\n", "notes.md": ""}
	build := Build{Module: "own", Main: "own", Libraries: map[string]string{Module: ""}}
	covers(t, theirs, []string{"main.go", "law/law.go"}, func(m fstest.MapFS) (string, error) {
		return New(build, nil, Folder{"own", m}, Folder{Module, module(files, "")}).OfFunctions(Sum)
	})
}

func TestALibraryCountsByItsVersion(t *testing.T) {
	files := module(map[string]string{"a/a.go": "package a\nimport \"example.org/used/stat\"\n"}, "")
	with := func(used, unused string) string {
		build := Build{Module: Module, Main: Module,
			Libraries: map[string]string{"example.org/used": used, "example.org/u": unused}}
		return must(t)(New(build, nil, Folder{Module, files}).Of("esrepro/a"))
	}
	if with("v1", "v1") == with("v2", "v1") || with("v1", "v1") != with("v1", "v2") {
		t.Error("not just the version of the imported library counts")
	}
	for want, replacement := range map[string]*debug.Module{
		"v1": nil, "": {Path: "../lib", Version: "(devel)"}, "fork@v2": {Path: "fork", Version: "v2"},
	} {
		if got := versionOf(&debug.Module{Version: "v1", Replace: replacement}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCodeWithoutSourcesCountsByTheBinary(t *testing.T) {
	files := module(map[string]string{"a/a.go": "package a\n//go:embed table.csv\nvar table string\n"}, "")
	build := Build{Module: "own", Main: "own", Libraries: map[string]string{"example.org/local": ""}}
	want := Sum(must(t)(executableSum()))
	for _, name := range []string{"own", "own/absent", "own/a", "example.org/local/sim", "C"} {
		if got := must(t)(New(build, nil, Folder{"own", files}).Of(name)); got != want {
			t.Errorf("%s has the fingerprint %s", name, got)
		}
	}
}

func TestPackageOf(t *testing.T) {
	for _, function := range []any{Sum, (*Code).Of, func() {}} {
		if got := PackageOf(function); got != "esrepro/pipeline/internal/fingerprint" {
			t.Errorf("got %s", got)
		}
	}
}

func TestPlainAndVectorBuildsShareARelease(t *testing.T) {
	for _, version := range []string{"go1.27.3", "go1.27.3 X:simd", "go1.27.3-X:simd"} {
		if got := release(version); got != "go1.27.3" {
			t.Errorf("%s gives %s", version, got)
		}
	}
}

func TestSumKeepsTextsApart(t *testing.T) {
	if Sum("ab", "c") == Sum("a", "bc") {
		t.Error("the boundary between texts does not count")
	}
}
