package derive_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

const (
	head = "[[experiment]]\nname = 'test'\nstudy = 'draws'\n"
	base = "\n[[experiment]]\nname = 'base'\nstudy = 'draws'\na = [1, 2, 3]\nn = 10\nsamples = 0\nderived.half = 'level/2'\n"
)

// cells returns the cells of an experiment that may name the one called base.
func cells(t *testing.T, calculator study.Calculator, keys string) []study.Cell {
	t.Helper()
	experiments, err := studytest.Config(head+keys+base, draws, twice)
	if err == nil {
		err = studytest.Evaluate(t.Context(), calculator, experiments[0])
	}
	if err != nil {
		t.Fatal(err)
	}
	return experiments[0].Cells
}

// second returns the row of a formula in the cell a = 2 of a sweep.
func second(t *testing.T, text string) study.Row {
	t.Helper()
	keys := fmt.Sprintf("a = [1, 2, 4, 8]\nsamples = 1e4\nderived = { f = %q, next_k = 'power_k + k' }", text)
	return cells(t, studytest.Calculator{}, keys)[1].Row("f")
}

func TestValuesByBothRoutes(t *testing.T) {
	for text, want := range map[string]float64{
		"square - level^2": 1, "level / a": 1, "square / cube": 5.0 / 14, "level / level(a = 1)": 2, "level(a = a + 1, n = 2)": 6,
		"at(square - 1, noise = {law = 'shifted', by = 1})": 9, "level(noise.law = 'shifted', noise.by = -a)": 0,
		"level + half(experiment = 'base')": 12, "level + level(experiment = 'base', a = 7)": 72,
		"level + at(max(level, over = a), experiment = 'base')": 32, "level + double(study = 'twice')": 6,
		"max(level, over = a)": 8, "min(level, over = a, where = a > 1)": 2, "mean(level, over = a)": 3.75,
		"at(sum(level, over = a), n = 2)": 30, "argmax(-(level - 4)^2, over = a)": 4, "count(level > 3, over = a)": 2,
		"first(level, over = a) + last(level, over = a)": 9, "next(level, over = a) - previous(level, over = a)": 3,
		"slope(3*level, over = a)": 3, "loglog_slope(square - 1, over = a)": 2, "slope(2*level, level, over = a)": 2,
		"crossing(level - 3, over = a)": 3, "level * sum(power_k / weight_k, over = k)": 2 * (0.2 + 0.2 + 8.0/30),
		"level * next_2 + power_k(k = n + 2)": 20, "level * max(next_i - next_j, over = [i, j], where = i < j)": -6,
		"if(positive and noise == 'centred', level, never)": 2, "level * (noise.by > 1 or not exists(never))": 2,
		"level - exact(level)": 0, "abs(level - 2)": 0, "sqrt(abs(square - 5))": 0,
	} {
		r := second(t, text)
		if !(math.Abs(r.Exact-want) <= r.ExactError+1e-15) || !(math.Abs(r.Estimate-want) <= 4*r.Stderr+1e-15) {
			t.Errorf("%s: want %v, got %+v", text, want, r)
		}
	}
}

func TestErrorsAreNoWiderThanTheyMustBe(t *testing.T) {
	level := second(t, "level").Stderr
	for text, want := range map[string]float64{
		"level - level": 0, "level / level": 0, "3*level + cube": 3 * level, "log(level)": level / 2,
		"level - level(a = 1)": math.Sqrt2 * level, "max(level, 0)": level, "mean(level, over = a)": level / 2,
	} {
		if r := second(t, text); math.Abs(r.Stderr-want) > 0.03*want+1e-9 {
			t.Errorf("%s: want a standard error of %v, got %+v", text, want, r)
		}
	}
}

func TestIntervalsCoverOverSeeds(t *testing.T) {
	const seeds = 400
	formulas := []string{
		"2*level", "exp(level)", "level / level(a = 2)", "slope(level, over = a)", // sharp
		"square / level", "square - level^2", "abs(level - 1)", "max(level - a, over = a)", "1 / (level - 0.5)",
	}
	keys := fmt.Sprintf("seed = { from = 1, to = %d, count = %[1]d }\na = [1, 2, 3]\nsamples = 400\n", seeds)
	for i, f := range formulas {
		keys += fmt.Sprintf("derived.f%d = %q\n", i, f)
	}
	all := cells(t, studytest.Calculator{}, keys)
	for i, f := range formulas {
		var covered float64
		for seed := range seeds {
			if r := all[3*seed].Row(fmt.Sprint("f", i)); math.Abs(r.Estimate-r.Exact) <= 1.96*r.Stderr {
				covered += 1.0 / seeds
			}
		}
		t.Logf("%s: %.3f", f, covered)
		// Three standard errors of a share of 95% in 400 are 3.3%.
		if covered < 0.917 || i < 4 && covered > 0.995 {
			t.Errorf("%s: the 95%% interval covers %.3f", f, covered)
		}
	}
	if note := all[0].Row("f4").Note; !strings.Contains(note, "bound") {
		t.Errorf("a ratio within a cell has the note %q", note)
	}
}

