package followup

import (
	"math"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/hessian"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// flips checks that a claim holds on some cells until one quantity of a result is multiplied by a factor.
func flips(t *testing.T, c *claim.Claim, cells []study.Cell, result model.Result, name string, factor float64) {
	t.Helper()
	for i, q := range result.Quantities {
		if q.Name != name {
			continue
		}
		before := c.Check(cells)
		result.Quantities[i].Value *= factor
		after := c.Check(cells)
		result.Quantities[i] = q
		if before.Verdict != claim.Supported || after.Verdict != claim.Refuted {
			t.Errorf("%s is %s (%s), and with a fault in %s it is %s", c.ID, before.Verdict, before.Evidence, name, after.Verdict)
		}
		return
	}
	t.Errorf("there is no %s", name)
}

func TestLambdaNeeded(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, hessian.Population, "hessian = ['H-1', 'H-2', 'H-3']")
	for i, want := range []float64{2.4, 9.3, 21.7} {
		if got := cells[i].Row("log10_lambda").Exact; !(math.Abs(got-want) <= 0.05) {
			t.Errorf("%s takes λ = 10^%v, want 10^%v", cells[i].Label(), got, want)
		}
	}
	flips(t, lambdaNeeded, cells, cells[1].Exact, "log10_lambda", 1.05)
}

func TestLandscapes(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, hessian.Winners, `hessian = { family = "ellipse", n = 4, condition = 10, rotation = ["hadamard", "random"] }
lambda = [1, 10]
sampler = "literal"
samples = 2e4`)
	flips(t, landscapes, cells, cells[1].Simulated, "variance_4", 1.1)
	flips(t, landscapes, cells, cells[1].Exact, "learned_condition", 3)
}
