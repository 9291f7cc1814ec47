package followup

import (
	"fmt"
	"math"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var selection = &claim.Claim{
	ID: "beyond.selection", Source: claim.FollowUp,
	Title: "The winners for the best μ of λ, and off the optimum",
	Statement: "With a parent p, the moments of a point drawn evenly from the best μ of λ are still one-dimensional integrals over " +
		"the objective value. In the eigenbasis, Aᵢ and Bᵢⱼ integrate the weight W against the density of ψ with two more " +
		"degrees of freedom along axis i, or along both i and j.",
	Formula: `W = \frac{\lambda}{\mu} \Pr[\mathrm{Bin}(\lambda - 1, F) < \mu], \qquad \mathrm{E}\, y_i = p_i A_i, \qquad ` +
		`C_{ij} = \delta_{ij} A_i + p_i p_j (B_{ij} - A_i A_j)`,
	Studies:    []string{hessian.Winners.Name},
	Hypotheses: "Cells with μ > 1 or a parent off the optimum. The direct sampler does not count, since it shares F with the integrals.",
	Statistic:  "Each simulated mean, variance and covariance against its integral.",
	Tolerance:  "10% of a variance or of E ω, and in a mean or a covariance a tenth of √c₁ or of c₁.",
	Check: shir2016.Given(checkSelection, shir2016.AllDrawn, shir2016.Sampled, shir2016.Solved,
		shir2016.Hypothesis{Needs: "μ > 1 or a parent", Holds: func(c study.Cell) bool { return !shir2016.Basic(c) }}),
}

func checkSelection(cells []study.Cell) claim.Finding {
	var comparisons []shir2016.Comparison
	table := exhibit.Table{
		Caption: "The mean winning value, and the variance along the flattest direction.",
		Header:  []string{"Cell", "Sampler", "Simulated E ω", "Exact E ω", "Simulated c₁", "Exact c₁"},
	}
	for _, c := range cells {
		omega, flattest := c.Row("mean_omega"), c.Row("variance_1")
		comparisons = append(comparisons, shir2016.AgainstExact(c, omega))
		comparisons = append(comparisons, shir2016.Variances(c)...)
		comparisons = append(comparisons, signedMoments(c, flattest.Exact)...)
		table.Rows = append(table.Rows, []exhibit.Entry{
			exhibit.Text(shir2016.Label(c)), exhibit.Text(c.Params.Text("sampler")),
			exhibit.Estimate(omega.Estimate, omega.Stderr), exhibit.Digits(omega.Exact, 5),
			exhibit.Estimate(flattest.Estimate, flattest.Stderr), exhibit.Digits(flattest.Exact, 5),
		})
	}
	return shir2016.WithTable(shir2016.Judge(comparisons), table, 10)
}

// signedMoments compares the means and the covariances off the diagonal, on the scale of a variance.
func signedMoments(c study.Cell, variance float64) (all []shir2016.Comparison) {
	label := " for " + shir2016.Label(c)
	for _, r := range hessian.Winners.Rows(c) {
		var i, j int
		scale := variance
		if study.Declares("mean_i", r.Quantity) {
			scale = math.Sqrt(variance)
		} else if _, err := fmt.Sscanf(r.Quantity, "covariance_%d_%d", &i, &j); err != nil || i == j {
			continue
		}
		all = append(all, shir2016.Comparison{
			Label: r.Quantity + label, Found: r.Estimate, Stderr: r.Stderr, Samples: c.Samples,
			Claimed: r.Exact, Slack: shir2016.Beyond(r.ExactError), Relevant: 0.1 * scale,
		})
	}
	return all
}
