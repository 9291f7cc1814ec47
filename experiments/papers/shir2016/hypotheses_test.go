package shir2016

import (
	"strings"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/hessian"
	"esrepro/experiments/study"
)

func TestUnmetHypothesesAreNamed(t *testing.T) {
	t.Parallel()
	const h1 = "hessian = 'H-1';lambda = 20;samples = 1"
	for _, c := range []struct {
		claim      *claim.Claim
		study      *study.Study
		keys, want string
	}{
		{chi2, hessian.CDF, "hessian = 'H-1';psi = 1;samples = 0", "H-1 at ψ = 1 would need an isotropic H."},
		{eq6, hessian.CDF, "hessian = 'H-1';psi = 1;samples = 1;exact = false", "need exact values."},
		{gammaFit, hessian.CDF, "hessian = { eigenvalues = [1, 9] };psi = 1;samples = 0", "45% of their mean."},
		{winnerLaw, hessian.Winners, h1 + ";sampler = 'direct';mu = [2, 1]", `H-1 at λ = 20 would need sampler = "screened" or "literal".`},
		{commute, hessian.Winners, h1, `need sampler = "literal".`},
		{commute, hessian.Winners, h1 + ";sampler = 'literal';parent = [1, 1, 1]", "need the parent at the optimum."},
		{eigenvectors, hessian.Winners, h1 + ";sampler = 'literal';mu = 20", "μ < λ"},
		{notInverse, hessian.Winners, "hessian = 'H-1';lambda = 1e90;samples = 0", "a smaller λ"},
		{isotropic, hessian.Approximation, "hessian = 'H-4';lambda = 10", "need λ ≥ 100."},
		{eq30Moderate, hessian.Winners, h1 + ";mu = 2", "need 5 ≤ λ ≤ 10 and μ = 1."},
		{weibull, hessian.Winners, h1, "a sweep"},
	} {
		if f := wantVerdict(t, c.claim, computed(t, c.study, c.keys), claim.Inconclusive); !strings.Contains(f.Evidence, c.want) {
			t.Errorf("%s says %q, want %q", c.claim.ID, f.Evidence, c.want)
		}
	}
}

func TestNamesTellHessiansApart(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	for _, c := range computed(t, hessian.CDF, "hessian = { family = 'random', n = 3, condition = [1.001, 1.002, 9], instance = [1, 2] };psi = 1;samples = 0") {
		if seen[Name(c)] {
			t.Errorf("two Hessians are named %s", Name(c))
		}
		seen[Name(c)] = true
	}
}

// A mean of squares that falls short has too small an error of its own.
func TestShortVarianceIsNoWitness(t *testing.T) {
	t.Parallel()
	c := drawn(t, "hessian = 'H-1';lambda = 5;samples = 1")[0]
	for estimate, want := range map[float64]claim.Verdict{0.6: claim.Inconclusive, 0.3: claim.Refuted} {
		row := study.Row{Estimate: estimate, Stderr: 0.125 * estimate, Exact: 1}
		if f := Judge([]Comparison{AgainstExact(c, row)}); f.Verdict != want {
			t.Errorf("%s, want %s: %s", f.Verdict, want, f.Evidence)
		}
	}
}
