package cdf_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"esrepro/experiments/hessian"
	"esrepro/experiments/model"
	"esrepro/pipeline/studytest"
)

func TestErrorsHaveTheRightSize(t *testing.T) {
	t.Parallel()
	var scores []float64
	for _, c := range studytest.Cells(t, hessian.CDF, `hessian = "H-1"
parent = [[0, 0, 0], [1, -0.5, 2]]
psi = [2, 9]
samples = 2000
seed = { from = 1, to = 50, count = 50 }`) {
		r := c.Row("cdf")
		scores = append(scores, (r.Estimate-r.Exact)/r.Stderr)
	}
	if mean, deviation := stat.MeanStdDev(scores, nil); !(math.Abs(mean) < 0.3 && math.Abs(deviation-1) < 0.2) {
		t.Errorf("%d standard scores have mean %v and deviation %v", len(scores), mean, deviation)
	}
}

func TestFewHitsGiveNoErrorBar(t *testing.T) {
	t.Parallel()
	// In 10,000 draws, these have about 0, 10, all but 10, and all draws below them.
	cells := studytest.Cells(t, hessian.CDF, "hessian = 'H-1'\npsi = [1e-9, 0.0235, 18.7, 1e3]\nsamples = 1e4")
	for i, hasEstimate := range []bool{false, true, true, false} {
		if r := cells[i].Row("cdf"); model.Exists(r.Estimate) != hasEstimate || model.Exists(r.Stderr) || r.Note == "" {
			t.Errorf("%s: %+v", cells[i].Label(), r)
		}
	}
}
