package collocation

import (
	"fmt"
	"math"
	"testing"

	"esrepro/experiments/model"
)

func relax(t *testing.T, steps string, start float64, generations int) model.Result {
	t.Helper()
	keys := fmt.Sprintf("steps = %s; lambda = 5; theta = 'pi/4'; start = %v; generations = %d",
		steps, start, generations)
	result, err := Relaxation(t.Context(), cell(t, keys))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRelaxationRunsFromTheStartToPi(t *testing.T) {
	t.Parallel()
	result := relax(t, "'normal'", 1, 100)
	if got, want := at(result.Curve("draws"), 0), 2/math.Erfc(-1/math.Sqrt2); !(math.Abs(got-want) < 1e-8) {
		t.Errorf("at the start, got %v, want 1/Φ(1) = %v", got, want)
	}
	within(t, result.Quantity("draws_per_child"), 1.424987481711, 1e-10)

	// The gap falls as t^(−3/2)·ρ^t at the edge ρ of the spectrum.
	gap := result.Curve("gap")
	if factor := math.Pow(at(gap, 32)/at(gap, 28)*math.Pow(32.0/28, 1.5), 0.25); !(math.Abs(factor-0.622143) < 0.01) {
		t.Errorf("the gap falls by %v", factor)
	}
}

func TestRelaxationFromARung(t *testing.T) {
	t.Parallel()
	result := relax(t, "{ law = 'student', nu = 5 }", 40, 2000)
	within(t, result.Quantity("draws_per_child"), 1.401031469156, 1e-8)
}

func TestRelaxationOutOfReach(t *testing.T) {
	t.Parallel()
	for _, steps := range []string{"{ law = 'normal', covariance = [[1e-30, 0], [0, 1e-30]] }", "{ law = 'student', nu = 1 }"} {
		if q := relax(t, steps, 1000, 1).Quantity("draws_per_child"); model.Exists(q.Value) || q.Note == "" {
			t.Errorf("%s: got %+v", steps, q)
		}
	}
}
