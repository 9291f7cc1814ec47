package winners_test

import (
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/sim/winners"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// eachSampler runs a test on every sampler that serves some keys, separated by semicolons.
func eachSampler(t *testing.T, keys string, test func(t *testing.T, keys string)) {
	for _, sampler := range []string{winners.Literal, winners.Screened, winners.Direct} {
		if sampler == winners.Direct && strings.Contains(keys, "parent") {
			continue
		}
		t.Run(sampler+" "+keys, func(t *testing.T) {
			t.Parallel()
			test(t, fmt.Sprintf("sampler = %q\n%s\n", sampler, strings.ReplaceAll(keys, ";", "\n")))
		})
	}
}

// checkAgreement holds each estimate of a cell to its exact value.
func checkAgreement(t rapid.TB, cell study.Cell, limit float64) {
	t.Helper()
	for _, q := range cell.Simulated.Quantities {
		if q.Name == "commutator_chi2" || q.Name == "turn" || q.Name == "commutator_score" && cell.Params.Has("parent") {
			continue
		}
		row := cell.Row(q.Name)
		gap := math.Abs(row.Estimate-row.Exact) - row.ExactError - 1e-14*math.Abs(row.Exact)
		if !(row.Stderr > 0 && gap <= limit*row.Stderr) {
			t.Errorf("%v: %+v", cell.Params, row)
		}
	}
	omega := cell.Simulated.Curve("omega")
	if mass := floats.Sum(omega.Y) * (omega.X[1] - omega.X[0]); !(mass > 0.98 && mass < 1+1e-6) {
		t.Errorf("%v: the histogram has mass %v", cell.Params, mass)
	}
}

func TestSamplersFollowTheExactLaw(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{
		`hessian = "H-1"; lambda = [1, 2, 4, 20]`,
		`hessian = "H-1"; lambda = 7; mu = [3, 7]`,
		`hessian = "H-1"; lambda = 60; mu = [10, 23]`,
		`hessian = "H-3"; lambda = 5; full_covariance = false`,
		`hessian = { eigenvalues = [3] }; lambda = 50`,
		`hessian = { eigenvalues = [1e12, 1e-12, 1, 1] }; lambda = 10`,
		`hessian = { family = "cigar", n = 4, condition = 100, rotation = "hadamard" }; lambda = 10; mu = 2`,
		`hessian = { family = "random", n = 5, condition = 1e6 }; lambda = 10`,
		`hessian = "H-1"; lambda = 10; mu = [1, 3]; parent = [[1, -0.5, 2], [1e6, -1e6, 3]]`,
		`hessian = { eigenvalues = [2, 1, 2, 1, 5] }; lambda = 10; mu = [1, 4]; parent = [3, 9, -1, 8, 0]`,
		`hessian = { eigenvalues = [1e6, 1e-6] }; lambda = 30; parent = [0.1, 1e5]`,
	} {
		eachSampler(t, keys, func(t *testing.T, keys string) {
			for _, cell := range studytest.Cells(t, hessian.Winners, keys+"samples = 3e4") {
				checkAgreement(t, cell, 4.5)
			}
		})
	}
}

// Over many seeds, the estimates must scatter as widely as their errors say, and without bias.
func TestStandardErrorsHaveTheRightSize(t *testing.T) {
	t.Parallel()
	const seeds = 200
	for _, keys := range []string{
		`hessian = "H-1"; lambda = 4`,
		`hessian = "H-1"; lambda = 6; mu = 3`,
		`hessian = { eigenvalues = [1, 1, 4] }; lambda = 4; parent = [3, 4, 0.5]`,
		`hessian = { matrix = [[2, 1], [1, 3]] }; lambda = 6; mu = 3; parent = [30, -5]`,
	} {
		eachSampler(t, keys, func(t *testing.T, keys string) {
			exact := studytest.Cells(t, hessian.Winners, keys+"samples = 0")[0].Exact
			scores := map[string][]float64{}
			sweep := fmt.Sprintf("samples = 1\nexact = false\nseed = { from = 1, to = %d, count = %[1]d }", seeds)
			for _, cell := range studytest.Cells(t, hessian.Winners, keys+sweep) {
				for _, q := range cell.Simulated.Quantities {
					if want := exact.Quantity(q.Name).Value; model.Exists(want) {
						scores[q.Name] = append(scores[q.Name], (q.Value-want)/q.Error)
					}
				}
			}
			if len(scores) < 8 {
				t.Fatalf("only %d quantities", len(scores))
			}
			for name, z := range scores {
				mean, spread := stat.MeanStdDev(z, nil)
				if !(math.Abs(mean) < 4.5/math.Sqrt(seeds) && math.Abs(spread-1) < 4.5/math.Sqrt(2*seeds)) {
					t.Errorf("%s: scores have mean %.2f and spread %.2f", name, mean, spread)
				}
			}
		})
	}
}

// With λ = 1 the winners are standard normal, so Var(xy) = 1 and Var(x²) = 2.
func TestThinnedFourthMomentsGiveTheKnownErrors(t *testing.T) {
	t.Parallel()
	cell := studytest.Cells(t, hessian.Winners, "hessian = 'H-3'\nlambda = 1\nsamples = 1.2e5\nexact = false")[0]
	for i := 1; i <= 30; i++ {
		for j := i; j <= 30; j++ {
			want := 1 / math.Sqrt(float64(cell.Samples))
			if i == j {
				want *= math.Sqrt2
			}
			if got := cell.Row(fmt.Sprintf("covariance_%d_%d", i, j)).Stderr; !(math.Abs(got/want-1) < 0.1) {
				t.Errorf("entry (%d, %d) has the standard error %g, want %g", i, j, got, want)
			}
		}
	}
}

func TestScreenedAndDirectAtAnyLambda(t *testing.T) {
	t.Parallel()
	for _, cell := range studytest.Cells(t, hessian.Winners, `
		hessian = ["H-1", "H-2", "H-4", { eigenvalues = [1e-30] }, { eigenvalues = [1e-30, 1e30] }]
		lambda = [1e6, 1e90]
		mu = [1, 3]
		sampler = ["screened", "direct"]
		samples = 4000`) {
		checkAgreement(t, cell, 4.5)
	}
}

func TestAnyValidCellAgrees(t *testing.T) {
	t.Parallel()
	power := func(r *rapid.T, lo, hi float64) float64 {
		return math.Pow(10, rapid.Float64Range(lo, hi).Draw(r, "power"))
	}
	rapid.Check(t, func(r *rapid.T) {
		n, lambda := rapid.IntRange(1, 5).Draw(r, "n"), math.Round(power(r, 0, 1.5))
		list := func(lo, hi float64) (text string) {
			for range n {
				text += fmt.Sprint(power(r, lo, hi), ",")
			}
			return text
		}
		keys := fmt.Sprintf("samples = 1\nhessian = { eigenvalues = [%s] }\n", list(-29.9, 29.9))
		if rapid.Bool().Draw(r, "dense") {
			keys = fmt.Sprintf("samples = 1\nhessian = { family = 'random', n = %d, condition = %v }\n", n, power(r, 0, 12))
		}
		keys += fmt.Sprintf("mu = %d\n", rapid.IntRange(1, min(int(lambda), 4)).Draw(r, "mu"))
		sampler := rapid.SampledFrom([]string{winners.Literal, winners.Screened, winners.Direct}).Draw(r, "sampler")
		if sampler == winners.Direct || sampler == winners.Screened && rapid.Bool().Draw(r, "large") {
			lambda *= math.Round(power(r, 0, 88))
		} else if rapid.Bool().Draw(r, "parent") {
			keys += fmt.Sprintf("parent = [%s]\n", list(-6, 6))
		}
		keys += fmt.Sprintf("sampler = %q\nlambda = %v", sampler, lambda)
		checkAgreement(r, studytest.Cells(t, hessian.Winners, keys)[0], 7)
	})
}
