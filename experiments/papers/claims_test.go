package papers_test

import (
	"strings"
	"testing"

	"esrepro/experiments"
	"esrepro/experiments/claim"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

const (
	yes, no, open         = claim.Supported, claim.Refuted, claim.Inconclusive
	simulated, exact, two = studytest.Simulated, studytest.Exact, studytest.Both
)

// A trial is a verdict that some claims must get on one experiment.
type trial struct {
	ids   string
	fault studytest.Fault
	want  claim.Verdict
	says  string // in the evidence
}

// try runs trials on an experiment, whose keys are separated by semicolons.
func try(t *testing.T, studyName, keys string, trials ...trial) {
	t.Helper()
	for i, c := range trials {
		for id := range strings.FieldsSeq(c.ids) {
			text := studytest.Listing(id, studyName, strings.Split(keys, ";")...)
			got := studytest.Judge(t, experiments.Studies, experiments.Parts, text, c.fault)
			if got.Verdict != c.want || !strings.Contains(got.Evidence, c.says) {
				t.Errorf("trial %d: %s is %s, want %s (%q): %s", i+1, id, got.Verdict, c.want, c.says, got.Evidence)
			}
		}
	}
}

// where plants a fault only in the cells that have a value of a key.
func where(key string, value float64, fault studytest.Fault) studytest.Fault {
	return func(c *study.Cell) {
		if c.Params.Float(key) == value {
			fault(c)
		}
	}
}

const (
	usual    = "lambda = 5; theta = 'pi/4';"
	clayton2 = "steps = { law = 'copula', family = 'clayton', parameter = 2 };"
	disagree = "routes disagree"
	few      = "too few samples"
	outside  = "No cell meets the hypotheses"
)
