package chotard2014

import (
	"math"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/pipeline/studytest"
)

func TestTails(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Replicates, defaults+"samples = 2e6\nsteps = [{ law = 'normal' }, { law = 'student', nu = [1.5, 1] }]")
	light, heavy, cauchy := cells[:1], cells[1:2], cells[2]
	for i, want := range []float64{1.0 / 2, 1.0 / 3} { // 1 − 1/ν for a stable limit
		if row := cells[i].Row("rate_decay"); !(math.Abs(row.Estimate-want) < 5*row.Stderr) {
			t.Errorf("%+v, want %v", row, want)
		}
	}
	if row := cauchy.Row("rate_growth"); !(row.Estimate > 5*row.Stderr) {
		t.Errorf("the Cauchy law's gain does not grow: %+v", row)
	}
	verdictIs(t, tailsClaim, cells, claim.Supported)
	verdictIs(t, tailsClaim, heavy, claim.Inconclusive)
	verdictIs(t, tailsClaim, append(shifted(heavy, false, "rate_decay", 0.4), light...), claim.Refuted)
	verdictIs(t, tailsClaim, append(shifted(heavy, false, "rate_decay", -0.5), light...), claim.Refuted)
}
