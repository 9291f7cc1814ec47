package followup

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"esrepro/experiments/claim"
	"esrepro/experiments/hessian"
	"esrepro/pipeline/studytest"
)

func TestRecoveryOfH2(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, hessian.Recovery, "hessian = 'H-2'\nlambda = 20\nsamples = 1e6")
	found, inverse := cells[0].Row("recovery_error").Estimate, cells[0].Row("inverse_error").Estimate
	if !(found < 0.01 && inverse > 0.1) || math.Abs(inverse-cells[0].Row("inverse_bias").Exact) > 0.005 {
		t.Errorf("the errors are %v, and %v for C⁻¹", found, inverse)
	}
	if f := recoverable.Check(cells); f.Verdict != claim.Supported {
		t.Errorf("%s: %s", f.Verdict, f.Evidence)
	}
	cells[0].Simulated.Quantities[0].Value = inverse // a recovery that only inverts C
	if f := recoverable.Check(cells); f.Verdict != claim.Refuted {
		t.Errorf("%s: %s", f.Verdict, f.Evidence)
	}
}

// The flat directions of the discus are lost in the noise, and there the method is not linear.
func TestRecoveryFromTooFewWinners(t *testing.T) {
	t.Parallel()
	for _, h := range []string{"'H-1'", "{ family = 'discus', n = 6, condition = 1e6 }"} {
		f := recoverable.Check(studytest.Cells(t, hessian.Recovery, "lambda = 3\nsamples = 1\nhessian = "+h))
		if f.Verdict != claim.Inconclusive || !strings.Contains(f.Evidence, "takes about") {
			t.Errorf("%s: %s", f.Verdict, f.Evidence)
		}
	}
}

func TestRecoveryPredictsItsNoise(t *testing.T) {
	t.Parallel()
	const keys = "hessian = { eigenvalues = [1, 2, 2, 4] }\nlambda = 10\n"
	exact := studytest.Cells(t, hessian.Recovery, keys+"samples = 0")[0]
	var squares, scores []float64
	for _, c := range studytest.Cells(t, hessian.Recovery, keys+"samples = 1\nexact = false\nseed = { from = 1, to = 30, count = 30 }") {
		squares = append(squares, math.Pow(c.Row("recovery_error").Estimate/expectedError(exact, float64(c.Samples)), 2))
		for _, name := range []string{"eigenvalue_1", "eigenvalue_2", "eigenvalue_4"} {
			scores = append(scores, (c.Row(name).Estimate-exact.Row(name).Exact)/c.Row(name).Stderr)
		}
	}
	if ratio, spread := stat.Mean(squares, nil), stat.StdDev(scores, nil); !(math.Abs(ratio-1) < 0.35 && math.Abs(spread-1) < 0.3) {
		t.Errorf("the squared error is %.2f of the prediction, and the eigenvalues' scores spread by %.2f", ratio, spread)
	}
}
