package es_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/agreement"
	"esrepro/experiments/es"
	"esrepro/experiments/internal/estest"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

func copulaAt(t *testing.T, family, parameter, more string) []study.Cell {
	t.Helper()
	return studytest.Cells(t, es.Copula, fmt.Sprintf("family = %s\nparameter = %s\n%s", family, parameter, more))
}

func TestCopulaWitnesses(t *testing.T) {
	t.Parallel()
	c := copulaAt(t, "'clayton'", "[2, -0.25, -0.5]", "u = 0.3\nv = 0.6\nsamples = 0")
	for _, v := range []struct{ got, want, tolerance float64 }{
		{c[0].Row("density").Exact, 0.862512, 1e-6},
		{c[0].Row("eq24_printed").Exact, -0.116379, 1e-6},
		{c[0].Row("cdf").Exact, 1 / math.Sqrt(1/0.09+1/0.36-1), c[0].Row("cdf").ExactError},
		{c[0].Row("empty_area").Exact, 0, 0},
		{c[1].Row("empty_area").Exact, 1.0 / 70, c[1].Row("empty_area").ExactError},
		{c[2].Row("empty_area").Exact, 1.0 / 6, c[2].Row("empty_area").ExactError},
	} {
		if !(math.Abs(v.got-v.want) <= v.tolerance) {
			t.Errorf("got %v, want %v ± %v", v.got, v.want, v.tolerance)
		}
	}
}

func TestCopulaRoutesAgreeAtExtremes(t *testing.T) {
	t.Parallel()
	for family, parameters := range map[string]string{
		"'independence'": "0", "'clayton'": "[-0.999, -0.001, 1e-12, 1000]", "'gumbel'": "[1, 63, 1000]",
		"'frank'": "[-600, 38, 600]", "'joe'": "[1.01, 1000]", "'amh'": "[-1, 0.999999]",
	} {
		cells := copulaAt(t, family, parameters, "u = [0, 1e-300, 0.002, 0.7]\nv = [0.002, 0.68, 1]\nsamples = 4000")
		for _, c := range cells {
			for _, row := range es.Copula.Rows(c) {
				if row.Disagrees() || row.Stderr == 0 || row.Note == "" && !(model.Exists(row.Exact) && model.Exists(row.ExactError)) {
					t.Errorf("%s: %+v", c.Typed, row)
				}
			}
		}
	}
}

func TestCopulaErrorBarsCover(t *testing.T) {
	t.Parallel()
	cells := copulaAt(t, "'joe'", "2", "u = 0.3\nv = 0.6\nsamples = 1\nseed = { from = 1, to = 400, count = 400 }")
	for _, name := range []string{"cdf", "kendall_tau", "local_density", "asymmetry"} {
		var covered float64
		for _, c := range cells {
			if row := c.Row(name); math.Abs(row.Estimate-row.Exact) < 1.96*row.Stderr {
				covered++
			}
		}
		if share := covered / float64(len(cells)); share < 0.91 || share > 0.985 {
			t.Errorf("%s: coverage %v", name, share)
		}
	}
}

func TestFeasibleCopulaOfStudentSteps(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Generation, "steps = { law = 'student', nu = 3 }\nlambda = 2\ntheta = 0.4\ndelta = [0, 1, 1e9]\nsamples = 3e4")
	for i, want := range []float64{0.140299, 0.134277, 0.125} {
		if row := cells[i].Row("feasible_copula"); !(math.Abs(row.Exact-want) < 1e-6 && row.ExactError < 1e-7 && row.Stderr > 0) || row.Disagrees() {
			t.Errorf("%+v, want %v", row, want)
		}
	}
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
		if f := disagreements(es.Generation, cells); f != nil || !(math.Abs(mass-1) < 1e-6) || row.Disagrees() {
			t.Errorf("%s: mass %v, %+v; %s", c.Typed, mass, row, f)
		}
	}
}

