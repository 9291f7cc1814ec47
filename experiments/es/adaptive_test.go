package es

import (
	"fmt"
	"math"
	"testing"

	"github.com/BurntSushi/toml"
	"pgregory.net/rapid"

	"esrepro/experiments/internal/estest"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

func logSigmaRate(t *testing.T, keys string) study.Row {
	t.Helper()
	return studytest.Cells(t, Adaptive, keys)[0].Row("log_sigma_rate")
}

func TestAdaptiveMatchesTheReference(t *testing.T) {
	t.Parallel()
	var reference struct {
		Case []struct {
			Keys         string
			Rate, Stderr float64
		}
	}
	if _, err := toml.DecodeFile("testdata/adaptive.toml", &reference); err != nil {
		t.Fatal(err)
	}
	for _, c := range reference.Case {
		row := logSigmaRate(t, c.Keys+"exact = false\nsamples = 2e5")
		if !(math.Abs(row.Estimate-c.Rate) < 4*math.Hypot(row.Stderr, c.Stderr)) {
			t.Errorf("%s%+v, want %v", c.Keys, row, c.Rate)
		}
	}
}

func TestAdaptiveExactValues(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		keys, quantity string
		want           float64
	}{
		{"lambda = 5\ndimension = 10\nadaptation = { rule = 'csa', cumulation = 0.3, damping = 1 }", "free_rate", 0.106674},
		{"lambda = 5\nadaptation = { rule = 'csa', cumulation = 1, damping = 0.25 }", "slow_limit", -0.667883},
		{"lambda = 5\nadaptation = { rule = 'self', tau = 1 }", "slow_limit", -0.667883},
		{"lambda = 2\nadaptation = { rule = 'csa', cumulation = 1, damping = 1 }", "free_rate", 0},
		{"lambda = 2\nadaptation = { rule = 'self', tau = 2 }\nsteps = { law = 'student', nu = 0.5 }", "free_rate", 0},
		// As τ → 0, Λ/τ² tends to E N²_3:3 − 1 = √3/(2π).
		{"lambda = 3\nadaptation = { rule = 'self', tau = 1e-3 }", "free_rate", 1e-6 * math.Sqrt(3) / (2 * math.Pi)},
	} {
		got := studytest.Cells(t, Adaptive, c.keys+"\ntheta = 0.3\nsamples = 0")[0].Row(c.quantity).Exact
		if !(math.Abs(got-c.want) <= 1e-5*math.Abs(c.want)) {
			t.Errorf("%s: %s is %v, want %v", c.keys, c.quantity, got, c.want)
		}
	}
}

func TestCollapsingStepSizeDoesNotOverflow(t *testing.T) {
	t.Parallel()
	row := logSigmaRate(t, "lambda = 2\ntheta = 0.3\nadaptation = { rule = 'self', tau = 2 }\nsamples = 1e6\n"+
		"steps = { law = 'normal', mean = [-2, 0] }")
	if !(row.Exact < -0.1 && math.Abs(row.Estimate-row.Exact) < 5*row.Stderr) {
		t.Errorf("%+v", row)
	}
}

// At λ = 2 σ has no drift far from the constraint, but a run that starts there need never get so far.
// The rates are those of an independent simulation.
func TestTheRateIsThatOfARunFromTheConstraint(t *testing.T) {
	t.Parallel()
	const keys = "lambda = 2\ntheta = 0.2\nsamples = 2e5\nadaptation = { rule = 'csa', cumulation = 1, damping = %v }"
	for damping, want := range map[int]float64{3: -0.04778, 5: -0.02962} {
		row := logSigmaRate(t, fmt.Sprintf(keys, damping))
		if !(math.Abs(row.Estimate-want) < 5*row.Stderr) || model.Exists(row.Exact) {
			t.Errorf("damping %v: %+v, want %v", damping, row, want)
		}
	}
	if row := logSigmaRate(t, fmt.Sprintf(keys, 0.3)); model.Exists(row.Stderr) || model.Exists(row.Exact) || !(row.Estimate < 0) {
		t.Errorf("where the rate depends on the length of the run: %+v", row)
	}
}

// Whitened, the covariance diag(4, 1) at θ = π/4 is the isotropic problem at tan θ′ = ½.
func TestCSAWhitensTheCovariance(t *testing.T) {
	t.Parallel()
	const keys = "lambda = 5\nadaptation = { rule = 'csa', cumulation = 0.5, damping = 1 }\nexact = false\n"
	for covariance, theta := range map[string]float64{"[[4, 0], [0, 1]]": math.Atan(0.5), "[[1, 0.5], [0.5, 1]]": math.Pi / 6} {
		a := logSigmaRate(t, keys+"theta = 'pi/4'\nsteps = { law = 'normal', covariance = "+covariance+" }")
		b := logSigmaRate(t, keys+fmt.Sprint("theta = ", theta))
		if !(math.Abs(a.Estimate-b.Estimate) < 5*math.Hypot(a.Stderr, b.Stderr)) {
			t.Errorf("%s gives %+v, and its equivalent %+v", covariance, a, b)
		}
	}
}

func TestAdaptiveWithholdsWhatMixesTooSlowly(t *testing.T) {
	t.Parallel()
	row := logSigmaRate(t, "lambda = 5\ntheta = 0.3\nadaptation = { rule = 'csa', cumulation = 1e-7, damping = 1 }")
	if model.Exists(row.Estimate) || row.Note == "" {
		t.Errorf("%+v", row)
	}
}

func TestAdaptiveIsSoundEverywhere(t *testing.T) {
	t.Parallel()
	estest.Sound(t, Adaptive, 40, rapid.Custom(func(t *rapid.T) string {
		return estest.Problems(estest.Normal).Draw(t, "problem") + fmt.Sprintf(
			"dimension = %d\nadaptation = { rule = 'csa', cumulation = %g, damping = %g }",
			rapid.SampledFrom([]int{2, 3, 4, 1e6}).Draw(t, "N"), rapid.SampledFrom([]float64{1, 0.3, 0.05, 1e-9}).Draw(t, "γ"),
			rapid.SampledFrom([]float64{1, 1e-6, 1e-3, 1e12}).Draw(t, "d"))
	}))
	estest.Sound(t, Adaptive, 16, rapid.Custom(func(t *rapid.T) string {
		return estest.Problems(estest.Steps).Draw(t, "problem") + fmt.Sprintf(
			"adaptation = { rule = 'self', tau = %g }", rapid.SampledFrom([]float64{1, 5, 1e-6}).Draw(t, "τ"))
	}))
}

func BenchmarkAdaptive(b *testing.B) {
	for name, keys := range map[string]string{
		"csa":    "adaptation = { rule = 'csa', cumulation = 0.3, damping = 1 }",
		"csa-10": "adaptation = { rule = 'csa', cumulation = 0.3, damping = 1 }\ndimension = 10",
		"self":   "adaptation = { rule = 'self', tau = 0.3 }",
	} {
		b.Run(name, func(b *testing.B) { studytest.Benchmark(b, Adaptive, "lambda = 10\ntheta = 'pi/4'\n"+keys) })
	}
}