func TestAValueThatDoesNotExistHasAReason(t *testing.T) {
	for text, want := range map[string]string{
		"exp(1000 * level)": "too large", "level / 0": "level/0 does not exist",
		"log(-level)": "log(-level) does not exist, since -level is -2", "level / (a - 2)": "a - 2 is 0",
		"2 * never": "never: it diverges", "max(never, over = a)": "it diverges", "level(a = 1000)": "a: must be a number from",
		"crossing(level, over = a)": "no sign change", "floor(level)": "too close to call", "noise.by": "has no noise.by",
		"power_4": "has no power_4", "1 / (level - 2)": "within", "noise + 1": "needs numbers",
		"previous(level, over = a, where = a > 1)": "no previous value", "level(noise.by = 1)": "not a key",
	} {
		r := second(t, text)
		if model.Exists(r.Exact) || model.Exists(r.Stderr) || !strings.Contains(r.Note, want) {
			t.Errorf("%s: want the note %q, got %+v", text, want, r)
		}
	}
}

func TestACrossingOwnsUpToItsInterpolation(t *testing.T) {
	for _, count := range []int{2, 3, 8, 40} {
		keys := fmt.Sprintf("a = { from = 0, to = 3, count = %d }\nsamples = 0\nderived.x = 'crossing(square - 3, over = a)'", count)
		r := cells(t, studytest.Calculator{}, keys)[0].Row("x")
		if miss := math.Abs(r.Exact - math.Sqrt2); !(miss <= r.ExactError) || count > 3 && r.ExactError > 5*miss {
			t.Errorf("%d points: %+v", count, r)
		}
	}
}

func TestRowsForEachIndexAndOnlyWhatIsWanted(t *testing.T) {
	c := cells(t, studytest.Calculator{}, "a = 2\nquantities = 'level'\nderived.Share_k = 'power_k / weight_k'")[0]
	var got []string
	for _, r := range draws.Rows(c) {
		got = append(got, fmt.Sprintf("%s %.3g", r.Quantity, r.Exact))
	}
	const want = "level 2, power_1 2, power_2 4, power_3 8, Share_1 0.2, Share_2 0.2, Share_3 0.267"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

// A counter counts what a calculator is asked.
type counter struct{ batches, exact, simulated int }

func (c *counter) Compute(ctx context.Context, experiments ...*study.Experiment) error {
	c.batches++
	for _, e := range experiments {
		if e.Exact {
			c.exact += len(e.Cells)
		}
		if e.Samples > 0 {
			c.simulated += len(e.Cells)
		}
	}
	return studytest.Calculator{}.Compute(ctx, experiments...)
}

func TestFurtherCellsAreComputedOnceAndTogether(t *testing.T) {
	var c counter
	cells(t, &c, "a = [1, 2, 3]\nderived = { x = 'level(a = 1) + level(a = 5) + square(a = 5)', y = 'exact(level(n = 2))' }")
	if want := (counter{batches: 2, exact: 3 + 1 + 3, simulated: 3 + 1}); c != want {
		t.Errorf("got %+v, want %+v", c, want)
	}
}

func TestFaultsPointAtTheirPlace(t *testing.T) {
	for keys, want := range map[string]string{
		`derived.x = "2 * levl"`:                           `derived.x: unknown name "levl" (did you mean "level"?)`,
		`derived = { x = "y + 1", y = "2*x" }`:             `a cycle: x needs y needs x, at character 3: "2*▸x"`,
		`derived.x = "x(a = 1)"`:                           "a cycle",
		`derived.x = "` + strings.Repeat("a+", 1001) + `"`: "at most 2000 characters",
		`derived.level = "1"`:                              "is taken",
		`derived.power_2 = "1"`:                            "is taken",
		`derived."a b" = "1"`:                              "a name has",
		`derived.x = "power_k"`:                            "the index k has no value",
		`derived.x_k = "level"`:                            "which the formula lacks",
		`derived.x = "max(level, over = n)"`:               "does not sweep n",
		`derived.x = "max(level)"`:                         "along which key",
		`derived.x = "level(b = 1)"`:                       `unknown key "b"`,
		`derived.x = "level(experiment = 'bas')"`:          `did you mean "base"`,
		`derived.x = "cube(study = 'twice')"`:              `unknown name "cube"`,
		`derived.x = "noise == 'centered'"`:                `noise is never "centered"`,
		`where = "level > 0"`:                              "before any quantity is computed",
		`where = "a > 5"`:                                  "where: it leaves no cell",
		`n = "n + 1"`:                                      "n: a cycle: n needs n",
		`n = "a / 2"`:                                      "n: must be an integer from 1 to 1000, not 0.5 (in the cell a = 1)",
		`n = "positive"`:                                   `unknown name "positive"`,
		`n = { solve = "levl", from = 1, to = 5 }`:         `n.solve: unknown name "levl"`,
		`n = { maximize = "a < 1", from = 1, to = 5 }`:     "whose value is a number",
		`n = { solve = "level", from = 1 }`:                "n.to: missing",
		`quantities = ["levl"]`:                            `did you mean "level"`,
		`cases = [{ n = 0 }]`:                              `experiment "test", case 1: n: must be`,
		`cases = [{ m = 1 }]`:                              `case 1: m: not a key`,

		`n = { solve = "level(experiment = 'test')", from = 1, to = 5 }`: "a cycle",
	} {
		if _, err := studytest.Config(head+"a = [1, 2]\n"+keys+base, draws, twice); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: want %q, got %v", keys, want, err)
		}
	}
}
