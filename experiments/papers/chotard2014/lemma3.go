package chotard2014

import (
	"fmt"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var lemma3 = &claim.Claim{
	ID: "es.lemma3", Source: claim.Printed,
	Title: "Lemma 3: a covariance is a change of angle",
	Statement: "With its k-th coordinate scaled by βₖ, a run with covariance C is a run with whitened steps at another " +
		"angle θ′. The printed βₖ has garbled indices; we read it, as the proof suggests, as √(C⁻¹)ₖₖ. " +
		"The rate is then the isotropic one at θ′, divided by β₁.",
	Formula:    `\cos\theta' = \frac{\beta_1 \cos\theta}{\sqrt{\beta_1^2 \cos^2\theta + \beta_2^2 \sin^2\theta}}, \qquad \beta_k = \sqrt{(C^{-1})_{kk}}`,
	Studies:    []string{"es.chain"},
	Hypotheses: "Cells with normal steps.",
	Statistic:  "The rate simulated with C itself, against the solver's rate for standard normal steps at θ′, divided by β₁.",
	Tolerance:  "5% of the rate, or 1% of a step where the rate is nearly 0.",
	Check:      checkLemma3,
}

var lemma3Corrected = &claim.Claim{
	ID: "es.lemma3.corrected", Source: claim.Corrected,
	Title: "Lemma 3, corrected",
	Statement: "Gradients transform with C, not with its inverse. For an elliptical law with e₁ᵀCn > 0, the chain is " +
		"the isotropic one at the angle θ′ below. The rate scales by √C₁₁, and δ by √(nᵀCn).",
	Formula:    `\cos\theta' = \frac{e_1^\top C n}{\sqrt{C_{11}\; n^\top C n}}`,
	Studies:    []string{"es.chain"},
	Hypotheses: "Cells with normal steps and e₁ᵀCn > 0.",
	Statistic:  "The rate and E δ simulated with C itself, against the solver's values for standard normal steps at θ′, scaled.",
	Tolerance:  "5% of each value, or 1% of a step where the rate is nearly 0.",
	Check:      checkLemma3Corrected,
}

func hasNormalSteps(c chainCell) bool {
	_, normal := c.law.(step.Normal)
	return normal
}

func checkLemma3(all []study.Cell) claim.Finding {
	cells := chainCells(all, hasNormalSteps)
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		rate := printedEquivalent(c).rate
		comparisons = append(comparisons, c.rateIs(rate.Value, rate.Error))
	}
	f := shir2016.Judge(comparisons)
	f.Tables = cellTable("The equivalent angle and the rate: as printed, as corrected, and simulated with C itself.", cells,
		[]string{"printed θ′", "corrected θ′", "printed rate", "corrected rate", "simulated rate"}, func(c chainCell) []exhibit.Entry {
			p, q := printedEquivalent(c), correctedEquivalent(c)
			return []exhibit.Entry{
				exhibit.Digits(p.theta, 4), exhibit.Digits(q.theta, 4),
				exhibit.Number(p.rate.Value), exhibit.Number(q.rate.Value), c.simulated("rate"),
			}
		})
	f.Figure = lemma3Figure("The rate under a covariance C: simulated, and by the printed and the corrected lemma.", cells,
		"rate", func(c chainCell) float64 { return correctedEquivalent(c).rate.Value },
		func(c chainCell) float64 { return printedEquivalent(c).rate.Value })
	return f
}

func checkLemma3Corrected(all []study.Cell) claim.Finding {
	cells := chainCells(all, func(c chainCell) bool { return hasNormalSteps(c) && c.regime.Limit > 0 })
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		e, delta := correctedEquivalent(c), c.Row("mean_delta")
		comparisons = append(comparisons, c.rateIs(e.rate.Value, e.rate.Error), shir2016.Comparison{
			Label: fmt.Sprint("E δ for ", c), Found: delta.Estimate, Stderr: delta.Stderr, Samples: c.Samples,
			Claimed: e.delta.Value, Slack: shir2016.Beyond(e.delta.Error), Relevant: 0.05 * e.delta.Value,
		})
	}
	f := shir2016.Judge(comparisons)
	f.Tables = cellTable("Values from the isotropic chain at θ′, and simulated with C itself.", cells,
		[]string{"θ′", "rate from θ′", "simulated rate", "E δ from θ′", "simulated E δ"}, func(c chainCell) []exhibit.Entry {
			e := correctedEquivalent(c)
			return []exhibit.Entry{
				exhibit.Digits(e.theta, 4), exhibit.Number(e.rate.Value), c.simulated("rate"),
				exhibit.Number(e.delta.Value), c.simulated("mean_delta"),
			}
		})
	f.Figure = lemma3Figure("The mean distance under a covariance C: simulated, and by the corrected lemma.", cells,
		"mean_delta", func(c chainCell) float64 { return correctedEquivalent(c).delta.Value }, nil)
	return f
}

// lemma3Figure draws a quantity against θ, with a panel for each of a few covariances.
func lemma3Figure(caption string, cells []chainCell, quantity string, corrected, printed func(chainCell) float64) *exhibit.Figure {
	if len(cells) == 0 {
		return nil
	}
	figure := &exhibit.Figure{Caption: caption}
	for _, sweep := range exhibit.Spread(study.Sweeps(cells, "theta"), 4) {
		simulated := exhibit.Series{Label: "simulated"}
		right, wrong := exhibit.Series{Label: "corrected", Mark: exhibit.Line}, exhibit.Series{Label: "printed", Mark: exhibit.Dashed}
		for _, c := range sweep {
			row := c.Row(quantity)
			simulated.Add(c.theta, row.Estimate, row.Stderr)
			right.Add(c.theta, corrected(c), 0)
			if printed != nil {
				wrong.Add(c.theta, printed(c), 0)
			}
		}
		law := sweep[0].law.(step.Normal)
		figure.Panels = append(figure.Panels, exhibit.Panel{
			Title: fmt.Sprintf("C = [[%.4g, %.4g], [%.4g, %.4g]], λ = %d", law.C11, law.C12, law.C12, law.C22, sweep[0].lambda),
			X:     exhibit.Axis{Label: "θ"}, Y: exhibit.Axis{Label: es.Chain.Quantity(quantity).Symbol},
			Series: exhibit.Drawn(right, simulated, wrong),
		})
	}
	return figure
}
