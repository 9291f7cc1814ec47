package followup

import (
	"math"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// flipsWithRate checks that a claim holds until the first cell's Λ is multiplied by a factor.
func flipsWithRate(t *testing.T, c *claim.Claim, cells []study.Cell, factor float64) {
	t.Helper()
	flips(t, c, cells, cells[0].Simulated, "log_sigma_rate", factor)
}

func TestUnconstrained(t *testing.T) {
	t.Parallel()
	const keys = "constrained = false\nlambda = 5\ntheta = 1\nsamples = 2e5\n"
	flipsWithRate(t, unconstrained, studytest.Cells(t, es.Adaptive, keys+"dimension = [2, 3, 4, 10]\n"+
		"adaptation = { rule = 'csa', cumulation = 0.3, damping = 1 }"), 1.05)
	flipsWithRate(t, unconstrained, studytest.Cells(t, es.Adaptive, keys+"adaptation = { rule = 'self', tau = 1 }\n"+
		"steps = [{ law = 'student', nu = 3 }, { law = 'copula', family = 'joe', parameter = 2, marginals = ['laplace', 'normal'] }]"), 1.05)
}

func TestSlowAdaptation(t *testing.T) {
	t.Parallel()
	const keys = "lambda = 5\ntheta = 0.3\nsamples = 4e5\n"
	flipsWithRate(t, slowAdaptation, studytest.Cells(t, es.Adaptive, keys+
		"adaptation = [{ rule = 'csa', cumulation = 1, damping = 25 }, { rule = 'self', tau = 0.1 }]"), 1.15)
	for _, outside := range []string{
		keys + "adaptation = { rule = 'csa', cumulation = 1, damping = 1 }",
		"lambda = 2\ntheta = 0.3\nadaptation = { rule = 'self', tau = 0.1 }",
	} {
		if f := slowAdaptation.Check(studytest.Cells(t, es.Adaptive, outside)); f.Verdict != claim.Inconclusive {
			t.Errorf("%s is outside the hypotheses, but: %s", outside, f.Evidence)
		}
	}
}

func TestCollapse(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Adaptive, "lambda = [5, 10]\ntheta = [0.2, 0.35, 0.6, 0.9, 1.2]\nexact = false\n"+
		"adaptation = { rule = 'csa', cumulation = 1, damping = 1 }")
	flipsWithRate(t, collapse, cells, -1)
	sweeps := study.Sweeps(adaptiveCells(cells, func(adaptiveCell) bool { return true }), "theta")
	for i, want := range []float64{0.8441, 0.4666} {
		root := zero(sweeps[i], func(c adaptiveCell) (y, stderr float64) { return c.rate.Estimate, c.rate.Stderr })
		if !(math.Abs(root.At-want) < 4*root.Error && root.Error < 0.01) {
			t.Errorf("the critical angle is %+v, want %v", root, want)
		}
	}
}
