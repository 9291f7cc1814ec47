package followup

import (
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/es/burnin"
	exactadaptive "esrepro/experiments/es/exact/adaptive"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/papers/chotard2014"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var slowAdaptation = &claim.Claim{
	ID: "beyond.slow-adaptation", Source: claim.FollowUp,
	Title: "What does the paper's chain say of an adapted step size?",
	Statement: "When σ adapts slowly, δ has the stationary law that it has at a constant σ. Both CSA without cumulation and " +
		"self-adaptation then change ln σ at a rate that is a multiple ε of one number: how much the selected step's " +
		"squared length exceeds a random step's.",
	Formula: `\frac{\Lambda}{\varepsilon} \longrightarrow \mathrm{E}_\pi\!\left[[M^\star]_1^2 + [M^\star]_2^2\right] - 2, ` +
		`\qquad \varepsilon = \frac{1}{2dN} \text{ or } \tau^2 \to 0`,
	Studies: []string{"es.adaptive"},
	Hypotheses: "Constrained cells with standard normal steps and self-adaptation, or CSA with γ = 1, where ε is small: " +
		"ε times the chain's relaxation time and the selected step's squared length, far from the constraint, is at most 0.1. " +
		"δ must stay by the constraint, which at λ = 2 it need not. Faster adaptation is drawn for comparison.",
	Statistic: "The simulated Λ, against ε (E[M*₁² + M*₂²] − 2) from the solver.",
	Tolerance: "Terms of order ε² may add 0.05 to Λ/ε, or 5% of it. A further deviation of 0.1 would show.",
	Check:     checkSlowAdaptation,
}

// isSlow reports whether δ stays by the constraint, and σ changes little while it relaxes.
func isSlow(c adaptiveCell) bool {
	relaxation := burnin.NewFar(c.Problem).Relaxation(math.Inf(1))
	square := 2 + adaptation.CSA{Cumulation: 1, Damping: 0.25, Dimension: 2}.Free(c.Problem).Drift // with ε = 1
	return c.Forecast().Fate != adaptation.Leaves && exactadaptive.Strength(c.Setting)*max(1, relaxation)*square <= 0.1
}

func checkSlowAdaptation(all []study.Cell) claim.Finding {
	cells := adaptiveCells(all, func(c adaptiveCell) bool { return model.Exists(exactadaptive.Strength(c.Setting)) })
	var comparisons []shir2016.Comparison
	meeting := slices.DeleteFunc(slices.Clone(cells), func(c adaptiveCell) bool { return !isSlow(c) })
	for _, c := range meeting {
		strength, slow := exactadaptive.Strength(c.Setting), c.Row("slow_limit").Exact
		comparison := c.compare(shir2016.Equal, slow)
		comparison.Slack, comparison.Relevant = 0.05*max(strength, math.Abs(slow)), 0.1*strength
		comparisons = append(comparisons, comparison)
	}
	f := shir2016.Judge(comparisons)
	f.Tables = chotard2014.TableOf("Λ/ε under slow adaptation, and its limit.", meeting, []string{"rule", "steps", "λ", "θ", "simulated", "limit"},
		func(c adaptiveCell) []exhibit.Entry {
			strength := exactadaptive.Strength(c.Setting)
			return c.entries(exhibit.Digits(c.Theta, 4), exhibit.Estimate(c.rate.Estimate/strength, c.rate.Stderr/strength),
				exhibit.Number(c.Row("slow_limit").Exact/strength))
		})
	if cells != nil {
		f.Figure = slowFigure(cells)
	}
	return f
}

func slowFigure(cells []adaptiveCell) *exhibit.Figure {
	figure := &exhibit.Figure{Caption: "Λ against the constraint's angle: simulated (points), and to first order in ε (dashed). Below 0, σ collapses."}
	for _, ofRule := range exhibit.Spread(study.GroupBy(cells, func(c adaptiveCell) adaptation.Rule { return c.Rule }), 4) {
		panel := exhibit.Panel{
			Title: ofRule[0].Rule.String(), X: exhibit.Axis{Label: "θ"}, Y: exhibit.Axis{Label: "Λ"}, Rules: []exhibit.Rule{{At: 0}},
		}
		for _, sweep := range exhibit.Spread(study.Sweeps(ofRule, "theta"), 6) {
			label := fmt.Sprintf("λ = %d", sweep[0].Problem.Lambda)
			simulated, slow := exhibit.Series{Label: label}, exhibit.Series{Label: label, Mark: exhibit.Dashed}
			for _, c := range sweep {
				simulated.Add(c.Theta, c.rate.Estimate, c.rate.Stderr)
				slow.Add(c.Theta, c.Row("slow_limit").Exact, 0)
			}
			panel.Series = append(panel.Series, slow, simulated)
		}
		figure.Panels = append(figure.Panels, panel)
	}
	return figure
}
