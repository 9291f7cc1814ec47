package table

import (
	"strings"
	"testing"

	"esrepro/experiments/derive"
	"esrepro/experiments/es"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
	"esrepro/report/internal/fixture"
)

func declared(t *testing.T, e *study.Experiment) Table {
	t.Helper()
	built, err := Build(t.Context(), derive.Evaluator{Experiments: []*study.Experiment{e}}, e.Tables[0])
	if err != nil {
		t.Fatal(err)
	}
	return built
}

func TestDeclaredTables(t *testing.T) {
	const grid = "a = [2, 1]\nb = ['pi/8', 4]\n"
	for keys, want := range map[string]string{
		"table = { quantity = 'rate', rows = 'a', columns = 'b', show = 'exact', digits = 3 }": `
			α,β = π/8,β = 4
			2,0.785,8.00
			1,0.393,4.00`,
		"table = { where = 'b > 1', columns = ['a', 'cost', { quantity = 'rate / 8', header = '$r_8$', decimals = 2, show = 'exact' }] }": `
			α,"cost, simulated","cost, simulated ±","cost, exact","r₈, exact"
			2,6.010,0.010,6,1.00
			1,5.010,0.010,5,0.50`,
		"table = { where = 'b > 1', quantity = 'variance_k', columns = 'k', show = ['exact', 'z'], rows = ['route', { key = 'a', header = '=A' }] }": `
			route,'=A,k = 1,k = 2,k = 3
			exact,2,2,1,0.6666667
			exact,1,1,0.5,0.3333333
			z,2,1.0,1.0,1.0
			z,1,1.0,1.0,1.0`,
		"table = { where = 'a + b == 5', quantity = ['regime', 'a * 1e-9'] }": `
			regime,α·10⁻⁹
			calm,1e-9`,
	} {
		want = strings.ReplaceAll(want[1:], "\t", "") + "\n"
		if got := string(declared(t, fixture.Experiment(t, "e", grid+keys)).CSV()); got != want {
			t.Errorf("%s\ngot\n%swant\n%s", keys, got, want)
		}
	}
}

func TestATriangleIsMirroredBesideItsPrintedValues(t *testing.T) {
	e := fixture.Experiment(t, "e", "samples = 0\ntable = { quantity = 'matrix_k_j', rows = 'k', columns = ['route', 'j'], decimals = 1 }")
	c := &e.Cells[0]
	for i, name := range []string{"matrix_1_1", "matrix_1_2", "matrix_2_2"} {
		c.Exact.Quantities = append(c.Exact.Quantities, model.Quantity{Name: name, Value: float64(i)})
	}
	c.Printed = []study.Printed{{Quantity: "matrix_1_2", Text: "0.950"}}
	want := "k|j = 1|j = 2|j = 1|j = 2\n1|–|0.950|0.0|1.0\n2|0.950|–|1.0|2.0\n" + dashNote
	if got := declared(t, e); show(got) != want || strings.Join(got.Groups, "|") != "|published|published|exact|exact" {
		t.Errorf("got %q over\n%s", got.Groups, show(got))
	}
}

func TestEqualCellsLeaveNoHoleInAPivot(t *testing.T) {
	e := studytest.Parse(t, es.Copula, `family = ["clayton", "frank"]
		parameter = [0, -0.5]
		u = 0.5
		v = 0.5
		samples = 0
		derived.own = "if(family == 'frank', 2, 1) * cdf"
		table = { quantity = "own", rows = "family", columns = "parameter", decimals = 3 }`)
	if err := (studytest.Calculator{}).Compute(t.Context(), e); err != nil {
		t.Fatal(err)
	}
	if err := (derive.Evaluator{}).Fill(t.Context(), e); err != nil {
		t.Fatal(err)
	}
	// (√2 − 1)² for Clayton, and 2 ln(1 + (e^¼ − 1)²/(e^½ − 1)) for Frank.
	const want = "family|0|−0.5\nClayton(p)|0.250|0.172\nFrank(p)|0.500|0.469"
	if got := declared(t, e); len(e.Cells) != 3 || strings.TrimSpace(show(got)) != want {
		t.Errorf("%d cells give\n%s", len(e.Cells), show(got))
	}
}

func TestNoCellGivesACaptionThatSaysSo(t *testing.T) {
	if got := declared(t, fixture.Experiment(t, "e",
		"table.where = 'a > 9'")); got.Caption != "No cell meets the condition." {
		t.Errorf("got %+v", got)
	}
}
