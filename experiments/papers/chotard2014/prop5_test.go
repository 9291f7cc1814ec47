package chotard2014

import (
	"slices"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/pipeline/studytest"
)

func TestProp5(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Chain,
		"steps = { law = 'normal', covariance = [[1, -0.8], [-0.8, 1]] }\nlambda = 5\ntheta = [0.5, 1.2]\nsamples = 1e5")
	verdictIs(t, prop5, cells, claim.Refuted)
	verdictIs(t, prop5, cells[:1], claim.Supported)
	verdictIs(t, prop5Corrected, cells, claim.Supported)

	for i := range cells { // a chain that does what the other side of the boundary would
		planted := slices.Clone(cells)
		planted[i].Simulated = cells[1-i].Simulated
		verdictIs(t, prop5Corrected, planted, claim.Refuted)
	}
}

func TestProp5RestsOnSimulation(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Chain, "lambda = 5\ntheta = 1\nsamples = 0")
	verdictIs(t, prop5, cells, claim.Inconclusive)
	verdictIs(t, prop5Corrected, cells, claim.Inconclusive)
}

// On the boundary δₜ/t tends to 0, although the chain is not ergodic.
func TestProp5IsNotSupportedWithoutAStationaryLaw(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Chain, defaults+"steps = { law = 'normal', covariance = [[[1, -1], [-1, 2]], [[1, -1.000001], [-1.000001, 2]]] }")
	verdictIs(t, prop5, cells[:1], claim.Inconclusive)
	verdictIs(t, prop5, cells[1:], claim.Inconclusive)
}
