package chotard2014

import (
	"strings"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/pipeline/studytest"
)

func TestPositiveRates(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Chain, "lambda = 5\ntheta = [0.3, 1]\nsigma = 2")
	few := studytest.Cells(t, es.Chain, "lambda = 2\ntheta = 0.01\nsamples = 1")
	for _, c := range []*claim.Claim{prop3Rate, prop3Sign, prop3SignProof, prop4} {
		verdictIs(t, c, cells, claim.Supported)
		verdictIs(t, c, shifted(cells, false, "rate", -0.5), claim.Refuted)
	}
	for _, c := range []*claim.Claim{prop3Sign, prop3SignProof, prop4} {
		verdictIs(t, c, few, claim.Inconclusive)
	}
	verdictIs(t, prop3Rate, studytest.Cells(t, es.Chain, defaults+"samples = 1"), claim.Inconclusive)
}

func TestGoingBackwardsRefutesOnlyTheProof(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Chain, "steps = { law = 'copula', family = 'clayton', parameter = 2 }\nlambda = 2\ntheta = [0.1, 0.25, 0.4]")
	verdictIs(t, prop3SignProof, cells, claim.Refuted)
	verdictIs(t, prop3Sign, cells, claim.Supported)
	verdictIs(t, prop4, cells, claim.Inconclusive)
	if evidence := prop3SignProof.Check(cells).Evidence; !strings.Contains(evidence, "near θ = 0.27") {
		t.Errorf("the rate changes sign at θ = 0.272891, but: %s", evidence)
	}
}
