package study

import (
	"math/rand/v2"
	"slices"
	"testing"

	"esrepro/experiments/model"
)

// printing returns an experiment whose cells have a row, from 1e6 samples, and each print one value to three decimals.
func printing(ours Row, authors float64, values ...float64) *Experiment {
	e := &Experiment{Published: &Published{Samples: authors}}
	for _, value := range values {
		e.Cells = append(e.Cells, Cell{
			Samples: 1e6, Printed: []Printed{{Quantity: "q", Value: value, Unit: 1e-3}},
			Simulated: model.Result{Quantities: []model.Quantity{{Name: "q", Value: ours.Estimate, Error: ours.Stderr}}},
			Exact:     model.Result{Quantities: []model.Quantity{{Name: "q", Value: ours.Exact, Error: ours.ExactError}}},
		})
	}
	return e
}

func TestVerdictsOnPrintedNumbers(t *testing.T) {
	none := model.None
	exact := Row{Estimate: none, Stderr: none, Exact: 0.95052}
	both := Row{Estimate: 0.9505, Stderr: 1e-3, Exact: 0.95052}
	for name, c := range map[string]struct {
		ours           Row
		authors, value float64
		want           Agreement
	}{
		"rounded":                {exact, 0, 0.951, Agrees},
		"cut off":                {exact, 0, 0.950, LastDigit},
		"two units":              {exact, 0, 0.949, Differs},
		"halfway":                {Row{Estimate: none, Exact: 0.0625}, 0, 0.063, Agrees},
		"their simulation":       {both, 1e4, 0.980, Agrees}, // 3 of their standard errors
		"beyond it":              {both, 1e4, 0.990, Differs},
		"no simulation of ours":  {exact, 1e4, 0.980, Undecided},
		"ours is rough":          {Row{Estimate: 0.95, Stderr: 0.01, Exact: none}, 0, 0.951, Undecided},
		"rough, but far off":     {Row{Estimate: 0.95, Stderr: 0.01, Exact: none}, 0, 0.851, Differs},
		"ours has no error":      {Row{Estimate: 0.95, Stderr: none, Exact: none}, 0, 0.851, Undecided},
		"our routes are at odds": {Row{Estimate: 0.9, Stderr: 1e-3, Exact: 0.95}, 0, 0.9, Undecided},
	} {
		if got := printing(c.ours, c.authors, c.value).Checked()[0]; got.Verdict != c.want ||
			(got.Note != "") != (c.want == Undecided) {
			t.Errorf("%s: got %s (%s), want %s", name, got.Verdict, got.Note, c.want)
		}
	}
}

// Were each of the 200 entries held to the level of one, 36 of these tables would be faulted.
func TestSoundSimulatedTablesRaiseNoAlarm(t *testing.T) {
	random, alarms := rand.New(rand.NewPCG(1, 1)), 0
	for range 200 {
		values := make([]float64, 200)
		for i := range values {
			values[i] = 0.1 * random.NormFloat64()
		}
		checked := printing(Row{Stderr: 0.01}, 1e4, values...).Checked()
		if slices.ContainsFunc(checked, func(c Checked) bool { return c.Verdict != Agrees }) {
			alarms++
		}
	}
	if alarms > 2 { // 0.2 are expected
		t.Errorf("%d alarms", alarms)
	}
}
