package followup

import (
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/hessian"
	"esrepro/pipeline/studytest"
)

func TestSelection(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, hessian.Winners, "hessian = 'H-1'\nlambda = 10\nparent = [[0, 0, 0], [2, -1, 1]]\nmu = [1, 3]\nsamples = 2e4")
	flips(t, selection, cells, cells[1].Simulated, "variance_2", 1.1)
	flips(t, selection, cells, cells[2].Exact, "mean_1", 1.1)
	flips(t, selection, cells, cells[3].Exact, "covariance_1_3", 1.5)
	if f := selection.Check(cells[:1]); f.Verdict != claim.Inconclusive {
		t.Errorf("with one winner at the optimum: %s", f.Verdict)
	}
}
