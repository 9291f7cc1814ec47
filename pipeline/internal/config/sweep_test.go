package config

import (
	"strings"
	"testing"
)

func TestSweeps(t *testing.T) {
	const copula = plainChain + "[experiment.steps]\nlaw = 'copula'\nfamily = 'clayton'\nparameter = 2\n"
	const hessian = winnersHead + "lambda = 5\nhessian = "
	for _, c := range []struct{ text, columns, labels string }{
		{plainChain, "", "a"},
		{chainHead + "lambda = [5]\ntheta = 1", "lambda", "λ = 5"},
		{chainHead + "lambda = [5, 1e6]\ntheta = ['pi/4', 1]", "lambda theta", "λ = 5, θ = π/4 | λ = 5, θ = 1 | λ = 1e6, θ = π/4 | λ = 1e6, θ = 1"},
		{chainHead + "theta = [0.5, 1]\nlambda = [5, 6]", "theta lambda", "θ = 0.5, λ = 5 | θ = 0.5, λ = 6 | θ = 1, λ = 5 | θ = 1, λ = 6"},
		{chainHead + "theta = 1\nlambda = [5, 5.0, '10/2', 6]", "lambda", "λ = 5 | λ = 6"},
		{chainHead + "theta = 1\nlambda = { from = 1, to = 4, count = 9, scale = 'log' }", "lambda", "λ = 1 | λ = 2 | λ = 3 | λ = 4"},
		{chainHead + "theta = 1\nlambda = [7, { from = 3, to = 1, count = 2 }]", "lambda", "λ = 7 | λ = 3 | λ = 1"},
		{chainHead + "lambda = 5\ntheta = ['pi/2 - 1e-4', 'pi/2 - 1e-5', 0.9999]", "theta", "θ = 1.5707 | θ = 1.5708 | θ = 0.9999"},
		{plainChain + "seed = [1, 2]", "seed", "seed = 1 | seed = 2"},
		{"seed = [1, 2]\n" + plainChain + "sigma = [3, 4]", "seed sigma", "seed = 1, σ = 3 | seed = 1, σ = 4 | seed = 2, σ = 3 | seed = 2, σ = 4"},
		{"seed = [1, 2]\n" + plainChain + "seed = 3", "", "a"},
		{plainChain + "steps = { law = 'student', nu = [3, 5] }", "steps.nu", "ν = 3 | ν = 5"},
		{plainChain + "steps.law = ['normal', 'cauchy']", "steps.law", "normal | cauchy"},
		{plainChain + "steps = ['normal', { law = 'student', nu = 4 }]", "steps", "normal | student, ν = 4"},
		{plainChain + "steps = ['normal', { law = 'student', nu = 4 }, { law = 'student', nu = [3] }]", "steps steps.nu", "normal | student, ν = 4 | student, ν = 3"},
		{plainChain + "steps = { law = 'normal', covariance = [[[4, 0], [0, 1]], [[1, '1/2'], [0.5, 1]]] }", "steps.covariance", "C = [4, 0; 0, 1] | C = [1, 0.5; 0.5, 1]"},
		{plainChain + "steps = [{ law = 'copula', parameter = 2, family = 'clayton', marginals = ['normal', 'laplace'] }]", "steps", "clayton, p = 2, normal × laplace"},
		{copula + "marginals = ['normal', { law = 'student', nu = [3, 5] }]", "steps.marginals.2.nu", "ν₂ = 3 | ν₂ = 5"},
		{copula + "marginals = [['normal', 'normal'], ['laplace', { law = 'student', nu = 3 }]]", "steps.marginals", "normal × normal | laplace × student(ν = 3)"},
		{copula + "marginals = [['normal', 'laplace'], 'normal']", "steps.marginals.1", "normal | laplace"},
		{hessian + "['H-1', { family = 'ellipse', n = 16 }, { eigenvalues = [1, 2] }]", "hessian", "H-1 | ellipse, n = 16 | eigenvalues = (1, 2)"},
		{hessian + "{ eigenvalues = [1, 2] }", "", "b"},
		{hessian + "{ eigenvalues = [[1], [1, 2, 3, 4, 5, 6]] }", "hessian.eigenvalues", "eigenvalues = (1) | eigenvalues = (1, 2, …, 6) of 6"},
		{hessian + "{ rotation = ['none', 'hadamard'], family = 'cigar', n = [2] }", "hessian.rotation hessian.n", "no rotation, n = 2 | hadamard, n = 2"},
		{hessian + "'H-1'\nfull = [true, false]", "full", "full = true | full = false"},
	} {
		e := first(t, c.text)
		if got := strings.Join(keyNames(e.Swept), " "); got != c.columns {
			t.Errorf("%s\ncolumns are %q, want %q", c.text, got, c.columns)
		}
		if got := labels(e); got != c.labels {
			t.Errorf("%s\ncells are %q, want %q", c.text, got, c.labels)
		}
	}
}
