package step_test

import (
	"strings"
	"testing"

	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

func parse(steps string) (param.Table, error) {
	s := &study.Study{Name: "s", Keys: []param.Key{step.Key}}
	p, err := studytest.Params(s, steps)
	law, _ := p.Get("steps").(param.Table)
	return law, err
}

func TestEqualLawsHaveOneSpelling(t *testing.T) {
	for name, spellings := range map[string][]string{
		"normal": {
			"", "steps = 'normal'", "steps = { law = 'normal', covariance = [[1, 0, 0], [0, 1, 0], [0, 0, 9]] }",
			"steps = { law = 'copula', family = 'independence' }", "steps = { law = 'copula', family = 'joe', parameter = 1 }",
		},
		"independent Cauchy × Laplace": {
			"steps = { law = 'copula', family = 'independence', marginals = ['cauchy', 'laplace'] }",
			"steps = { law = 'copula', family = 'frank', parameter = 0, marginals = [{ law = 'student', nu = 1 }, { law = 'laplace' }] }",
		},
		"Clayton(2), normal × normal": {
			"steps = { law = 'copula', family = 'clayton', parameter = 2 }",
			"steps = { marginals = ['normal', 'normal'], parameter = 2.0, family = 'clayton', law = 'copula' }",
		},
	} {
		first, _ := parse(spellings[0])
		for _, spelling := range spellings {
			table, err := parse(spelling)
			if err != nil || table.Canonical() != first.Canonical() || step.New(table).String() != name {
				t.Errorf("%s gives %v, %v; want %s", spelling, table, err, name)
			}
		}
	}
}

func TestBadLawsAreRefused(t *testing.T) {
	for steps, want := range map[string]string{
		"law = 'normal', covariance = [[1]]":                              "at least 2×2",
		"law = 'normal', covariance = [[1, 0], [0, 0]]":                   "variance in row 2",
		"law = 'normal', covariance = [[1, 0.5], [0.4, 1]]":               "symmetric",
		"law = 'normal', covariance = [[1, 1], [1, 1]]":                   "positive definite",
		"law = 'normal', covariance = [[1, 0, 2], [0, 1, 0], [2, 0, 1]]":  "positive definite",
		"law = 'student', nu = 0":                                         "steps.nu",
		"law = 'copula', family = 'gumbel', parameter = 0.5":              "steps.parameter",
		"law = 'copula', family = 'independence', marginals = ['normal']": "steps.marginals",
	} {
		if _, err := parse("steps = { " + steps + " }"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", steps, err, want)
		}
	}
}
