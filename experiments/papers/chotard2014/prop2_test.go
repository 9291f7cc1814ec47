package chotard2014

import (
	"math"
	"slices"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

const (
	fiveAtQuarterPi = "lambda = 5\ntheta = 'pi/4'\n"
	heavyRetreats   = "steps = { law = 'copula', family = 'independence', marginals = ['normal', 'left-heavy'] }\n"
)

func verdictIs(t *testing.T, c *claim.Claim, cells []study.Cell, want claim.Verdict) {
	t.Helper()
	if f := c.Check(cells); f.Verdict != want {
		t.Errorf("%s is %s, want %s: %s", c.ID, f.Verdict, want, f.Evidence)
	}
}

// warp returns a result in which one curve has other values.
func warp(r model.Result, name string, f func(x, y float64) float64) model.Result {
	r.Curves = slices.Clone(r.Curves)
	for i, c := range r.Curves {
		if c.Name == name {
			r.Curves[i].Y = make([]float64, len(c.Y))
			for j, y := range c.Y {
				r.Curves[i].Y[j] = f(c.X[j], y)
			}
		}
	}
	return r
}

func TestProp2WithLightTails(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Relaxation, fiveAtQuarterPi+"start = [0, 10]\ngenerations = 50\nsamples = 1e4")
	for _, c := range []*claim.Claim{prop2Ergodic, prop2Geometric, prop2GeometricCorrected} {
		verdictIs(t, c, cells, claim.Supported)
	}

	stuck := slices.Clone(cells) // a tenth of the far chains never come back
	stuck[1].Simulated = warp(stuck[1].Simulated, "tail", func(_, share float64) float64 { return 0.1 + 0.9*share })
	verdictIs(t, prop2Ergodic, stuck, claim.Refuted)
	verdictIs(t, prop2GeometricCorrected, stuck, claim.Inconclusive)

	slow := slices.Clone(cells)
	slow[0].Exact = warp(slow[0].Exact, "gap", func(t, _ float64) float64 { return math.Pow(1+t, -2.7) })
	verdictIs(t, prop2GeometricCorrected, slow, claim.Refuted)
}

func TestProp2WithHeavyRetreats(t *testing.T) {
	t.Parallel()
	for _, cells := range [][]study.Cell{
		studytest.Cells(t, es.Relaxation, heavyRetreats+fiveAtQuarterPi+"generations = 200\nsamples = 1e4"),
		studytest.Cells(t, es.Chain, heavyRetreats+fiveAtQuarterPi+"samples = 2e5"),
	} {
		verdictIs(t, prop2Ergodic, cells, claim.Supported)
		verdictIs(t, prop2Geometric, cells, claim.Refuted)
		verdictIs(t, prop2GeometricCorrected, cells, claim.Inconclusive) // outside its hypotheses
	}
}

func TestProp2NeedsSamplesAndTime(t *testing.T) {
	t.Parallel()
	few := studytest.Cells(t, es.Relaxation, fiveAtQuarterPi+"samples = 1")
	verdictIs(t, prop2Ergodic, few, claim.Inconclusive)
	verdictIs(t, prop2GeometricCorrected, few, claim.Inconclusive)

	brief := studytest.Cells(t, es.Relaxation, fiveAtQuarterPi+"start = 20\ngenerations = 5\nsamples = 1e4")
	verdictIs(t, prop2Ergodic, brief, claim.Inconclusive)
	verdictIs(t, prop2GeometricCorrected, brief, claim.Supported) // simulation follows the kernel on the way, too
}

func TestProp2IsNotSupportedByAPowerLawTooSteepToResolve(t *testing.T) {
	t.Parallel()
	const steep = "steps = [{ law = 'normal' }, { law = 'copula', family = 'independence', marginals = ['left-heavy', 'normal'] }]\n"
	for _, s := range []*study.Study{es.Chain, es.Relaxation} {
		cells := studytest.Cells(t, s, steep+fiveAtQuarterPi+"samples = 2e4")
		verdictIs(t, prop2Geometric, cells[:1], claim.Supported)
		verdictIs(t, prop2Geometric, cells[1:], claim.Inconclusive)
		verdictIs(t, prop2Geometric, cells, claim.Inconclusive)
	}
}
