package fingerprint

import (
	"slices"
	"testing"
	"testing/fstest"
)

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
	counts := []string{"x/a/a.go", "x/a/parts/page.html", "x/b/b.go", "x/b/vector.go", "y/deep/er/er.go"}
	after := func(edited string) string {
		module := fstest.MapFS{}
		for name, text := range files {
			if name == edited {
				text += "var x int\n"
			}
			module[name] = &fstest.MapFile{Data: []byte(text)}
		}
		sum, err := New(module).Of("esrepro/x/a")
		if err != nil {
			t.Fatal(err)
		}
		return sum
	}
	for name := range files {
		if changed := after(name) != after(""); changed != slices.Contains(counts, name) {
			t.Errorf("editing %s: changed is %v", name, changed)
		}
	}
	if _, err := New(fstest.MapFS{}).Of("esrepro/x/a"); err == nil {
		t.Error("a package without sources has a fingerprint")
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
