package config

import (
	"strings"
	"testing"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// params returns the parameters of some cells, one to a line.
func params(cells []study.Cell) string {
	var lines []string
	for _, c := range cells {
		lines = append(lines, c.Params.Canonical())
	}
	return strings.Join(lines, "\n")
}

func TestWhereDropsCellsBeforeTheyAreValidated(t *testing.T) {
	const copula = chainHead + "lambda = 5\ntheta = 1\n[experiment.steps]\nlaw = 'copula'\nmarginals = ['normal', 'normal']\n"
	for _, c := range [][2]string{
		{winnersHead + "hessian = 'H-1'\nlambda = [2, 4]\nmu = [1, 3]\nwhere = 'mu < lambda'", "2 1, 4 1, 4 3"},
		{winnersHead + "hessian = 'H-1'\nlambda = [2, 4]\nmu = ['lambda - 3']\nwhere = 'mu > 0'", "4 1"},
		{chainHead + "lambda = [0, 1]\ntheta = { from = 0, to = 2, count = 3 }\nwhere = '0 < lambda*theta < 2'", "1 1"},
		{chainHead + "lambda = 5\ntheta = 1\nsteps.law = 'student'\nsteps.nu = [-1, 3]\nwhere = 'steps.nu > sigma'", "3"},
		{strings.Replace(copula, "lambda", `where = "steps.family == 'frank' or steps.parameter > 0"`+"\nlambda", 1) +
			"family = ['clayton', 'frank']\nparameter = [-2, 2]", `"clayton" 2, "frank" -2, "frank" 2`},
	} {
		var cells []string
		for _, cell := range first(t, c[0]).Cells {
			var values []string
			for _, s := range cell.Settings {
				values = append(values, s.Value.String())
			}
			cells = append(cells, strings.Join(values, " "))
		}
		if got := strings.Join(cells, ", "); got != c[1] {
			t.Errorf("%s\ngot %s, want %s", c[0], got, c[1])
		}
	}
	_, err := Parse("x.toml", []byte(chainHead+"lambda = [0, 1]\ntheta = 1\nwhere = 'theta > 0'"), catalogue)
	if err == nil || !strings.Contains(err.Error(), "lambda: must be an integer") {
		t.Errorf("a cell that stays must be valid, but got %v", err)
	}
}

func TestAVariedCellIsTheOneThatTheConfigWouldGive(t *testing.T) {
	const rest = "theta = 'pi / lambda'\nsteps = { law = 'student', nu = ['2*theta'] }\n"
	e := first(t, chainHead+"lambda = [5]\n"+rest)
	got, err := e.Vary(e.Cells[0], param.Table{{Name: "lambda", Value: param.Number(8)}})
	want := first(t, chainHead+"lambda = [8]\n"+rest).Cells[0]
	if err != nil || got.Params.Canonical() != want.Params.Canonical() || got.Typed != want.Typed || got.Label() != want.Label() {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if again := first(t, chainHead+got.Typed).Cells[0]; again.Params.Canonical() != want.Params.Canonical() {
		t.Errorf("%s gives %v", got.Typed, again.Params)
	}
	if _, err := e.Vary(e.Cells[0], param.Table{{Name: "lambda", Value: param.Number(1)}}); err == nil {
		t.Error("θ = π was accepted")
	}
}

func TestEntriesMayBeFormulasAndSearches(t *testing.T) {
	e := first(t, chainHead+"lambda = [2, 4]\ntheta = 1\nsteps = { law = 'normal', covariance = [['lambda', 0], [0, '1/2']] }")
	want := first(t, chainHead+"lambda = 4\ntheta = 1\nsteps = { law = 'normal', covariance = [[4, 0], [0, 0.5]] }")
	if params(e.Cells[1:]) != params(want.Cells) || e.Cells[1].Typed != want.Cells[0].Typed {
		t.Errorf("got %s", e.Cells[1].Typed)
	}
	e = first(t, winnersHead+"lambda = 2\nhessian.eigenvalues = [1, { solve = 'hessian.eigenvalues.2 - 2', from = 1, to = 9 }]")
	if c := e.Cells[0]; !c.Open() || c.Searches[0].Key.Name != "hessian.eigenvalues.2" {
		t.Errorf("got %+v", c)
	}
}

func TestCasesVaryKeysTogether(t *testing.T) {
	e := first(t, chainHead+"steps = 'student'\ntheta = [0.5, 1]\n"+
		"cases = [{ lambda = 2, steps.nu = 3 }, { Lambda = 9, 'steps.nu' = [4, 5] }]")
	if got := strings.Join(keyNames(e.Swept), " "); got != "steps.nu lambda theta" {
		t.Errorf("the columns are %s", got)
	}
	if got := labels(e); len(e.Cells) != 6 || !strings.HasSuffix(got, "ν = 5, λ = 9, θ = 1") {
		t.Errorf("the cells are %s", got)
	}
}
