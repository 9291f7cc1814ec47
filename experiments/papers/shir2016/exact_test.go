package shir2016

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// computed returns the cells of a study that some keys give, separated by semicolons.
func computed(t *testing.T, s *study.Study, keys string) []study.Cell {
	t.Helper()
	return studytest.Cells(t, s, strings.ReplaceAll(keys, ";", "\n"))
}

// planted returns the cells with a fault in one quantity of the route that pick chooses.
func planted(cells []study.Cell, pick func(*study.Cell) *model.Result, name string, fault func(study.Cell, float64) float64) []study.Cell {
	cells = slices.Clone(cells)
	for i, c := range cells {
		route := pick(&cells[i])
		route.Quantities = slices.Clone(route.Quantities)
		for j, q := range route.Quantities {
			if q.Name == name {
				route.Quantities[j].Value = fault(c, q.Value)
			}
		}
	}
	return cells
}

func inSimulation(c *study.Cell) *model.Result { return &c.Simulated }
func inExact(c *study.Cell) *model.Result      { return &c.Exact }

func plus(shift float64) func(study.Cell, float64) float64 {
	return func(_ study.Cell, x float64) float64 { return x + shift }
}

func copyOf(name string) func(study.Cell, float64) float64 {
	return func(c study.Cell, _ float64) float64 { return c.Row(name).Exact }
}

func TestChi2(t *testing.T) {
	t.Parallel()
	cells := computed(t, hessian.CDF, "hessian = { eigenvalues = [[1], [3, 3, 3]] };psi = [1e-9, 2, 500]")
	wantVerdict(t, chi2, cells, claim.Supported)
	wantVerdict(t, chi2, planted(cells, inSimulation, "cdf", plus(0.01)), claim.Refuted)
	wantVerdict(t, chi2, planted(cells, inExact, "gamma_pdf", plus(1e-8)), claim.Refuted)
	wantVerdict(t, chi2, computed(t, hessian.CDF, "hessian = { family = 'sphere', n = [2, 2000] };psi = [1e-3, 1500, 2000, 2100, 3000];samples = 0"), claim.Supported)
	wantVerdict(t, chi2, computed(t, hessian.CDF, "hessian = { eigenvalues = [1] };psi = 1;samples = 1"), claim.Inconclusive)
	wantVerdict(t, chi2, computed(t, hessian.CDF, "hessian = 'H-1';psi = 1;samples = 0"), claim.Inconclusive)
}

func TestEq6(t *testing.T) {
	t.Parallel()
	cells := computed(t, hessian.CDF, "hessian = 'H-1';psi = [3, 10]")
	for i, want := range []float64{0.530103, 0.123578} {
		if got := cells[i].Row("eq6_printed").Exact; math.Abs(got-want) > 5e-7 {
			t.Errorf("the printed integral is %v, want %v", got, want)
		}
	}
	wantVerdict(t, eq6, cells, claim.Refuted)
	wantVerdict(t, eq6, planted(cells, inExact, "eq6_printed", copyOf("eq6_corrected")), claim.Supported)
	wantVerdict(t, eq6, computed(t, hessian.CDF, "hessian = 'H-4';psi = 1;samples = 0"), claim.Inconclusive)
	wantVerdict(t, eq6Corrected, cells, claim.Supported)
	wantVerdict(t, eq6Corrected, planted(cells, inExact, "eq6_corrected", plus(1e-8)), claim.Refuted)
	wantVerdict(t, eq6Corrected, planted(cells, inSimulation, "cdf", plus(0.01)), claim.Refuted)
	wantVerdict(t, eq6Corrected, computed(t, hessian.CDF, "hessian = 'H-1';psi = 3;samples = 1"), claim.Inconclusive)
}

func TestGammaFit(t *testing.T) {
	t.Parallel()
	cells := computed(t, hessian.CDF, "hessian = ['H-1', 'H-2'];psi = [1, 30]")
	wantVerdict(t, gammaFit, cells, claim.Supported)
	wantVerdict(t, gammaFit, planted(cells, inSimulation, "cdf", plus(0.05)), claim.Refuted)
	wantVerdict(t, gammaFit, planted(cells, inExact, "gamma_distance", plus(0.03)), claim.Refuted)
	discus := computed(t, hessian.CDF, "hessian = { family = 'discus', n = 10, condition = 100 };psi = 1;samples = 0")
	wantVerdict(t, gammaFit, discus, claim.Inconclusive)
	if got := discus[0].Row("gamma_distance").Exact; math.Abs(got-0.12) > 0.005 {
		t.Errorf("the fit misses the discus by %v, want 0.12", got)
	}
}

func TestNotInverse(t *testing.T) {
	t.Parallel()
	cells := computed(t, hessian.Winners, "hessian = { eigenvalues = [1, 4] };lambda = 3;samples = 2e4")
	wantVerdict(t, notInverse, cells, claim.Supported)
	inverse := func(c study.Cell, _ float64) float64 { return c.Row("variance_1").Estimate / 4 }
	wantVerdict(t, notInverse, planted(cells, inSimulation, "variance_2", inverse), claim.Refuted)
	wantVerdict(t, notInverse, computed(t, hessian.Winners, "hessian = 'H-1';lambda = [1, 1e6, 1e90];samples = 0"), claim.Supported)
	wantVerdict(t, notInverse, computed(t, hessian.Winners, "hessian = 'H-1';lambda = 20;samples = 1"), claim.Inconclusive)
	wantVerdict(t, notInverse, computed(t, hessian.Winners, "hessian = 'H-4';lambda = 5;samples = 0"), claim.Inconclusive)
}

