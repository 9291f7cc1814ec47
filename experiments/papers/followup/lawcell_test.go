package followup

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// testLawClaim expects support from some chains, a refutation once their rates are changed by a
// fault, and no verdict without samples.
func testLawClaim(t *testing.T, c *claim.Claim, keys string, fault func(law step.Law, theta, rate float64) float64) claim.Finding {
	t.Helper()
	cells := studytest.Cells(t, es.Chain, keys+"\nexact = false")
	faulty, empty := slices.Clone(cells), slices.Clone(cells)
	for i, cell := range cells {
		rate := cell.Simulated.Quantity("rate")
		rate.Value = fault(step.New(cell.Params.Table("steps")), cell.Params.Float("theta"), rate.Value)
		faulty[i].Simulated, empty[i].Simulated = model.Result{Quantities: []model.Quantity{rate}}, model.Result{}
	}
	for want, cells := range map[claim.Verdict][]study.Cell{claim.Supported: cells, claim.Refuted: faulty, claim.Inconclusive: empty} {
		if f := c.Check(cells); f.Verdict != want {
			t.Errorf("%s, want %s: %s", f.Verdict, want, f.Evidence)
		}
	}
	return c.Check(cells)
}

func TestBestLaw(t *testing.T) {
	t.Parallel()
	testLawClaim(t, bestLaw, `
steps = ["normal", { law = "copula", family = "independence", marginals = ["laplace", "laplace"] }]
lambda = 10
theta = [0.05, 0.8]
sigma = 3
samples = 3e4`, func(law step.Law, _, rate float64) float64 {
		sd, _ := deviation(law)
		return rate * sd // as if the variances had not been made equal
	})
}

func TestDependence(t *testing.T) {
	t.Parallel()
	testLawClaim(t, dependence, `
steps = ["normal", { law = "copula", family = ["frank", "joe"], parameter = [2, 4] }]
lambda = 5
theta = "pi/4"
samples = 3e4`, func(_ step.Law, _, rate float64) float64 { return 1 - rate })
}

func TestBackwards(t *testing.T) {
	t.Parallel()
	f := testLawClaim(t, backwards, `
steps = { law = "copula", family = "clayton", parameter = 2 }
lambda = 5
theta = [0.03, 0.08, 0.15, 0.25]
samples = 2e5`, func(_ step.Law, _, rate float64) float64 { return -rate })
	var angle, stderr float64
	if _, err := fmt.Sscanf(f.Tables[0].Rows[0][3].Text, "%f ± %f", &angle, &stderr); err != nil || math.Abs(angle-0.121413) > 5*stderr {
		t.Errorf("critical angle %v ± %v, %v", angle, stderr, err)
	}
}
