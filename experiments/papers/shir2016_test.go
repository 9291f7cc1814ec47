package papers_test

import (
	"fmt"
	"strings"
	"testing"

	"esrepro/experiments"
	"esrepro/experiments/claim"
	"esrepro/experiments/hessian"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// copied returns the fault that gives an exact quantity the value of another.
func copied(to, from string) studytest.Fault {
	return func(c *study.Cell) { exact.Plant(to, func(float64) float64 { return c.Row(from).Exact })(c) }
}

// disguised returns the fault of a sampler that simulates other keys.
func disguised(t *testing.T, keys string) studytest.Fault {
	other := studytest.Cells(t, hessian.Winners, strings.ReplaceAll(keys+";exact = false", ";", "\n"))[0]
	return func(c *study.Cell) { c.Simulated, c.Samples = other.Simulated, other.Samples }
}

// tryFar is try with the fault in the further cells that a claim asks for, such as those at λ = 1e90.
func tryFar(t *testing.T, studyName, keys string, trials ...trial) {
	t.Helper()
	for _, c := range trials {
		text := studytest.Listing(c.ids, studyName, strings.Split(keys, ";")...)
		if got := studytest.Judge(t, experiments.Studies, experiments.Parts, text, nil, c.fault); got.Verdict != c.want {
			t.Errorf("%s is %s, want %s: %s", c.ids, got.Verdict, c.want, got.Evidence)
		}
	}
}

func TestTheLawOfACandidate(t *testing.T) {
	t.Parallel()
	try(t, "hessian.cdf", "hessian = { eigenvalues = [[1], [3, 3, 3]] }; psi = [1e-9, 2, 500]",
		trial{"hessian.chi2", nil, yes, ""},
		trial{"hessian.chi2", simulated.Plus("cdf", 0.01), open, disagree},
		trial{"hessian.chi2", exact.Times("gamma_cdf", 0.97), no, ""},
		trial{"hessian.chi2", exact.Plus("gamma_pdf", 1e-8), no, ""})
	try(t, "hessian.cdf", "hessian = { family = 'sphere', n = [2, 2000] }; psi = [1e-3, 1500, 2000, 2100, 3000]; samples = 0",
		trial{"hessian.chi2", nil, yes, ""})
	try(t, "hessian.cdf", "hessian = 'H-1'; psi = [3, 10]",
		trial{"hessian.chi2", nil, open, outside},
		trial{"hessian.eq6", nil, no, "gives 0.12358, where the CDF is 0.97255"},
		trial{"hessian.eq6", copied("eq6_printed", "eq6_corrected"), yes, ""},
		trial{"hessian.eq6.corrected hessian.gamma-fit", nil, yes, ""},
		trial{"hessian.eq6.corrected", exact.Plus("eq6_corrected", 0.02), no, ""},
		trial{"hessian.eq6.corrected", exact.Plus("eq6_corrected", 1e-8), open, "both routes"},
		trial{"hessian.eq6 hessian.eq6.corrected hessian.gamma-fit", exact.Times("cdf", 1.01), open, disagree},
		trial{"hessian.gamma-fit", exact.Plus("gamma_cdf", 0.06), no, ""},
		trial{"hessian.gamma-fit", exact.Plus("gamma_distance", 0.03), no, "our own criterion"})
	try(t, "hessian.cdf", "hessian = 'H-4'; psi = 1; samples = 0", trial{"hessian.eq6", nil, open, outside})
	try(t, "hessian.cdf", "hessian = { family = 'discus', n = 10, condition = 100 }; psi = 1; samples = 0",
		trial{"hessian.gamma-fit", nil, open, outside})
}

func TestEq16(t *testing.T) {
	t.Parallel()
	try(t, "hessian.cdf", "hessian = { family = 'sphere', n = 4 }; psi = 1", trial{"hessian.eq16", nil, no, "gives -0.21306, where the CDF is 0.090204"})
	try(t, "hessian.cdf", "hessian = { eigenvalues = [[2, 2], [3, 3, 3, 3, 3, 3]] }; lambda = [1, 7]; psi = 9",
		trial{"hessian.eq16", nil, no, ""},
		trial{"hessian.eq16", copied("eq16_printed", "eq16_corrected"), yes, ""},
		trial{"hessian.eq16.corrected", nil, yes, ""},
		trial{"hessian.eq16.corrected", exact.Times("eq16_corrected", 0.95), no, ""})
}

func TestTheLawOfTheWinner(t *testing.T) {
	t.Parallel()
	const h1, both = "hessian = 'H-1';", "hessian.winner-law hessian.eq11"
	try(t, "hessian.winners", h1+"lambda = [1, 30]; sampler = ['literal', 'screened']; samples = 3e4", trial{both, nil, yes, ""})
	try(t, "hessian.winners", h1+"lambda = 30; parent = [1, 9, 2]; samples = 3e4", trial{"hessian.winner-law", nil, yes, ""})
	try(t, "hessian.winners", h1+"lambda = 30; samples = 1", trial{both, nil, open, few})
	try(t, "hessian.winners", h1+"lambda = 30; sampler = 'direct'", trial{both, nil, open, outside})
	try(t, "hessian.winners", h1+"lambda = 30", trial{both, disguised(t, h1+"lambda = 28"), open, disagree})
}

func TestTheorem1(t *testing.T) {
	t.Parallel()
	const (
		both    = "hessian.commute hessian.eigenvectors"
		literal = "sampler = 'literal'; lambda = 5;"
		cigar   = literal + "hessian = { family = 'cigar', n = 4, condition = 4, rotation = 'hadamard' }; full_covariance = false;"
	)
	try(t, "hessian.winners", cigar+"mu = [1, 2]; parent = [[0, 0, 0, 0], [4, -2, -2, 2]]; samples = 3e4", trial{both, nil, yes, ""})
	try(t, "hessian.winners", cigar+"samples = 1", trial{both, nil, open, ""})
	try(t, "hessian.winners", "hessian = 'H-1'; lambda = 5; samples = 1", trial{both, nil, open, outside})
	try(t, "hessian.winners", cigar,
		trial{both, disguised(t, cigar+"mu = 5"), open, disagree}, // no selection at all, which commutes
		trial{both, simulated.Plus("commutator_score", 10), open, disagree},
		trial{"hessian.eigenvectors", simulated.Plus("turn", 0.1), no, ""})
}

func TestTheApproximation(t *testing.T) {
	t.Parallel()
	const table1 = "hessian = 'H-1'; lambda = 20; samples = 3e4"
	try(t, "hessian.winners", table1,
		trial{"hessian.eq30.constant", nil, no, "C₁₁ = 0.049502"},
		trial{"hessian.eq30.moderate hessian.not-inverse", nil, yes, ""},
		trial{"hessian.eq30.moderate", two.Times("variance_k", 0.85), no, ""},
		trial{"hessian.eq30.moderate hessian.eq30.constant", simulated.Times("variance_k", 0.9), open, disagree},
		trial{"hessian.not-inverse", two.Times("learned_condition", 1.4), no, ""})
	tryFar(t, "hessian.winners", table1, trial{"hessian.eq30.constant", exact.Plant("a_star_true", func(float64) float64 { return 1 }), yes, ""})
	try(t, "hessian.approximation", "hessian = ['H-1', 'H-2', 'H-3', 'H-4']; lambda = [20, 1e12]", trial{"hessian.eq30.moderate", nil, yes, ""})
	try(t, "hessian.winners", "hessian = 'H-1'; lambda = [1, 1e6, 1e90]; samples = 0", trial{"hessian.not-inverse", nil, yes, ""})

	try(t, "hessian.winners", "hessian = { eigenvalues = [3, 3, 3, 3, 3] }; lambda = 1e6; samples = 3e4",
		trial{"hessian.isotropic", nil, yes, ""},
		trial{"hessian.isotropic", two.Times("variance_k", 1.06), no, ""},
		trial{"hessian.not-inverse", nil, open, outside})
	try(t, "hessian.approximation", "hessian = { family = 'sphere', n = [2, 45, 2000] }; lambda = [2, 100]", trial{"hessian.isotropic", nil, yes, ""})
}

func TestTheLimits(t *testing.T) {
	t.Parallel()
	const (
		h1     = "hessian = 'H-1'; lambda = 20; samples = 0"
		sphere = "hessian = { family = 'sphere', n = 3 }; lambda = 20"
	)
	tryFar(t, "hessian.winners", h1,
		trial{"hessian.tail-index", exact.Times("tail_index", 1.01), no, ""},
		trial{"hessian.eq25", copied("gamma_tail_index", "tail_index"), yes, ""},
		trial{"hessian.lemma3", exact.Plus("lemma3_distance", 0.01), no, ""},
		trial{"hessian.weibull", exact.Plus("weibull_distance", 0.01), no, ""},
		trial{"hessian.eq30.limit", copied("mixed_error", "corrected_error"), yes, ""},
		trial{"hessian.eq30.corrected", exact.Plus("corrected_error", 0.01), no, ""},
		trial{"hessian.inverse-limit", exact.Plus("inverse_deviation", 0.01), no, ""})
	try(t, "hessian.winners", h1, trial{"hessian.eq25", nil, no, "is 0.74"}, trial{"hessian.eq30.limit", nil, no, ""})
	try(t, "hessian.approximation", sphere,
		trial{"hessian.eq22", nil, no, "is 2.418, where Eq. 22 gives 4.4146"},
		trial{"hessian.eq22.corrected hessian.eq25 hessian.eq30.limit", nil, yes, ""})
	tryFar(t, "hessian.approximation", sphere,
		trial{"hessian.eq22", exact.Times("a_star_true", 1.826), yes, ""},
		trial{"hessian.eq22.corrected", exact.Times("a_star_true", 1.01), no, ""})
}

// A true limit must hold on any Hessian for which λ = 1e90 is large, and be left open on the others.
func TestTheLimitsHoldOnAnyHessian(t *testing.T) {
	t.Parallel()
	for h, want := range map[string]claim.Verdict{
		"{ eigenvalues = [[7], [1, 1.01], [1e-9, 1e12], [1, 1e3, 1e6, 1e9]] }":     yes,
		"{ family = ['discus', 'cigar'], n = [30, 55], condition = [1.2, 4] }":     yes,
		"{ family = 'sphere', n = 100 }":                                           yes,
		"{ family = 'cigar', n = [100, 500], condition = 1e3, rotation = 'none' }": open,
	} {
		keys := fmt.Sprintf("hessian = %s; lambda = 10; samples = 0", h)
		try(t, "hessian.winners", keys, trial{"hessian.tail-index hessian.lemma3 hessian.weibull hessian.eq30.corrected hessian.inverse-limit", nil, want, ""})
	}
	try(t, "hessian.winners", "hessian = { eigenvalues = [1, 1e3, 1e6] }; lambda = 10; mu = [1, 4]; parent = [5, -5, 0.1]; samples = 0",
		trial{"hessian.inverse-limit", nil, yes, ""})
}
