package hessian_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat"

	"esrepro/experiments/agreement"
	"esrepro/experiments/hessian"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// Values that the paper prints, or that were computed apart from this project.
func TestThePapersNumbers(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		study     *study.Study
		keys      string
		tolerance float64
		want      map[string]float64
	}{
		{hessian.Approximation, "hessian = 'H-1'\nlambda = 20\nmatrices = true", 5e-7, map[string]float64{
			"eq30_1_1": 0.163068, "eq30_1_2": -0.036920, "eq30_1_3": -0.010742,
			"eq30_2_2": 0.118842, "eq30_2_3": 0.002430, "eq30_3_3": 0.081038,
			"mixed_mass": 0.144731 / 0.163068, "a_star_true": 0.342026,
		}},
		{hessian.Approximation, "hessian = 'H-1'\nlambda = 20\nmatrices = true", 5e-5, map[string]float64{
			"product_1_1": 0.1050, "product_1_2": 0.0038, "product_3_3": 0.1135,
		}},
		{hessian.Winners, "hessian = 'H-1'\nlambda = 20\neigenvectors = true\nsamples = 0", 5e-5, map[string]float64{
			"eigenvector_1_1": 0.1692, "eigenvector_1_2": -0.4680, "eigenvector_1_3": 0.8674,
			"eigenvector_2_2": -0.8677, "eigenvector_3_1": 0.9807, "eigenvector_3_3": -0.1010,
		}},
		{hessian.Approximation, "hessian = 'H-4'\nlambda = 5000", 5e-7, map[string]float64{"eq31": 0.568001, "variance_1": 0.561754}},
		{hessian.Approximation, "hessian = 'H-1'\nlambda = 1e30", 5e-4, map[string]float64{
			"tail_index": 2. / 3, "gamma_tail_index": 0.748, "lemma3_distance": 0,
		}},
		{hessian.CDF, "hessian = { family = 'sphere', n = 4 }\npsi = 1\nsamples = 0", 1e-14, map[string]float64{
			"eq16_printed": 1 - 2*math.Exp(-0.5), "eq16_corrected": 1 - 1.5*math.Exp(-0.5),
		}},
		{hessian.CDF, "hessian = { eigenvalues = [3, 3] }\npsi = 1.5\nlambda = 4\nsamples = 0", 1e-13, map[string]float64{
			"winner_cdf": 1 - math.Exp(-1), "eq16_printed": 1 - math.Exp(-1),
		}},
	} {
		cell := studytest.Cells(t, c.study, c.keys)[0]
		for name, want := range c.want {
			tolerance := c.tolerance
			if name == "mixed_mass" || name == "a_star_true" { // ratios of two six-digit values
				tolerance = 1e-5
			}
			if got := cell.Row(name).Exact; !(math.Abs(got-want) <= tolerance) {
				t.Errorf("%s: %s is %v, want %v", c.keys, name, got, want)
			}
		}
	}
}

// On a sphere in the plane, ω is exponential, and the gamma fit is exact.
func TestDensitiesOfAnExponentialWinner(t *testing.T) {
	t.Parallel()
	exact := studytest.Cells(t, hessian.Winners, "hessian = { eigenvalues = [0.5, 0.5] }\nlambda = 7\ndensities = true\nsamples = 0")[0].Exact
	unit := -math.Log(1 - 1./7)
	for name, density := range map[string]func(float64) float64{
		"omega_density":  func(x float64) float64 { return 7 * math.Exp(-7*x) },
		"omega_gamma":    func(x float64) float64 { return 7 * math.Exp(-7*x) },
		"scaled_density": func(x float64) float64 { return 7 * unit * math.Exp(-7*unit*x) },
		"weibull":        func(x float64) float64 { return math.Exp(-x) },
	} {
		c := exact.Curve(name)
		if mass := integrate.Trapezoidal(c.X, c.Y); mass < 0.97 {
			t.Errorf("%s covers only %v", name, mass)
		}
		for i, x := range c.X {
			if want := density(x); math.Abs(c.Y[i]/want-1) > 1e-9 {
				t.Fatalf("%s at %v is %v, want %v", name, x, c.Y[i], want)
			}
		}
	}
}

// Over seeds, each family of numbers must scatter about its exact values as its errors say.
func TestErrorsMatchTheSpreadOverSeeds(t *testing.T) {
	t.Parallel()
	const seeds = 120
	for _, c := range []struct {
		study *study.Study
		keys  string
		names []string
	}{
		{hessian.Winners, "hessian = 'H-1'\nlambda = 20\neigenvectors = true\ndensities = true\nsamples = 2e4",
			[]string{"eigenvector_i_j", "learned_condition", "omega", "scaled"}},
		{hessian.Winners, "hessian = { eigenvalues = [1, 1, 3] }\nlambda = 9\nmu = 4\nsamples = 2e3", []string{"learned_condition", "omega"}},
		{hessian.CDF, "hessian = 'H-1'\npsi = 0.7\nlambda = 5\nsamples = 2e3", []string{"cdf", "winner_cdf"}},
	} {
		exact, scores := studytest.Cells(t, c.study, c.keys)[0].Exact, map[string][]float64{}
		sweep := fmt.Sprintf("\nexact = false\nseed = { from = 1, to = %d, count = %[1]d }", seeds)
		for _, cell := range studytest.Cells(t, c.study, c.keys+sweep) {
			cell.Exact = exact
			for name, numbers := range agreement.Numbers(c.study, &cell) {
				for _, n := range numbers {
					scores[name] = append(scores[name], (n.Estimate-n.Exact)/n.Stderr)
				}
			}
		}
		for _, name := range c.names {
			z := scores[name]
			if len(z) < seeds {
				t.Fatalf("%s: only %d scores of %s", c.keys, len(z), name)
			}
			if spread := stat.StdDev(z, nil); math.Abs(spread-1) > 0.25 || floats.Norm(z, math.Inf(1)) > 5 {
				t.Errorf("%s: %s has spread %.2f, and reaches %.1f", c.keys, name, spread, floats.Norm(z, math.Inf(1)))
			}
		}
	}
}

func TestEigenspacesTurnOnlyOffTheOptimum(t *testing.T) {
	t.Parallel()
	cells := studytest.Cells(t, hessian.Winners, `hessian = { family = "random", n = 4, condition = 10 }
lambda = 5
parent = [[0, 0, 0, 0], [3, 3, 3, 3]]
sampler = "literal"
samples = 1e5
exact = false`)
	for i, turned := range []bool{false, true} {
		if r := cells[i].Row("turn"); !model.Exists(r.Stderr) || (r.Estimate > 5*r.Stderr) != turned {
			t.Errorf("%s: %+v", cells[i].Label(), r)
		}
	}
}
