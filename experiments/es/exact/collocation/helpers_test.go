package collocation

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// A reference holds values from an independent implementation, on fixed tensor grids.
type reference struct {
	Steps  string
	Lambda int
	Theta  float64
	Exact  map[string]float64 // an infinite value is left out
	Error  float64
	Stderr map[string]bool
}

func references(t testing.TB) (cases []reference) {
	t.Helper()
	data, err := os.ReadFile("testdata/reference.json")
	if err == nil {
		err = json.Unmarshal(data, &cases)
	}
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

// cell resolves the keys of a cell, separated by semicolons.
func cell(t testing.TB, keys string) param.Table {
	t.Helper()
	declared := append([]param.Key{step.Key, strategy.LambdaKey}, strategy.Keys...)
	for _, name := range []string{"theta", "sigma", "start", "generations"} {
		declared = append(declared, param.Key{Name: name, Type: param.Real{Max: 1e4}, Default: param.Number(1)})
	}
	chain := &study.Study{Name: "chain", Keys: declared}
	return studytest.Cells(t, chain, strings.ReplaceAll(keys, ";", "\n"))[0].Params
}

// exact returns some values of a cell, or all.
func exact(t testing.TB, keys string, quantities ...string) model.Result {
	t.Helper()
	result, err := ExactOnly(t.Context(), cell(t, keys), quantities)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func lawOf(t testing.TB, steps string) step.Law {
	return ChainOf(cell(t, "lambda = 2; steps = "+steps)).Law
}

func solve(t testing.TB, law step.Law, lambda int, theta float64) model.Result {
	t.Helper()
	result, err := Solve(t.Context(), Chain{law, strategy.Paper(lambda), theta})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// within checks that a quantity's own error, with that of the wanted value, covers their distance.
func within(t rapid.TB, q model.Quantity, want, wantError float64) {
	t.Helper()
	if !(math.Abs(q.Value-want) <= q.Error+wantError) {
		t.Errorf("got %+v, want %v ± %v", q, want, wantError)
	}
}

// at returns the value of a curve at one of its points, or NaN.
func at(c model.Curve, x float64) float64 {
	if i := slices.Index(c.X, x); i >= 0 {
		return c.Y[i]
	}
	return math.NaN()
}
