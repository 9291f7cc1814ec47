package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// attempt returns what a command writes to each stream, and its exit code.
func attempt(t *testing.T, dir, line string) (stdout, stderr string, code int) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := command(t, dir, strings.Fields(line)...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// withLogs returns a folder with a config and the logs that NumPy and pycma wrote.
func withLogs(t *testing.T, config string) string {
	t.Helper()
	dir := workspace(t, config)
	check(t, os.CopyFS(dir, os.DirFS("testdata/logs")))
	return dir
}

// runConsole runs the commands of a page, which must exit with some code and print the lines shown.
func runConsole(t *testing.T, page, dir string, want int) {
	t.Helper()
	for _, block := range blocks(t, page, "console") {
		line, shown, _ := strings.Cut(strings.TrimPrefix(block, "$ esrepro "), "\n")
		output, stderr, code := attempt(t, dir, line)
		for line := range strings.Lines(shown) {
			if !strings.Contains(output, strings.TrimSpace(line)) || code != want {
				t.Errorf("%s shows %q, but the exit code is %d, after\n%s%s", page, line, code, output, stderr)
			}
		}
	}
}

func TestTheManualsPrintedTable(t *testing.T) {
	t.Parallel()
	dir, table := workspace(t, blocks(t, "docs/data.md", "toml")[0]), blocks(t, "docs/data.md", "text")[0]
	check(t, os.WriteFile(filepath.Join(dir, "table.txt"), []byte(table), 0o666))
	runConsole(t, "docs/data.md", dir, 1)
	verdicts := func() string {
		run(t, dir, "aggregate", "--effort", "0.1")
		data, err := os.ReadFile(filepath.Join(dir, "results", "published", "table-2.csv"))
		check(t, err)
		return string(data)
	}
	if got := verdicts(); !strings.HasPrefix(got, "lambda,theta,quantity,published,value,error,verdict\n") ||
		strings.Count(got, "agrees") != 3 || strings.Count(got, "differs") != 1 {
		t.Errorf("got %s", got)
	}

	check(t, os.WriteFile(filepath.Join(dir, "table.txt"), []byte(strings.Replace(table, "0.6838", "0.6868", 1)), 0o666))
	output, _, code := attempt(t, dir, "verify")
	if code != 1 || !strings.Contains(output, "verdict is differs, recomputed agrees") {
		t.Errorf("verify exits %d after an edit of the table: %s", code, output)
	}
	if got := verdicts(); strings.Contains(got, "differs") {
		t.Errorf("an edit of the table leaves %s", got)
	}
}

// The table is that of Beyer (1995), Evolutionary Computation 3(1). Its 0.768 is 0.76749, and its 0.950 is 0.95052.
func TestBeyersTableByTheManualsCommand(t *testing.T) {
	t.Parallel()
	dir := workspace(t, "")
	check(t, os.CopyFS(dir, os.DirFS("testdata/published")))
	line := strings.ReplaceAll(strings.TrimPrefix(blocks(t, "docs/data.md", "sh")[0], "esrepro "), "'", "")
	for _, line := range []string{line, strings.Replace(line, ".csv", ".txt", 1) + " published.quantity=c"} {
		output, stderr, code := attempt(t, dir, line+" --json")
		var got []struct {
			Mu, Lambda int
			Verdict    string
		}
		if err := json.Unmarshal([]byte(output), &got); err != nil || code != 0 || len(got) != 35 {
			t.Fatalf("%s exits %d: %s%s", line, code, output, stderr)
		}
		for _, e := range got {
			want := "agrees"
			if e.Mu == 10 && e.Lambda == 20 || e.Mu == 20 && e.Lambda == 50 {
				want = "last digit"
			}
			if e.Verdict != want {
				t.Errorf("%s: got %v, want %s", line, e, want)
			}
		}
	}
}

func TestTheManualsLogs(t *testing.T) {
	t.Parallel()
	dir := withLogs(t, blocks(t, "docs/recover.md", "toml")[0]+"derived.half = 'hessian_1_1 / 2'\n")
	runConsole(t, "docs/recover.md", dir, 0)
	run(t, dir, "report")
	page, err := os.ReadFile(filepath.Join(dir, "results", "tables", "my-run.md"))
	if check(t, err); !bytes.Contains(page, []byte("estimated")) || bytes.Contains(page, []byte("simulated")) {
		t.Errorf("the estimates are misnamed:\n%s", page)
	}
	data, err := os.ReadFile(filepath.Join(dir, "results", "summary", "my-run.csv"))
	check(t, err)
	for _, estimate := range []string{"\n40,hessian_1_1,401.00", "\n40,half,200.50"} {
		if !strings.Contains(string(data), estimate) {
			t.Errorf("the summary lacks %q:\n%s", estimate, data)
		}
	}
}

func TestRecoverOnOtherProgramsLogs(t *testing.T) {
	t.Parallel()
	dir := withLogs(t, "")
	check(t, os.WriteFile(filepath.Join(dir, "sampling.csv"), []byte("0.09,0\n0,0.09\n"), 0o666))
	log, err := os.ReadFile(filepath.Join(dir, "winners.csv"))
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "killed.csv"), append(log, "nan,nan,inf\n1.0,2.0,3"...), 0o666))
	for args, want := range map[string][][]float64{
		"killed.csv --value f":                               {{3, 1}, {1, 1}},
		"winners.csv --lambda 20 --covariance sampling.csv":  {{0.75, 0.25}, {0.25, 0.25}},
		"winners.csv --lambda 20 --sigma 0.3 --value f":      {{3, 1}, {1, 1}},
		"winners.csv --value 3 --columns x2,x1":              {{1, 1}, {1, 3}},
		"quadratic.dat --value fitness --lambda 7 --last 50": {{50, 20, -10}, {20, 30, 5}, {-10, 5, 8}},
		"rosenbrock.dat --value fitness --best 40":           {{401, -200, 0}, {-200, 501, -200}, {0, -200, 100}},
	} {
		output, stderr, _ := attempt(t, dir, "recover --json "+args)
		var got struct{ Hessian, Stderr [][]float64 }
		if err := json.Unmarshal([]byte(output), &got); err != nil || len(got.Hessian) != len(want) {
			t.Fatalf("%s: %s%s", args, output, stderr)
		}
		for i, row := range want {
			for j, x := range row {
				if h, s := got.Hessian[i][j], got.Stderr[i][j]; math.Abs(h-x) > 3*s || s > 0.02*want[0][0] {
					t.Errorf("%s: got %v ± %v, want %v", args, h, s, x)
				}
			}
		}
	}
}

