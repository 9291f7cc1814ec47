package followup

import (
	"math"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/papers/chotard2014"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var unconstrained = &claim.Claim{
	ID: "beyond.unconstrained", Source: claim.FollowUp,
	Title: "How fast does σ grow without the constraint?",
	Statement: "Without the constraint, ln σ is a random walk whose drift Λ is known. For cumulative step-size adaptation (CSA) " +
		"it follows from the first two moments of the largest of λ normals. For self-adaptation it is τ times the mean Z of the " +
		"child with the largest exp(τZ) M₁, a double integral.",
	Formula:    `\Lambda_{\mathrm{CSA}} = \frac{2(1-\gamma)\, c_{1,\lambda}^2 + \gamma\, (\mathrm{E}\, N_{\lambda:\lambda}^2 - 1)}{2dN}`,
	Studies:    []string{"es.adaptive"},
	Hypotheses: "Cells with constrained = false.",
	Statistic:  "The simulated Λ, against the formula or the integral.",
	Tolerance:  "5% of Λ, or 1% of a generation's noise in ln σ where Λ is nearly 0.",
	Check:      checkUnconstrained,
}

func checkUnconstrained(all []study.Cell) claim.Finding {
	cells := adaptiveCells(all, func(c adaptiveCell) bool { return !c.Constrained })
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		comparison := c.compare(shir2016.Equal, c.rate.Exact)
		comparison.Slack = shir2016.Beyond(c.rate.ExactError)
		comparison.Relevant = max(0.05*math.Abs(c.rate.Exact), 0.01*math.Sqrt(c.Rule.Free(c.Problem).Variance))
		comparisons = append(comparisons, comparison)
	}
	f := shir2016.Judge(comparisons)
	f.Tables = chotard2014.TableOf("Λ without the constraint.", cells, []string{"rule", "steps", "λ", "simulated", "exact"},
		func(c adaptiveCell) []exhibit.Entry {
			return c.entries(exhibit.Estimate(c.rate.Estimate, c.rate.Stderr), exhibit.Number(c.rate.Exact))
		})
	return f
}
