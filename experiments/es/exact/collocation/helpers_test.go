package collocation

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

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

// stepsOf resolves a value of `steps`.
func stepsOf(t testing.TB, steps string) param.Table {
	t.Helper()
	return studytest.Cells(t, &study.Study{Name: "steps", Keys: []param.Key{step.Key}}, "steps = "+steps)[0].Params.Table("steps")
}

func lawOf(t testing.TB, steps string) step.Law { return step.New(stepsOf(t, steps)) }

func solve(t testing.TB, law step.Law, lambda int, theta float64) model.Result {
	t.Helper()
	result, err := Solve(t.Context(), law, lambda, theta)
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
