package shir2016

import (
	"math"
	"strings"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/model"
)

func TestJudge(t *testing.T) {
	equal := func(found, stderr float64) Comparison {
		return Comparison{Label: "x", Found: found, Stderr: stderr, Samples: 1000, Claimed: 1, Relevant: 0.1}
	}
	above := func(found, stderr float64) Comparison {
		return Comparison{Label: "x", Found: found, Stderr: stderr, Samples: 1000, Relation: Above}
	}
	for name, c := range map[string]struct {
		comparisons []Comparison
		want        claim.Verdict
		evidence    string
	}{
		"no cell":               {nil, claim.Inconclusive, "hypotheses"},
		"no error bar":          {[]Comparison{equal(9, model.None)}, claim.Inconclusive, "lack a value"},
		"4.9 errors off":        {[]Comparison{equal(1.049, 0.01)}, claim.Supported, "1.049 ± 0.010"},
		"5.1 errors off":        {[]Comparison{equal(1, 0.01), equal(0.949, 0.01)}, claim.Refuted, "1 of 2"},
		"too noisy to agree":    {[]Comparison{equal(1, 0.2)}, claim.Inconclusive, "about 200000 samples"},
		"a witness outweighs":   {[]Comparison{equal(1, 0.2), equal(2, 0.01)}, claim.Refuted, "2.000"},
		"exact, within slack":   {[]Comparison{{Found: 1, Claimed: 1.01, Slack: 0.02}}, claim.Supported, ""},
		"exact, beyond slack":   {[]Comparison{{Found: 1, Claimed: 1.03, Slack: 0.02}}, claim.Refuted, ""},
		"clearly positive":      {[]Comparison{above(0.06, 0.01)}, claim.Supported, "more than 0"},
		"positive within noise": {[]Comparison{above(0.04, 0.01)}, claim.Inconclusive, ""},
		"negative within noise": {[]Comparison{above(-0.04, 0.01)}, claim.Inconclusive, ""},
		"clearly negative":      {[]Comparison{above(-0.06, 0.01)}, claim.Refuted, ""},
		"not below":             {[]Comparison{{Found: 2, Claimed: 1, Relation: Below}}, claim.Refuted, "less than 1"},
	} {
		if f := Judge(c.comparisons); f.Verdict != c.want || !strings.Contains(f.Evidence, c.evidence) {
			t.Errorf("%s: got %s (%s), want %s (%s)", name, f.Verdict, f.Evidence, c.want, c.evidence)
		}
	}
}

func TestThresholdBoundsFalseAlarms(t *testing.T) {
	for _, m := range []int{1, 17, 18, 1000, 1e6} {
		z := Threshold(m)
		if chance := float64(m) * math.Erfc(z/math.Sqrt2); z < 5 || chance > 1.001e-5 || z > 5 && chance < 0.999e-5 {
			t.Errorf("%d comparisons: threshold %g, false alarms %g", m, z, chance)
		}
	}
}
