package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the program on the PATH of the tests.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"esrepro": main}) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workspace returns a new folder with a config.
func workspace(t *testing.T, config string) string {
	t.Helper()
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "experiments.toml"), []byte(config), 0o666))
	return dir
}

func command(t *testing.T, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "esrepro", args...)
	cmd.Dir = dir
	return cmd
}

// run returns the output of a command that must succeed.
func run(t *testing.T, dir string, args ...string) string {
	t.Helper()
	output, err := command(t, dir, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("esrepro %v: %v\n%s", args, err, output)
	}
	return string(output)
}

// blocks returns the fenced blocks of a page that are in some language.
func blocks(t *testing.T, page, language string) (found []string) {
	t.Helper()
	text, err := os.ReadFile(page)
	check(t, err)
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		found = append(found, match[1])
	}
	if found == nil {
		t.Fatalf("%s has no %s block", page, language)
	}
	return found
}

// Each command of a page's console blocks runs on its TOML blocks, and must print the lines shown.
func TestTheManualsExamples(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"README.md", "docs/tutorial.md", "docs/commands.md", "docs/results.md"} {
		dir, output := workspace(t, strings.Join(blocks(t, page, "toml"), "\n")), ""
		for _, block := range blocks(t, page, "console") {
			for line := range strings.Lines(block) {
				if args, ok := strings.CutPrefix(line, "$ esrepro "); ok {
					output = run(t, dir, strings.Fields(strings.ReplaceAll(args, "'", ""))...)
				} else if !strings.Contains(oneLine(filepath.ToSlash(output)), oneLine(line)) {
					t.Errorf("%s shows %q, but the output is\n%s", page, line, output)
				}
			}
		}
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// These examples are too large to run.
func TestTheManualsOtherConfigsAreValid(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"docs/config.md", "docs/cluster.md"} {
		dir := workspace(t, blocks(t, page, "toml")[0])
		check(t, os.WriteFile(filepath.Join(dir, "h.csv"), []byte("2,1\n1,3\n"), 0o666))
		run(t, dir, "generate")
	}
}

func TestAnAnswerThatCannotBeWrittenFails(t *testing.T) {
	t.Parallel()
	readOnly, err := os.Open("go.mod")
	check(t, err)
	defer readOnly.Close()
	cmd := command(t, t.TempDir(), "version")
	cmd.Stdout = readOnly
	if cmd.Run() == nil {
		t.Error("exit code 0")
	}
}

func TestTheBuiltInConfigIsValid(t *testing.T) {
	t.Parallel()
	if output := run(t, t.TempDir(), "generate"); !strings.Contains(output, "built-in") {
		t.Errorf("got %s", output)
	}
}

func TestEditingAMatrixFileRerunsItsCells(t *testing.T) {
	t.Parallel()
	dir := workspace(t, `experiment = [
  { name = "file", study = "hessian.cdf", hessian = { file = "=h.csv" }, psi = 1, samples = 1 },
  { name = "named", study = "hessian.cdf", hessian = "H-1", psi = 1, samples = 1 },
]`)
	save := func(matrix string) { check(t, os.WriteFile(filepath.Join(dir, "=h.csv"), []byte(matrix), 0o666)) }
	save("2,1\n1,3\n")
	run(t, dir, "aggregate")
	save("2,1\n1,4\n")
	if output := run(t, dir, "status"); !strings.Contains(output, "file: 1 of 1 cell: changed key or input file") {
		t.Errorf("got %s", output)
	}
	if output := run(t, dir, "aggregate"); !strings.Contains(output, "computing 1 chunk and the exact values of 1 cell") {
		t.Errorf("got %s", output)
	}
	run(t, dir, "verify")
}