func TestRecoverSaysWhyItGivesNoMatrix(t *testing.T) {
	t.Parallel()
	dir := withLogs(t, "")
	log, err := os.ReadFile(filepath.Join(dir, "winners.csv"))
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "bad.csv"), append(log, "1.0,x,2\n"...), 0o666))
	check(t, os.WriteFile(filepath.Join(dir, "grouped.csv"), []byte("a;b;c\n1.000,5;0,1;0,2\n1.001,5;0,3;0,5\n"), 0o666))
	for args, want := range map[string]struct {
		code  int
		cause string
	}{
		"quadratic.dat --lambda 7 --last 50":  {1, "the log shrinks"},
		"rosenbrock.dat --value fitness":      {1, "not quadratic"},
		"winners.csv --lambda 20":             {1, "suits sigma = 0.3"},
		"winners.csv --lambda 10 --sigma 0.3": {1, "not the best 1 of 10"},
		"winners.csv --value f --last 12":     {1, "at least 16 rows"},
		"winners.csv":                         {2, "lambda: missing"},
		"winners.csv --value g":               {2, `no column "g"`},
		"grouped.csv --lambda 5":              {2, "without thousands separators"},
		"bad.csv --value f":                   {2, `bad.csv: line 1002, field 2: "x"`},
	} {
		if output, stderr, code := attempt(t, dir, "recover "+args); output != "" || code != want.code ||
			!strings.Contains(stderr, want.cause) {
			t.Errorf("%s exits %d: %s%s", args, code, output, stderr)
		}
	}
}
