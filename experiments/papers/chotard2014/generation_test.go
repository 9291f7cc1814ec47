package chotard2014

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// slid returns the cells with one simulated histogram moved along by a bin.
func slid(cells []study.Cell, name string) (faulty []study.Cell) {
	for _, c := range cells {
		curve := c.Simulated.Curve(name)
		curve.Y = append(slices.Clone(curve.Y[1:]), 0)
		c.Simulated.Curves = slices.Insert(slices.Clone(c.Simulated.Curves), 0, curve)
		faulty = append(faulty, c)
	}
	return faulty
}

func TestFeasibleCopulaOfStudentSteps(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Generation, "steps = { law = 'student', nu = 3 }\nlambda = 2\ntheta = 0.4\ndelta = [0, 1, 1e9]\nsamples = 3e4")
	for i, want := range []float64{0.140299, 0.134277, 0.125} {
		if row := cells[i].Row("feasible_copula"); !(math.Abs(row.Exact-want) < 1e-6 && row.ExactError < 1e-7 && row.Stderr > 0) || row.Disagrees() {
			t.Errorf("%+v, want %v", row, want)
		}
	}
	verdictIs(t, lemma2, cells, claim.Inconclusive)
}

func TestSelectedStepFarFromTheConstraintIsAMaximum(t *testing.T) {
	t.Parallel()
	curve := studytest.Cells(t, es.Generation, "lambda = 7\ntheta = 1\ndelta = 100\nsamples = 0")[0].Exact.Curve("selected_x")
	width := curve.X[1] - curve.X[0]
	for i, x := range curve.X {
		want := (math.Pow(distuv.UnitNormal.CDF(x+width/2), 7) - math.Pow(distuv.UnitNormal.CDF(x-width/2), 7)) / width
		if math.Abs(curve.Y[i]-want) > 1e-9 {
			t.Errorf("at %v: %v, want %v", x, curve.Y[i], want)
		}
	}
}

func TestLemmas1And2(t *testing.T) {
	t.Parallel()
	const keys = "lambda = 3\ntheta = 'pi/4'\ndelta = 0.5\nsteps = { law = 'normal', covariance = [[2, 1], [1, 2]] }\n"
	cells, few := studytest.Cells(t, es.Generation, keys), studytest.Cells(t, es.Generation, keys+"samples = 1")
	for _, c := range []*claim.Claim{lemma1, lemma2} {
		verdictIs(t, c, cells, claim.Supported)
		verdictIs(t, c, few, claim.Inconclusive)
		verdictIs(t, c, slid(cells, "selected_y"), claim.Refuted)
	}
}

func TestGenerationAtExtremes(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{
		"steps = { law = 'student', nu = 0.1 }\nlambda = 2\ntheta = 1e-9\ndelta = 1",
		"steps = { law = 'normal', covariance = [[1e-12, 0.9999], [0.9999, 1e12]] }\nlambda = 1000\ntheta = 1e-9\ndelta = 0",
		"steps = { law = 'copula', family = 'clayton', parameter = 500, marginals = ['cauchy', 'laplace'] }\nlambda = 5\ntheta = 1.570796\ndelta = 1e30",
		"steps = { law = 'copula', family = 'clayton', parameter = -0.9 }\nlambda = 5\ntheta = 'pi/4'\ndelta = 0",
	} {
		cells := studytest.Cells(t, es.Generation, keys+"\nsamples = 1")
		c := cells[0]
		mass, row := floats.Sum(c.Exact.Curve("selected_blocks").Y), c.Row("feasible_copula")
		if f := lemma1.Check(cells); f.Verdict == claim.Refuted || !(math.Abs(mass-1) < 1e-6) || row.Disagrees() {
			t.Errorf("%s: mass %v, %+v; %s", generationLabel(c), mass, row, f.Evidence)
		}
	}
}

func TestEq23(t *testing.T) {
	t.Parallel()
	const joined = "steps = { law = 'copula', marginals = ['left-heavy', 'laplace'], "
	cells := studytest.Cells(t, es.Density, joined+"family = 'gumbel', parameter = 3 }")
	verdictIs(t, prop6Density, cells, claim.Supported)
	verdictIs(t, prop6Density, slid(cells, "strip_2"), claim.Refuted)
	verdictIs(t, prop6Density, studytest.Cells(t, es.Density, "steps = { law = 'copula', family = 'independence' }"), claim.Supported)
	verdictIs(t, prop6Density, studytest.Cells(t, es.Density, joined+"family = 'amh', parameter = 0.5 }\nsamples = 1"), claim.Inconclusive)

	// A ridge far narrower than a bin must be found, or the value withheld.
	for _, c := range studytest.Cells(t, es.Density, "steps = { law = 'normal', covariance = [[1, 0.99999999], [0.99999999, 1]] }\nsamples = 0") {
		if row := c.Row("mass"); row.Note == "" && !(math.Abs(row.Exact-math.Erf(1.5/math.Sqrt2)) <= row.ExactError) {
			t.Errorf("%+v", row)
		}
	}
}