func TestIsotropic(t *testing.T) {
	t.Parallel()
	cells := computed(t, hessian.Winners, "hessian = { eigenvalues = [3, 3, 3, 3, 3] };lambda = 1e6;samples = 3e4")
	if f := wantVerdict(t, isotropic, cells, claim.Supported); !strings.Contains(f.Evidence, "direct sampler") {
		t.Errorf("the evidence hides the sampler: %s", f.Evidence)
	}
	wantVerdict(t, isotropic, planted(cells, inSimulation, "variance_1", func(_ study.Cell, x float64) float64 { return 1.04 * x }), claim.Refuted)
	wantVerdict(t, isotropic, computed(t, hessian.Approximation, "hessian = { family = 'sphere', n = [2, 45, 2000] };lambda = [2, 100]"), claim.Supported)
	wantVerdict(t, isotropic, computed(t, hessian.Winners, "hessian = 'H-4';lambda = 100;samples = 1"), claim.Inconclusive)
}

func TestEq30Moderate(t *testing.T) {
	t.Parallel()
	cells := computed(t, hessian.Winners, "hessian = 'H-1';lambda = 10;samples = 3e4")
	if f := wantVerdict(t, eq30Moderate, cells, claim.Supported); len(f.Tables) != 2 || len(f.Tables[1].Rows) != 9 {
		t.Errorf("want H-1's three matrices, got %v", f.Tables)
	}
	wantVerdict(t, eq30Moderate, planted(cells, inSimulation, "variance_3", plus(0.02)), claim.Refuted)
	wantVerdict(t, eq30Moderate, computed(t, hessian.Winners, "hessian = 'H-1';lambda = 1e4;samples = 0"), claim.Inconclusive)
}

func TestEq30WithRepeatedEigenvalues(t *testing.T) {
	t.Parallel()
	f := wantVerdict(t, eq30Moderate, computed(t, hessian.Approximation, "hessian = { eigenvalues = [2, 1, 2] };lambda = 10"), claim.Supported)
	if rows := f.Tables[1].Rows; rows[0][2] != rows[2][4] || rows[0][2] == rows[1][3] {
		t.Errorf("the approximate matrix is %v", rows[:3])
	}
	for _, s := range f.Figure.Panels[0].Series {
		if s.Mark != exhibit.Points && !(s.Y[0] > s.Y[1] && s.Y[1] == s.Y[2]) {
			t.Errorf("%s is drawn as %v", s.Label, s.Y)
		}
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	const sweep = "hessian = 'H-1';lambda = [1e3, 1e6, 1e9]"
	cells, winners := computed(t, hessian.Approximation, sweep), computed(t, hessian.Winners, sweep+";samples = 0")
	for _, c := range []struct {
		claim    *claim.Claim
		cells    []study.Cell
		quantity string
	}{
		{weibull, cells, "weibull_distance"}, {weibull, cells, "tail_index"},
		{eq30Corrected, cells, "corrected_error"}, {inverseLimit, winners, "inverse_deviation"},
	} {
		wantVerdict(t, c.claim, c.cells, claim.Supported)
		wantVerdict(t, c.claim, winners, claim.Supported)
		wantVerdict(t, c.claim, planted(c.cells, inExact, c.quantity, plus(0.01)), claim.Refuted)
		wantVerdict(t, c.claim, c.cells[:1], claim.Inconclusive)
	}
	wantVerdict(t, eq30Limit, winners, claim.Refuted)
	wantVerdict(t, eq30Limit, planted(cells, inExact, "mixed_error", copyOf("corrected_error")), claim.Inconclusive)
	wantVerdict(t, eq30Limit, computed(t, hessian.Approximation, "hessian = 'H-4';lambda = [1e3, 1e6]"), claim.Supported)
}

// Before λ is large enough, an error may rise, level off or pass through zero. That decides nothing.
func TestLimitsAreNotJudgedEarly(t *testing.T) {
	t.Parallel()
	const lambdas = "lambda = [2, 2e3, 2e6, 2e9, 1e30, 1e90]"
	for _, eigenvalues := range []string{"[1, 1.01]", "[1, 1e12]", "[1, 1e3, 1e6, 1e9]", "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 1e3]"} {
		keys := fmt.Sprintf("hessian = { eigenvalues = %s };%s", eigenvalues, lambdas)
		never := func(c *claim.Claim, cells []study.Cell, verdict claim.Verdict) {
			for i := range cells[1:] {
				if f := c.Check(cells[i : i+2]); f.Verdict == verdict {
					t.Errorf("%s is %s: %s", c.ID, verdict, f.Evidence)
				}
			}
		}
		cells := computed(t, hessian.Approximation, keys)
		never(weibull, cells, claim.Refuted)
		never(eq30Corrected, cells, claim.Refuted)
		never(eq30Limit, cells, claim.Supported)
		parent := strings.Repeat("5, ", strings.Count(eigenvalues, ",")+1)
		never(inverseLimit, computed(t, hessian.Winners, keys+";samples = 0;mu = 2;parent = ["+parent+"]"), claim.Refuted)
	}
}
