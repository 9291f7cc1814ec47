package main

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheFormulasOfTheManual(t *testing.T) {
	t.Parallel()
	dir := workspace(t, blocks(t, "docs/formulas.md", "toml")[0])
	run(t, dir, "aggregate", "--effort", "0.1")
	for name, want := range map[string]string{"mine": "\n4,0.2,2,gain,1,", "critical": "\ntheta,,,0.272890"} {
		if data, _ := os.ReadFile(filepath.Join(dir, "results", "summary", name+".csv")); !strings.Contains(string(data), want) {
			t.Errorf("the summary of %s lacks %q:\n%s", name, want, data)
		}
	}
	command, shown, _ := strings.Cut(blocks(t, "docs/formulas.md", "console")[0], "\n")
	output := run(t, dir, strings.Fields(command)[2:]...)
	for line := range strings.Lines(shown) {
		if !strings.Contains(output, strings.TrimSpace(line)) {
			t.Errorf("the manual shows %q, but the output is\n%s", line, output)
		}
	}
}

func TestEvalPrintsBothRoutesAndLeavesNoFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cmd := command(t, dir, "eval", "es.chain", "lambda=7", "theta=0.3", "--json")
	cmd.Env = append(cmd.Environ(), "TMPDIR="+dir)
	output, err := cmd.Output()
	check(t, err)
	var rows []struct {
		Quantity                string
		Estimate, Stderr, Exact float64
		Note                    *string
	}
	check(t, json.Unmarshal(output, &rows))
	if r := rows[0]; r.Quantity != "rate" || r.Note != nil ||
		math.Abs(r.Exact-0.2304749) > 5e-8 || math.Abs(r.Estimate-r.Exact) > 4*r.Stderr {
		t.Errorf("got %s", output)
	}
	if files, _ := os.ReadDir(dir); len(files) > 0 {
		t.Errorf("it left %v", files)
	}
}
