package chotard2014

import (
	"math"
	"strings"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/pipeline/studytest"
)

const defaults = "lambda = 5\ntheta = 'pi/4'\n"

func TestLemma3(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Chain, defaults+"exact = false\nsteps = { law = 'normal', covariance = "+
		"[[[4, 0], [0, 1]], [[1, 0.5, 0.3], [0.5, 2, 0], [0.3, 0, 1]], [[1, 0], [0, 1]], [[9, 0], [0, 9]]] }")
	verdictIs(t, lemma3, cells[:1], claim.Refuted)
	verdictIs(t, lemma3, cells[2:], claim.Supported)
	verdictIs(t, lemma3, shifted(cells[2:], false, "rate", 0.1), claim.Refuted)
	verdictIs(t, lemma3Corrected, cells, claim.Supported)
	verdictIs(t, lemma3Corrected, shifted(cells, false, "rate", 0.1), claim.Refuted)
	verdictIs(t, lemma3Corrected, shifted(cells, false, "mean_delta", 0.1), claim.Refuted)

	if f := lemma3.Check(cells[1:2]); !strings.Contains(f.Evidence, "3 × 3") {
		t.Errorf("the witness hides a part of C: %s", f.Evidence)
	}

	witness := chainCells(cells, hasNormalSteps)[0]
	printed, corrected := printedEquivalent(witness).rate.Value, correctedEquivalent(witness).rate.Value
	if !(math.Abs(printed-1.941926) < 1e-6 && math.Abs(corrected-0.6974176248619) < 1e-8) {
		t.Errorf("the printed lemma gives %v, and the corrected one %v", printed, corrected)
	}
}
