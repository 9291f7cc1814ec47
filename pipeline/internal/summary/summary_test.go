package summary_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/summary"
	"esrepro/pipeline/internal/toy"
)

// experiment has two cells with awkward settings and results.
func experiment() *study.Experiment {
	cell := func(law, nu param.Value) study.Cell {
		return study.Cell{Settings: []study.Setting{{Value: law}, {Value: nu}}, Samples: 10,
			Simulated: model.Result{
				Quantities: []model.Quantity{{Name: "mean", Value: -0.1, Error: 1e-7}, model.Missing("tail", "=too few, so far")},
				Curves: []model.Curve{
					{Name: "bars", X: []float64{1, 3}, Y: []float64{5, 6}, Error: []float64{model.None, 0.5}},
					{Name: "dots", X: []float64{2, 1}, Y: []float64{1, model.None}},
				},
			},
			Exact: model.Result{
				Quantities: []model.Quantity{{Name: "mean", Value: 0, Error: 1e-9}, model.Missing("tail", "=too few, so far"), {Name: "pdf", Value: 2}},
				Curves:     []model.Curve{{Name: "bars", X: []float64{0, 1, 2}, Y: []float64{7, model.None, 9}, Error: []float64{0.25, model.None, 0}}},
			}}
	}
	return &study.Experiment{Study: toy.Study, Samples: 10, Exact: true, Swept: []param.Key{{Name: "steps"}, {Name: "steps.nu"}},
		Cells: []study.Cell{cell(param.Text("@law"), nil), cell(param.Table{{Name: "law", Value: param.Text("t")}}, param.Number(-3))}}
}

func TestLayout(t *testing.T) {
	e := experiment()
	e.Cells[0].Exact.Quantities[0].Value = math.Copysign(0, -1)
	e.Cells[1].Exact.Curves, e.Cells[1].Simulated.Curves[0].Y[1] = nil, math.Inf(1)
	const want = `steps,steps.nu,quantity,estimate,stderr,exact,exact_error,samples,note
'@law,,mean,-0.1,1e-07,0,1e-09,10,
'@law,,tail,,,,,10,"'=too few, so far"
'@law,,pdf,,,2,0,10,not simulated
"{ law = ""t"" }",-3,mean,-0.1,1e-07,0,1e-09,10,
"{ law = ""t"" }",-3,tail,,,,,10,"'=too few, so far"
"{ law = ""t"" }",-3,pdf,,,2,0,10,not simulated
steps,steps.nu,curve,x,estimate,stderr,exact,exact_error,note
'@law,,bars,0,,,7,0.25,
'@law,,bars,1,5,,,,no standard error; no valid exact value; no error bound
'@law,,bars,2,,,9,0,
'@law,,bars,3,6,0.5,,,
'@law,,dots,2,1,,,,
'@law,,dots,1,,,,,no valid estimate
"{ law = ""t"" }",-3,bars,1,5,,,,no standard error
"{ law = ""t"" }",-3,bars,3,,0.5,,,no valid estimate
"{ law = ""t"" }",-3,dots,2,1,,,,
"{ law = ""t"" }",-3,dots,1,,,,,no valid estimate
`
	if got := string(summary.Quantities(e).Bytes()) + string(summary.Curves(e).Bytes()); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestRestoreUndoesTheLayout(t *testing.T) {
	want, got := experiment(), experiment()
	if err := summary.Restore(got, summary.Quantities(want), summary.Curves(want)); err != nil {
		t.Fatal(err)
	}
	if fmt.Sprint(got.Cells) != fmt.Sprint(want.Cells) {
		t.Errorf("got  %v\nwant %v", got.Cells, want.Cells)
	}
	got.Cells = got.Cells[:1]
	if summary.Restore(got, summary.Quantities(want), summary.Table{}) == nil {
		t.Error("restored a summary of other cells")
	}
}

func TestCompareAllowsRoundingAndNoMore(t *testing.T) {
	parse := func(text string) summary.Table {
		table, err := summary.Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return table
	}
	const (
		quantities = "n,quantity,estimate,stderr,exact,exact_error,samples,note\n5,q,200,3,201,0.004,70,\n"
		curves     = "n,curve,x,estimate,stderr,exact\n5,c,0,,,1e-30\n5,c,4,,,8\n"
	)
	for _, c := range []struct {
		table, old, new string
		agree           bool
	}{
		{quantities, "200", "200.0000001", true},
		{quantities, "200", "200.000001", false},
		{quantities, "201", "201.005", true},
		{quantities, "201", "201.01", false},
		{quantities, ",3,", ",3.001,", false},
		{quantities, "200", "", false},
		{quantities, "70", "70.00000000001", false},
		{quantities, "\n5", "\n5.00000000001", false},
		{quantities, "70,", "70,note", false},
		{quantities, "stderr", "error", false},
		{quantities, "70,\n", "70,\n6,q,1,1,1,1,1,\n", false},
		{curves, "1e-30", "1e-12", true},
		{curves, "1e-30", "1e-7", false},
		{curves, "c,0", "c,1e-16", true},
		{curves, "c,4", "c,4.00001", false},
	} {
		stored, fresh := parse(strings.Replace(c.table, c.old, c.new, 1)), parse(c.table)
		if got := summary.Compare(stored, fresh, 1, false); (got == nil) != c.agree {
			t.Errorf("%q for %q: %v", c.new, c.old, got)
		}
		if summary.Compare(stored, fresh, 1, true) == nil {
			t.Errorf("%q for %q passes an exacting comparison", c.new, c.old)
		}
	}
}
