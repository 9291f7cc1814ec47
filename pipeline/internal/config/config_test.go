package config

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

func init() { _ = flag.Set("rapid.seed", "1") }

const everything = `seed = 7
[slurm]
partition = "long"
time = 90
memory = "4G"
cpus = 8
tasks = 1e2
options = ["--qos=low"]

[[experiment]]
name = "Rate"
title = "Größe | <script> $ % \\input"
study = "es.chain"
claims = ["es.lemma3"]
steps = [{ law = "normal" }, { law = "student", nu = [3, 5] }]
lambda = 1_000
theta = "pi/4"
samples = 1e6
precision = 1e-3
exact = false
`

func TestEveryPartOfAConfig(t *testing.T) {
	c, err := Parse("x.toml", []byte(everything), catalogue)
	if err != nil {
		t.Fatal(err)
	}
	if want := (Slurm{Partition: "long", Time: "90", Memory: "4G", CPUs: 8, Tasks: 100, Options: []string{"--qos=low"}}); !reflect.DeepEqual(c.Slurm, want) {
		t.Errorf("slurm is %+v", c.Slurm)
	}
	e := c.Experiments[0]
	for _, c := range []struct {
		got  any
		want string
	}{
		{[]any{e.Name, e.Title, e.Claims, e.Samples, e.Precision, e.Exact}, `[Rate Größe | <script> $ % \input [es.lemma3] 1000000 0.001 false]`},
		{e.Fixed, `[{lambda 1000 λ = 1000} {theta 0.7853981633974483 θ = π/4}]`},
		{e.Cells[0].Settings, `[{steps { law = "normal" } normal} {steps.nu <nil> }]`},
		{e.Cells[2].Settings, `[{steps { law = "student", nu = 5 } student} {steps.nu 5 ν = 5}]`},
		{e.Cells[0].Params, `{ steps = { law = "normal", covariance = [[1, 0], [0, 1]] }, lambda = 1000, theta = 0.7853981633974483, sigma = 1 }`},
		{e.Cells[1].Typed, "seed = 7\nsteps = { law = \"student\", nu = 3 }\nlambda = 1000\ntheta = 0.7853981633974483\n"},
		{e.Cells[1].Seed, "7"},
	} {
		if got := fmt.Sprint(c.got); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestDefaults(t *testing.T) {
	if e := first(t, plainChain); e.Samples != 1e5 || !e.Exact || e.Precision != 0 || e.Cells[0].Seed != 1 {
		t.Errorf("got %+v", e)
	}
	if e := first(t, winnersHead+"hessian = 'H-1'\nlambda = 2\nsamples = 10"); e.Samples != 0 || e.Cells[0].Params.Has("full") {
		t.Errorf("a study without a simulator gave %+v", e)
	}
}

func TestAsPeopleSaveIt(t *testing.T) {
	utf16 := []byte("\xff\xfe")
	for _, r := range everything {
		utf16 = append(utf16, byte(r), byte(r>>8))
	}
	upper := strings.NewReplacer("experiment", "Experiment", "slurm", "SLURM", "cpus", "CPUs", "es.", "ES.", "student", "Student",
		"lambda", "Lambda", "law", "LAW", "nu", "Nu", "seed", "SEED", "pi/", "PI/")
	want := first(t, everything)
	want.Config = nil
	for name, text := range map[string]string{
		"BOM":     "\ufeff" + everything,
		"CRLF":    strings.ReplaceAll(everything, "\n", "\r\n"),
		"UTF-16":  string(utf16),
		"case":    upper.Replace(everything),
		"numbers": strings.NewReplacer("1_000", "1e3", "1e6", "1000000", "[3, 5]", `[3.0, "10/2"]`).Replace(everything),
	} {
		got := first(t, text)
		if got.Config = nil; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestEqualValuesGiveEqualCells(t *testing.T) {
	want := first(t, plainChain).Cells[0].Params.Canonical()
	for _, keys := range []string{"sigma = 1.0", "steps = 'normal'", "steps = { covariance = [[1, -0.0], [0, '2/2']], law = 'normal' }"} {
		if got := first(t, plainChain+keys).Cells[0].Params.Canonical(); got != want {
			t.Errorf("%s: got %s, want %s", keys, got, want)
		}
	}
}

func TestFixedKeepsWhatIsNotSwept(t *testing.T) {
	e := first(t, winnersHead+"lambda = [2]\nhessian = { family = 'cigar', n = [2, 3] }")
	if got := fmt.Sprint(e.Fixed); got != `[{hessian { family = "cigar" } cigar}]` {
		t.Errorf("got %s", got)
	}
}

func TestEachExperimentHasItsOwnOrder(t *testing.T) {
	c, err := Parse("x.toml", []byte(chainHead+"theta = [1]\nlambda = [2]\n"+winnersHead+"mu = [1]\nhessian = ['H-1']\nlambda = [2]"), catalogue)
	if err != nil || labels(c.Experiments[0]) != "θ = 1, λ = 2" || labels(c.Experiments[1]) != "μ = 1, H-1, λ = 2" {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestLongVectorsHaveDistinctLabels(t *testing.T) {
	e := first(t, winnersHead+"lambda = 2\nhessian.eigenvalues = [[1, 2, 3, 4, 5, 6], [1, 2, 4, 4, 5, 6]]")
	if e.Cells[0].Label() == e.Cells[1].Label() {
		t.Errorf("got %s", labels(e))
	}
}

func TestAMatrixFileIsItsContent(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my study")
	if err := os.MkdirAll(filepath.Join(dir, "data"), 0o777); err != nil {
		t.Fatal(err)
	}
	text := winnersHead + `lambda = 2` + "\n" + `hessian = [{ file = 'data\h.csv' }, { matrix = [[2, 1], [1, 3]] }]`
	for content, want := range map[string]string{"2;1\n1;3": `data\h.csv`, "2;1\n1;4": `data\h.csv | H = [2, 1; 1, 3]`} {
		if err := os.WriteFile(filepath.Join(dir, "data", "h.csv"), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		c, err := Parse(filepath.Join(dir, "x.toml"), []byte(text), catalogue)
		if err != nil || labels(c.Experiments[0]) != want {
			t.Fatalf("%q: got %+v, %v", content, c, err)
		}
		if err := os.Remove(filepath.Join(dir, "data", "h.csv")); err != nil {
			t.Fatal(err)
		}
		if again, err := c.Frozen.Parse(catalogue); err != nil || !reflect.DeepEqual(again, c) {
			t.Errorf("%q: without the file, the frozen config gave %+v, %v", content, again, err)
		}
	}
}

func TestAFormIsResolvedOnceForEachValueAndOnlyWithinTheLimit(t *testing.T) {
	calls := 0
	count := func(t param.Table) (param.Table, error) { calls++; return t, nil }
	shape := param.Key{Name: "shape", Type: param.Variant{Forms: []param.Form{{Name: "nu", Keys: []param.Key{nu}, Resolve: count}}}}
	catalogue := Catalogue{Studies: []*study.Study{{Name: "s", Keys: []param.Key{shape, lambda}}}}
	for lambdas, want := range map[string]int{"[1, 2, 3]": 2, "{ from = 1, to = 1e6, count = 5e4 }": 0} {
		keys := "study = 's'\nshape.nu = [1, 2]\nlambda = " + lambdas
		calls = 0
		_, err := Parse("x.toml", []byte("[[experiment]]\nname = 'a'\n"+keys+"\n[[experiment]]\nname = 'b'\n"+keys), catalogue)
		if calls != want || (err != nil) != (want == 0) {
			t.Errorf("%s: %d calls, %v", lambdas, calls, err)
		}
	}
}

// FuzzParse checks that a config is refused or gives cells with distinct labels, each of which its
// Typed recomputes.
func FuzzParse(f *testing.F) {
	f.Add(everything)
	f.Add(plainChain + "figure = { x = 'rate', ylim = [0, '2^3'] }\n[experiment.steps]\nlaw = ['copula']\nfamily = 'frank'\n" +
		"parameter = { from = -1, to = 1, count = 3 }\nmarginals = [['normal', 'laplace'], { law = 'student', nu = [3, 1e20] }]")
	f.Add(winnersHead + "lambda = [{ from = 1, to = 1e90, count = 4, scale = 'log' }]\n" +
		"hessian = ['H-2', { eigenvalues = [[1e-12], [1, 2]] }, { matrix = [[1]] }, { family = 'cigar', n = 2 }]")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(strings.ToLower(text), "file") {
			t.Skip("it would read files outside the test")
		}
		c, err := Parse("x.toml", []byte(text), catalogue)
		if err != nil {
			return
		}
		for _, e := range c.Experiments {
			if len(e.Cells) == 0 {
				t.Fatal("no cells, and no error")
			}
			var seen []string
			for _, cell := range e.Cells[:min(len(e.Cells), 50)] {
				again := first(t, fmt.Sprintf("[[experiment]]\nname = 'a'\nstudy = %q\n%s", cell.Study, cell.Typed)).Cells
				if len(again) != 1 || again[0].Seed != cell.Seed || again[0].Params.Canonical() != cell.Params.Canonical() {
					t.Fatalf("%s gave %+v", cell.Typed, again)
				}
				if slices.Contains(seen, cell.Label()) || len(cell.Settings) != len(e.Swept) {
					t.Fatalf("bad settings: %v", cell.Settings)
				}
				seen = append(seen, cell.Label())
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, angles := range []int{100, 5000} {
		text := fmt.Appendf(nil, "%ssteps = { law = 'student', nu = [3, 5] }\nlambda = { from = 1, to = 10, count = 10 }\n"+
			"theta = { from = 0.01, to = 1.5, count = %d, scale = 'log' }", chainHead, angles)
		b.Run(fmt.Sprint(20*angles, "-cells"), func(b *testing.B) {
			for b.Loop() {
				if _, err := Parse("x.toml", text, catalogue); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
