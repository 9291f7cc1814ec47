package sheet

import (
	"testing"

	"esrepro/experiments/es"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

func TestSettingsReadAsAPersonWritesThem(t *testing.T) {
	const chain = "\nlambda = 5\ntheta = 'pi/4'"
	for _, c := range []struct {
		study            *study.Study
		keys, with, cell string
	}{
		{
			es.Adaptive, "steps = 'normal'\nadaptation = { rule = 'csa', cumulation = 1, damping = 1 }" + chain,
			"CSA (γ = 1, d = 1), normal steps, λ = 5 and θ = π/4", "",
		},
		{
			es.Chain, "steps = { law = 'normal', mean = [-0.2, 0], correlation = [0, 0.5] }" + chain,
			"normal steps (mean = (−0.2, 0)), λ = 5 and θ = π/4", "ρ = 0",
		},
		{
			es.Chain, "steps = { law = 'copula', family = ['joe', 'frank'], parameter = [2, 3] }" + chain,
			"copula steps, λ = 5 and θ = π/4", "Joe(2)",
		},
		{
			es.Chain, "steps = { law = 'student', nu = 3, unit_variance = true }" + chain,
			"spherical t(3) steps (at unit variance), λ = 5 and θ = π/4", "",
		},
		{
			es.Copula, "family = 'formula'\ngenerator = 'exp(-sqrt(t))'\nu = 0.1\nv = 0.3",
			"Archimedean copula, ψ = exp(−√t), u = 0.1 and v = 0.3", "",
		},
		{es.Copula, "family = 'joe'\nparameter = 2\nu = [0.1, 0.2]\nv = 0.3", "Joe(2) and v = 0.3", "u = 0.1"},
	} {
		e := studytest.Parse(t, c.study, c.keys)
		with, cell := Conditions(e.Study, e.Fixed), study.Label(e.Cells[0].Settings)
		if with != c.with || cell != c.cell {
			t.Errorf("%s\ngives %q with %q", c.keys, cell, with)
		}
	}
}
