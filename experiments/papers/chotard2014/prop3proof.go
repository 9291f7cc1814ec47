package chotard2014

import (
	"fmt"
	"math"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/study"
)

var prop3SignProof = &claim.Claim{
	ID: "es.prop3.sign.proof", Source: claim.Proof,
	Title: "Proposition 3's proof: a condition on the random step",
	Statement: "The proof ends by assuming less than the proposition does: that the random step, before resampling " +
		"and selection, has E M₂ ≤ 0. It concludes that the rate is positive.",
	Formula:    `\mathrm{E}\,[M]_2 \le 0 \;\Longrightarrow\; \mathrm{E}_\pi [M^\star]_1 > 0`,
	Studies:    []string{"es.chain"},
	Hypotheses: "Cells with a positive density, (15), (16), a finite rate and E M₂ ≤ 0.",
	Statistic:  "The simulated rate, against 0.",
	Tolerance:  "One rate 5 standard errors below 0 is a witness.",
	Check:      checkProp3SignProof,
}

// meanSecond returns E M₂ of a law that meets (16).
func meanSecond(law step.Law) float64 {
	if joined, ok := law.(step.Joined); ok {
		return joined.Y.Shape().Mean
	}
	return 0
}

func checkProp3SignProof(all []study.Cell) claim.Finding {
	cells := chainCells(all, func(c chainCell) bool {
		return hasRate(c) && c.regime.Positive && c.regime.Printed && meanSecond(c.law) <= 0
	})
	f := judgeAdvance(cells)
	f.Tables = cellTable("The rate by the proof's condition, by the proposition's own (−σ tan θ E M*₂, exact), and simulated.", cells,
		[]string{"E M₂", "proof", "E M*₂", "corrected", "simulated"}, func(c chainCell) []exhibit.Entry {
			m2 := c.Row("mean_m2").Exact
			return []exhibit.Entry{
				exhibit.Number(meanSecond(c.law)), exhibit.Text("> 0"),
				exhibit.Number(m2), exhibit.Number(-c.sigma * math.Tan(c.theta) * m2), c.simulated("rate"),
			}
		})
	if turns := turningAngles(cells); turns != nil {
		f.Evidence += " The exact rate changes sign near " + exhibit.List(exhibit.Spread(turns, 4)) + "."
	}
	return f
}

// turningAngles says where the exact rate changes sign between two cells that differ only in θ.
// It interpolates E M*₂, which unlike the rate does not vanish with θ.
func turningAngles(cells []chainCell) (turns []string) {
	for _, sweep := range study.Sweeps(cells, "theta") {
		var thetas, means []float64
		for _, c := range sweep {
			thetas, means = append(thetas, c.theta), append(means, c.Row("mean_m2").Exact)
		}
		if root, ok := estimate.Crossing(thetas, means, nil); ok {
			turns = append(turns, fmt.Sprintf("θ = %v (%v, λ = %d)", exhibit.Estimate(root.At, root.Error), sweep[0].law, sweep[0].lambda))
		}
	}
	return turns
}
