package derive_test

import (
	"math"
	"strings"
	"testing"

	"esrepro/experiments/es"
	"esrepro/experiments/model"
	"esrepro/pipeline/studytest"
)

func TestSearches(t *testing.T) {
	for _, c := range []struct {
		keys, key string
		want      float64
		note      string
	}{
		{`a = { solve = "square - 3", from = 0, to = 9 }`, "a", math.Sqrt2, ""},
		{`a = { solve = "square == 2*level(a = 5)", from = 9, to = 0 }`, "a", 3, ""},
		{`a = { minimize = "square - level", from = -9, to = 9 }`, "a", 0.5, ""},
		{`a = { maximize = "level", from = -9, to = 9 }`, "a", 9, "at an end"},
		{`a = { solve = "square", from = -9, to = 9 }`, "a", model.None, "no sign change of square from -9 to 9"},
		{`a = { solve = "never", from = -9, to = 9 }`, "a", model.None, "at -9, never: it diverges"},
		{`a = { solve = "if(a > 1, 1, -1)", from = -9, to = 9 }`, "a", model.None, "by a jump at 1"},
		{"a = 0.3\n" + `n = { solve = "level - 10", from = 1, to = 300 }`, "n", 34, "the first integer"},
		{"a = 1\n" + `noise = { law = "shifted", by = { solve = "level", from = -5, to = 5 } }`, "noise.by", -1, ""},
		{`a = { solve = "level - 6", from = 0, to = 5 }` + "\n" + `noise = { law = "shifted", by = "2*a" }`, "a", 2, ""},
		// The inner search gives by = 1 − a, and a·by is then greatest at ½.
		{`a = { maximize = "a * noise.by", from = 0, to = 2 }` + "\n" +
			`noise = { law = "shifted", by = { solve = "level - 1", from = -5, to = 5 } }`, "noise.by", 0.5, ""},
	} {
		cell := cells(t, studytest.Calculator{}, c.keys+"\nsamples = 400\nderived.same = '"+c.key+"'")[0]
		r := cell.Row(c.key)
		exists := model.Exists(c.want)
		if exists != (math.Abs(r.Exact-c.want) <= r.ExactError) || r.ExactError > 1e-3 || !strings.Contains(r.Note, c.note) {
			t.Errorf("%s: want %v, got %+v", c.keys, c.want, r)
		}
		if ran := cell.Samples > 0; ran != exists || exists && cell.Row("same").Exact != r.Exact {
			t.Errorf("%s: %d samples ran, and a formula reads %+v", c.keys, cell.Samples, cell.Row("same"))
		}
	}
}

func TestAnotherCellIsSolvedOnItsOwn(t *testing.T) {
	keys := "n = [2, 4]\na = { solve = 'level - 8', from = 0, to = 9 }\nsamples = 0\n" +
		"derived = { ratio = 'a / a(n = 1)', power = 'loglog_slope(a, over = n)' }"
	c := cells(t, studytest.Calculator{}, keys)[1]
	for name, want := range map[string]float64{"ratio": 0.25, "power": -1} {
		if r := c.Row(name); !(math.Abs(r.Exact-want) <= r.ExactError) || r.ExactError > 1e-8 {
			t.Errorf("want %v, got %+v", want, r)
		}
	}
}

func TestTheCriticalAngleAndTheBestCopula(t *testing.T) {
	for _, c := range []struct {
		keys, key  string
		want, unit float64
		solves     int
	}{
		{"lambda = 2\nsteps = { law = 'copula', family = 'clayton', parameter = 2 }\n" +
			"theta = { solve = 'rate', from = 0.05, to = 1 }", "theta", 0.272891, 1e-6, 15},
		{"lambda = 7\ntheta = 0.3\n" +
			"steps = { law = 'copula', family = 'frank', parameter = { maximize = 'rate', from = -10, to = -0.1 } }",
			"steps.parameter", -2.529, 1e-3, 20},
	} {
		var asked counter
		e := studytest.Parse(t, es.Chain, c.keys+"\nsamples = 0\nquantities = 'rate'")
		if err := studytest.Evaluate(t.Context(), &asked, e); err != nil {
			t.Fatal(err)
		}
		r := e.Cells[0].Row(c.key)
		t.Logf("%+v after %+v", r, asked)
		if !(math.Abs(r.Exact-c.want) <= c.unit/2) || r.ExactError > c.unit || asked.exact > c.solves {
			t.Errorf("want %v, got %+v after %d solves", c.want, r, asked.exact)
		}
	}
}
