package chotard2014

import (
	"math"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/experiments/es/sim/path"
	"esrepro/experiments/internal/estest"
	"esrepro/pipeline/studytest"
)

func TestProp1(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Path, defaults+"sigma = 0.1\ndimension = 3\nsamples = 3e4\n"+
		"steps = [{ law = 'normal' }, { law = 'student', nu = 0.1 }, { law = 'normal', covariance = [[1e-30, 0], [0, 1e-30]] }]")
	verdictIs(t, prop1, cells, claim.Supported)
	verdictIs(t, prop1, shifted(cells, false, "residual", 1e-9), claim.Refuted)
	for _, contrast := range path.Contrasts {
		verdictIs(t, prop1, shifted(cells, false, contrast, 0.06), claim.Refuted)
	}
	verdictIs(t, prop1, studytest.Cells(t, es.Path, defaults+"samples = 100"), claim.Inconclusive)

	delta, recursion := cells[0].Simulated.Curve("delta").Y, cells[0].Simulated.Curve("recursion").Y
	if len(delta) < 10 {
		t.Fatalf("the run has %d generations", len(delta))
	}
	for i, d := range delta {
		if d < 0 || math.Abs(d-recursion[i]) > 1e-12 {
			t.Errorf("generation %d: δ is %v from the position and %v by Eq. 13", i, d, recursion[i])
		}
	}
}

func TestPathIsSoundEverywhere(t *testing.T) {
	t.Parallel()
	estest.Sound(t, es.Path, 50, estest.Problems(estest.Steps))
}
