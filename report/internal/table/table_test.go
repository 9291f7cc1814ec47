package table

import (
	"fmt"
	"strings"
	"testing"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/report/internal/fixture"
)

func show(t Table) string {
	lines := []string{strings.Join(t.Header, "|")}
	for _, row := range t.Rows {
		var texts []string
		for _, e := range row {
			texts = append(texts, e.Text)
		}
		lines = append(lines, strings.Join(texts, "|"))
	}
	return strings.Join(append(lines, t.Notes...), "\n")
}

func TestExperimentTable(t *testing.T) {
	e := fixture.Experiment(t, "e", "a = [-1, 2]\nn = 1")
	e.Cells[0].Simulated.Quantities[1].Value = 2.06
	e.Cells[1].Simulated.Quantities[0] = model.Missing("rate", "mixes too slowly")
	e.Cells[1].Simulated.Quantities[1] = model.Quantity{Name: "cost", Value: 5.123456, Error: model.None,
		Note: "mixes too slowly"}
	const want = `α|quantity|simulated|exact|z|note
−1|rate|−2.990 ± 0.010|−3|1.0|
−1|cost|2.060 ± 0.010|2|† 6.0|
−1|variance_1|−0.990 ± 0.010|−1|1.0|
−1|regime|–|calm||
2|rate|–|6||(1)
2|cost|5.123|5||(1)
2|variance_1|2.010 ± 0.010|2|1.0|
2|regime|–|calm||
(1) mixes too slowly
` + dagger + "\n" + dashNote
	if got := show(Of(e, Results(e))); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestExactValuesShowOnlyDigitsThatHold(t *testing.T) {
	for bound, want := range map[float64]string{0: "0.6868381", 1e-12: "0.6868381", 1e-5: "0.6868", 0.02: "0.687 ± 0.020"} {
		if got := (Result{Row: study.Row{Exact: 0.6868380513, ExactError: bound}}).Computed().Text; got != want {
			t.Errorf("within %v: got %s, want %s", bound, got, want)
		}
	}
}

func TestSelectSpansTheGrid(t *testing.T) {
	e := fixture.Experiment(t, "e", "a = { from = 1, to = 9, count = 9 }\nsamples = 0")
	const want = "α|quantity|exact\n1|cost|4\n5|cost|8\n9|cost|12"
	if got := show(Of(e, Select(e, Results(e), []string{"cost"}, 3))); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestFromAbridgesAndEvensOut(t *testing.T) {
	ragged := exhibit.Table{Header: []string{"i"}}
	for i := range 5 {
		ragged.Rows = append(ragged.Rows, []exhibit.Entry{exhibit.Text(fmt.Sprint(i)), exhibit.Number(1e-9)}[:1+i/4])
	}
	const want = "i|\n0|\n2|\n4|10⁻⁹These are 3 evenly spaced rows of 5."
	if got := show(From(ragged, 3)) + From(ragged, 3).Caption; got != want {
		t.Errorf("got\n%s", got)
	}
}