// anySteps returns the key `steps`, drawn over its whole range.
func anySteps(r *rand.Rand) string {
	decades := func(from, to float64) float64 { return math.Pow(10, from+(to-from)*r.Float64()) }
	margin := func() string {
		if form := marginal.Type.Forms[r.IntN(len(marginal.Type.Forms))]; form.Name != "student" && form.Name != "formula" {
			return "'" + form.Name + "'"
		}
		return fmt.Sprintf("{ law = 'student', nu = %v }", decades(-1, 4))
	}
	switch r.IntN(5) {
	case 0:
		a, b, rho := decades(-15, 15), decades(-15, 15), math.Tanh(3*r.NormFloat64())*0.999999
		return fmt.Sprintf("steps = { law = 'normal', covariance = [[%v, %v], [%[2]v, %v]] }\n", a*a, rho*a*b, b*b)
	case 1:
		return fmt.Sprintf("steps = { law = 'student', nu = %v }\n", decades(-1, 4))
	default:
		families := slices.DeleteFunc(slices.Clone(copula.Families), func(f copula.Family) bool {
			return f.Name == "student" || f.Name == "formula" // they need more keys
		})
		f := families[r.IntN(len(families))]
		end := []float64{f.Range.Min, f.Range.Max}[r.IntN(2)]
		return fmt.Sprintf("steps = { law = 'copula', family = '%s', parameter = %v, marginals = [%s, %s] }\n",
			f.Name, f.Neutral+(end-f.Neutral)*decades(-3, 0), margin(), margin())
	}
}

func TestAnyLawMeetsItsDensities(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		steps := anySteps(r) + "samples = 1\n"
		theta := []float64{1e-9, 0.01, 0.7, 1.5, math.Pi/2 - 1e-9}[r.IntN(5)]
		keys := fmt.Sprintf("%slambda = %d\ntheta = %v\ndelta = %v", steps, 2+r.IntN(30), theta, []float64{0, 1e-9, 1, 1e30}[r.IntN(4)])
		cells := studytest.Cells(t, es.Generation, keys)
		mass, row := floats.Sum(cells[0].Exact.Curve("selected_blocks").Y), cells[0].Row("feasible_copula")
		if f := disagreements(es.Generation, cells); f != nil || !(math.Abs(mass-1) < 1e-6) || row.Disagrees() || !(row.ExactError < 1e-4) {
			t.Errorf("%s\nmass %v, %+v; %s", keys, mass, row, f)
		}
		cells = studytest.Cells(t, es.Density, steps)
		if f, row := disagreements(es.Density, cells), cells[0].Row("mass"); f != nil || row.Disagrees() {
			t.Errorf("%s%+v; %s", steps, row, f)
		}
	}
}

func TestPathFollowsEq13(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Path, "lambda = 5\ntheta = 'pi/4'\n"+
		"sigma = 0.1\ndimension = 3\nsamples = 3e4\n"+
		"steps = [{ law = 'normal' }, { law = 'student', nu = 0.1 }, { law = 'normal', covariance = [[1e-30, 0], [0, 1e-30]] }]")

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

func TestReplicatesDecayAsTheirLimitLawsSay(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, es.Replicates, "lambda = 5\ntheta = 'pi/4'\n"+
		"samples = 2e6\nsteps = [{ law = 'normal' }, { law = 'student', nu = [1.5, 1] }]")
	cauchy := cells[2]
	for i, want := range []float64{1.0 / 2, 1.0 / 3} { // 1 − 1/ν for a stable limit
		if row := cells[i].Row("rate_decay"); !(math.Abs(row.Estimate-want) < 5*row.Stderr) {
			t.Errorf("%+v, want %v", row, want)
		}
	}
	if row := cauchy.Row("rate_growth"); !(row.Estimate > 5*row.Stderr) {
		t.Errorf("the Cauchy law's gain does not grow: %+v", row)
	}
}

// A ridge far narrower than a bin must be found, or the value withheld.
func TestDensityFindsANarrowRidge(t *testing.T) {
	t.Parallel()
	const keys = "steps = { law = 'normal', covariance = [[1, 0.99999999], [0.99999999, 1]] }\nsamples = 0"
	row := studytest.Cells(t, es.Density, keys)[0].Row("mass")
	if row.Note == "" && !(math.Abs(row.Exact-math.Erf(1.5/math.Sqrt2)) <= row.ExactError) {
		t.Errorf("%+v", row)
	}
}

func disagreements(s *study.Study, cells []study.Cell) []agreement.Disagreement {
	return agreement.Of([]*study.Experiment{{Study: s, Cells: cells}}).Disagreements
}
