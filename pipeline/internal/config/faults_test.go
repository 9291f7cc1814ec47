package config

import (
	"fmt"
	"strings"
	"testing"
)

// refusal returns the error of a faulty config.
func refusal(t *testing.T, text string) string {
	t.Helper()
	_, err := Parse("x.toml", []byte(text), catalogue)
	if err == nil {
		t.Fatalf("accepted:\n%.300s", text)
	}
	return err.Error()
}

func TestEachFaultGetsOneMessage(t *testing.T) {
	const (
		theta   = chainHead + "lambda = 5\ntheta = "
		lambda  = chainHead + "theta = 1\nlambda = "
		hessian = winnersHead + "lambda = 5\nhessian = "
		copula  = plainChain + "[experiment.steps]\nlaw = 'copula'\nfamily = 'clayton'\n"
	)
	named := func(name string) string { return strings.Replace(plainChain, "'a'", "'"+name+"'", 1) }
	for _, c := range []struct{ text, want string }{
		{"", "x.toml: experiment: there must be at least one [[experiment]]"},
		{plainChain + "sigma = ", "x.toml: line 6: "},
		{plainChain + "title = 'Gr\xf6\xdfe'", "not UTF-8"},
		{"[experiment]" + plainChain[14:], "write [[experiment]]"},
		{"experiment = [1]", "must be an [[experiment]] table, not 1"},
		{"samples = 10\n" + plainChain, "samples: not a key of the top level"},
		{"seed = -1\n" + plainChain, "x.toml: seed: must be an integer from 0 to 9007199254740991, not -1"},
		{plainChain + "seed = 9007199254740993", "seed: must be an integer from 0"},
		{plainChain + "sigmma = 1", `x.toml: experiment "a": sigmma: not a key of es.chain (did you mean "sigma"?); its keys are steps, lambda`},
		{plainChain + "hessian = 'H-1'", "hessian: not a key of es.chain; its keys"},
		{plainChain + "Lambda = 5", "lambda: given twice, as lambda and Lambda"},
		{plainChain + "[experiment.slurm]", "slurm: not a key of es.chain"},
		{chainHead + "theta = 1", "lambda: missing; give an integer from 1 to 1e90"},
		{strings.Replace(plainChain, "es.chain", "chain", 1), `study: must be "es.chain" or "hessian.winners", not "chain" (did you mean "es.chain"?)`},
		{strings.Replace(plainChain, "name = 'a'", "", 1), "experiment 1: name: missing"},
		{named("../x"), "name: must be up to 100 ASCII"},
		{named(`a\b`), "name: must be"},
		{named("a."), "name: must be"},
		{named("-a"), "name: must be"},
		{named("Aux.x"), "on Windows"},
		{named("es.lemma3"), "id of a claim"},
		{plainChain + plainChain, `experiment 2: name: "a" is the name of an earlier`},
		{plainChain + named("A"), "differs only in letter case"},
		{theta + "pi/4", `expressions go in straight quotes`},
		{theta + "1/2", `expressions go in straight quotes`},
		{theta + "[0.5, 1/4]", `expressions go in straight quotes`},
		{theta + "0,5", `a list in brackets`},
		{hessian + `{ file = "data\h.csv" }`, "write a path with /"},
		{hessian + `{ file = "C:\Users\h.csv" }`, "write a path with /"},
		{named("größe"), `ASCII letters, digits, hyphens, underscores and dots, with a letter or digit at each end, not "größe": it names files, whereas a title`},
		{theta + "nan", "theta: must be an angle in radians > 0 and < π/2, not nan"},
		{theta + "45", `degrees, write "45*pi/180"`},
		{theta + "'45°'", "multiply degrees"},
		{theta + "'pi/2'", `not "pi/2" = 1.5707963267948966`},
		{theta + "0", "not 0"},
		{theta + "true", "not true"},
		{theta + "2024-01-01", "not a date"},
		{theta + "[]", "the list is empty"},
		{theta + "[[1]]", "not a list of 1"},
		{theta + "{ from = 0.1, to = 1 }", "theta.count: missing"},
		{theta + "{ from = 0.1, to = 90, count = 3 }", "theta.to: must be an angle"},
		{theta + "{ from = 0.1, to = 1, count = 0 }", "theta.count: must be an integer from 1"},
		{theta + "{ from = 0.1, to = 1, count = 1 }", "theta.count: must be at least 2"},
		{theta + "{ from = 0.1, to = 1, count = 2, step = 1 }", "theta.step: not a key of a range"},
		{plainChain + "seed = { from = 0, to = 9, count = 2, scale = 'log' }", "positive ends"},
		{lambda + "2.5", "must be an integer from 1 to 1e90, not 2.5"},
		{plainChain + "sigma = inf", "must be a number > 0, not +inf"},
		{plainChain + "samples = [1, 2]", "samples: must be an integer from 0 to 1e15, not a list of 2"},
		{plainChain + "samples = -1\nexact = false", "samples: must be"},
		{plainChain + "exact = 'no'", "exact: must be true or false"},
		{plainChain + "samples = 0\nexact = false", "nothing to compute"},
		{plainChain + "title = 3", "title: must be text"},
		{plainChain + "claims = ['es.lema3']", `"es.lema3" is not a claim (did you mean "es.lemma3"?)`},
		{plainChain + "claims = 'hessian.commute'", "is tested on hessian.winners, not on es.chain"},
		{plainChain + "steps = 'studnet'", `(did you mean "student"?)`},
		{plainChain + "steps = 'student'", "steps.nu: missing"},
		{plainChain + "steps = { nu = 3 }", "steps.law: missing"},
		{plainChain + "steps = { law = 'normal', nu = 3 }", `steps.nu: not a key of law = "normal"`},
		{plainChain + "steps = { law = 'normal', covariance = [[1, 0], [0]] }", "row 2 must be a list of 2"},
		{copula + "parameter = 1\nmarginals = ['normal']", "steps.marginals: must be a list of two"},
		{copula + "parameter = 1\nmarginals = ['normal', { law = 'student', nu = 0 }]", "steps.marginals.2.nu: must be a number > 0"},
		{copula + "parameter = [1, -1, -2]\nmarginals = ['normal', 'normal']", "steps.parameter: must be positive for clayton"},
		{hessian + "'H1'", `(did you mean "H-1"?)`},
		{hessian + "{ eigenvalue = [1] }", `(did you mean "eigenvalues"?)`},
		{hessian + "{ n = 2 }", "must have the key name, eigenvalues, matrix, file or family"},
		{hessian + "{ eigenvalues = [1], matrix = [[1]] }", "hessian.matrix: not a key of a table with eigenvalues"},
		{hessian + "{ eigenvalues = [1, -1] }", "hessian.eigenvalues: must be a number > 0, not -1"},
		{hessian + "{ eigenvalues = [" + strings.Repeat("1,", 2001) + "] }", "up to 2000 numbers > 0, not a list of 2001"},
		{hessian + "{ file = 'absent.csv' }", "hessian.file: cannot read absent.csv"},
		{hessian + "'H-1'\nmu = [5, 6, 7]", "mu: must be at most lambda (in the cell μ = 6)"},
		{plainChain + "figure = { x = 'theta' }", `figure.x: must be a swept key or a quantity, not "theta"`},
		{plainChain + "figure = { quantity = 'rat' }", `(did you mean "rate"?)`},
		{plainChain + "figure = { series = 'lambda' }", "here there are: none"},
		{plainChain + "figure = { quantity = 'rate', curve = 'delta' }", "not both"},
		{plainChain + "figure = { ylim = [1, 0] }", "least value first"},
		{plainChain + "figure = { ylim = [0, 1], yscale = 'log' }", "figure.ylim: must be positive"},
		{plainChain + "figure = { width = 1e6 }", "figure.width: must be a number from 1 to 30"},
		{plainChain + "[slurm]\ncpu = 2", `slurm.cpu: not a key of [slurm] (did you mean "cpus"?)`},
		{plainChain + "[slurm]\ntime = 02:00:00", "slurm.time: must be minutes, or text in quotes"},
		{plainChain + "[slurm]\noptions = ['--wait-all-nodes=1', '--wait']", `"--wait" cannot be used`},
		{plainChain + "[slurm]\noptions = ['job.sh']", "slurm.options: must be a list of sbatch options"},
	} {
		if got := refusal(t, c.text); !strings.Contains(got, c.want) || strings.Contains(got, "\n") {
			t.Errorf("%.200s\ngot  %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestAllFaultsComeTogetherInOneOrder(t *testing.T) {
	text := "zeta = 1\nalpha = 2\nseed = -1\n" + winnersHead + "hessian = 'H-1'\nlambda = 1\nmu = 2\n" + chainHead + "theta = 9\nsigma = [0, -1]\nwhat = 1"
	want := []string{"zeta", "alpha", "seed", `experiment "b": mu`, `experiment "a": what`, `experiment "a": theta`,
		`experiment "a": sigma`, `experiment "a": sigma`, `experiment "a": lambda`}
	for range 20 {
		lines := strings.Split(refusal(t, text), "\n")
		if len(lines) != len(want) {
			t.Fatalf("got %q", lines)
		}
		for i, line := range lines {
			if !strings.HasPrefix(line, "x.toml: "+want[i]+": ") {
				t.Fatalf("fault %d is %s, want one about %s", i+1, line, want[i])
			}
		}
	}
}

func TestSuggest(t *testing.T) {
	for word, want := range map[string]string{"LAMDA": "lambda", "cov": "covariance", "h2": "H-2", "H-5": "", "x": "", "": "", "sampler": ""} {
		if want != "" {
			want = fmt.Sprintf(" (did you mean %q?)", want)
		}
		if got := Suggest(word, []string{"lambda", "covariance", "mu", "H-1", "H-2"}); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	const thousand = " = { from = 1, to = 1000, count = 1000 }\n"
	var many strings.Builder
	for i := range 2 * maxFaults {
		fmt.Fprintf(&many, "key%d = 1\n", i)
	}
	for _, c := range []struct{ text, want string }{
		{plainChain + repeat("#", MaxBytes), "limit of 4 MiB"},
		{"a = " + repeat("[", 1e6), "nest deeper"},
		{"a = " + repeat("{a = ", 1e5), "nest deeper"},
		{"a = " + repeat("{", 1e5), "nest deeper"},
		{repeat("a.", 1e6) + "a = 1", "nest deeper"},
		{"[" + repeat(`"a".`, 1e5) + "a]", "nest deeper"},
		{"[" + repeat("a.", 8) + "a]\n" + repeat("a.", 7) + "a = 1", "line 2: tables, lists and dotted keys nest deeper"},
		{"b = '''it's'''' # '\nc = \"\\\"\"\na = " + repeat("[", 20), "line 3: tables, lists"},
		{"[" + repeat("a", 1e6) + "]\nb = 1", "at most 128 bytes"},
		{"a = [" + repeat("[],", 1e6) + "]", "more keys, tables and lists"},
		{chainHead + "theta = 1\nlambda" + thousand + "sigma" + thousand + "seed" + thousand + "steps.law = 'student'\nsteps.nu" + thousand,
			`experiment "a": the file has 1000000000000 cells, but the limit is 100000; the values here are 1000 of lambda × 1000 of sigma`},
		{plainChain + "sigma = { from = 1, to = 2, count = 1e12 }", "sigma.count: must be an integer from 1 to 1e5"},
		{plainChain + "seed = [" + repeat("{ from = 1, to = 1, count = 1e5 },", 20) + "]", "hold 200020 values, but the limit is 100000 cells"},
		{many.String() + plainChain, "more faults than these 200"},
	} {
		if got := refusal(t, c.text); !strings.Contains(got, c.want) {
			t.Errorf("%.100s\ngot  %.300s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestBracketsInTextAreNoNesting(t *testing.T) {
	deep := strings.Repeat("[{.", 100)
	for _, title := range []string{`"\"` + deep + `"`, `'` + deep + `\'`, `"""` + "\n\"" + deep + `""""`, `'''` + deep + "\n'''"} {
		first(t, "# "+deep+"\n"+plainChain+"title = "+title+" # "+deep+"\nsigma = ["+strings.Repeat("1.5,\n", 100)+"]")
	}
}
