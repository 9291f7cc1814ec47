package hessian_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"esrepro/experiments/hessian"
	"esrepro/pipeline/studytest"
)

func TestLambdaNeeded(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, hessian.Population, "hessian = ['H-1', 'H-2', 'H-3']")
	for i, want := range []float64{2.4, 9.3, 21.7} {
		if got := cells[i].Row("log10_lambda").Exact; !(math.Abs(got-want) <= 0.05) {
			t.Errorf("%s takes λ = 10^%v, want 10^%v", cells[i].Label(), got, want)
		}
	}
}

func TestRecoveryOfH2(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, hessian.Recovery, "hessian = 'H-2'\nlambda = 20\nsamples = 1e6")
	found, inverse := cells[0].Row("recovery_error").Estimate, cells[0].Row("inverse_error").Estimate
	if !(found < 0.01 && inverse > 0.1) || math.Abs(inverse-cells[0].Row("inverse_bias").Exact) > 0.005 {
		t.Errorf("the errors are %v, and %v for C⁻¹", found, inverse)
	}
}

func TestRecoveryPredictsItsNoise(t *testing.T) {
	t.Parallel()
	const keys = "hessian = { eigenvalues = [1, 2, 2, 4] }\nlambda = 10\n"
	exact := studytest.Cells(t, hessian.Recovery, keys+"samples = 0")[0]
	var squares, scores []float64
	for _, c := range studytest.Cells(t, hessian.Recovery, keys+"samples = 1\nexact = false\nseed = { from = 1, to = 30, count = 30 }") {
		squares = append(squares, math.Pow(c.Row("recovery_error").Estimate/exact.Row("recovery_noise").Exact, 2)*float64(c.Samples))
		for _, name := range []string{"eigenvalue_1", "eigenvalue_2", "eigenvalue_4"} {
			scores = append(scores, (c.Row(name).Estimate-exact.Row(name).Exact)/c.Row(name).Stderr)
		}
	}
	if ratio, spread := stat.Mean(squares, nil), stat.StdDev(scores, nil); !(math.Abs(ratio-1) < 0.35 && math.Abs(spread-1) < 0.3) {
		t.Errorf("the squared error is %.2f of the prediction, and the eigenvalues' scores spread by %.2f", ratio, spread)
	}
}
