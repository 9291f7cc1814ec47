package chotard2014

import (
	"fmt"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/experiments/es/sim/generation"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var lemma1 = &claim.Claim{
	ID: "es.lemma1", Source: claim.Printed,
	Title: "Lemma 1: the densities of the feasible and the selected step",
	Statement: "A feasible step has the density h of a random step, cut off at the constraint and rescaled (Eq. 6). " +
		"The selected step has that density times λ F(x₁)^(λ−1), where F is the CDF of a feasible step's first coordinate (Eq. 7).",
	Formula: `\tilde h_\delta(x) = \frac{h(x)\,\mathbf{1}_{g(x) \le \delta}}{H(L_\delta)}, \qquad ` +
		`\tilde h^\star_\delta(x) = \lambda\, \tilde h_\delta(x)\, F_\delta(x_1)^{\lambda - 1}`,
	Studies:    []string{"es.generation"},
	Hypotheses: "Every cell: each of our laws has a density, and gives mass to the feasible side.",
	Statistic: "For both kinds of step, the share of resampled steps in 24 bins of each coordinate and in 36 blocks of " +
		"the plane, against the integral of the density.",
	Tolerance: "An error of 0.01 in the probability of any bin would show.",
	Check:     checkLemma1,
}

// resampledAgainstDensity compares the histograms of one kind of step with Lemma 1.
func resampledAgainstDensity(c study.Cell, kind string) (comparisons []shir2016.Comparison) {
	for _, view := range es.StepViews {
		comparisons = append(comparisons, binTest{
			label: generationLabel(c), found: c.Simulated.Curve(kind + view), claimed: c.Exact.Curve(kind + view), samples: c.Samples,
		}.comparisons()...)
	}
	return comparisons
}

func checkLemma1(cells []study.Cell) claim.Finding {
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		comparisons = append(comparisons, slices.Concat(resampledAgainstDensity(c, "feasible"), resampledAgainstDensity(c, "selected"))...)
	}
	f := shir2016.Judge(comparisons)
	f.Tables = TableOf("The largest difference between a bin and its density, in standard errors.", cells,
		[]string{"cell", "feasible step", "selected step"}, func(c study.Cell) []exhibit.Entry {
			return []exhibit.Entry{
				exhibit.Text(generationLabel(c)),
				largestMiss(resampledAgainstDensity(c, "feasible")), largestMiss(resampledAgainstDensity(c, "selected")),
			}
		})
	f.Figure = figureOf("Histograms of resampled steps (points) and the densities of Eqs. 6 and 7, averaged over each bin (lines).",
		exhibit.Spread(cells, 4), func(c study.Cell) exhibit.Panel {
			g := generation.Read(c.Params)
			p := exhibit.Panel{
				Title: fmt.Sprintf("%v, δ = %.4g", g.Law, g.Delta), X: exhibit.Axis{Label: "coordinate"}, Y: exhibit.Axis{Label: "density"},
			}
			for _, s := range [][2]string{{"feasible_x", "feasible, x₁"}, {"selected_x", "selected, x₁"}, {"selected_y", "selected, x₂"}} {
				p.Series = append(p.Series, histogramSeries(s[1], c.Simulated.Curve(s[0]), c.Exact.Curve(s[0]))...)
			}
			return p
		})
	return f
}
