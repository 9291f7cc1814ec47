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

var lemma2 = &claim.Claim{
	ID: "es.lemma2", Source: claim.Printed,
	Title: "Lemma 2: a sampler that needs no resampling",
	Statement: "Let C_δ be the copula of a feasible step's components along ∇g and across it. If it does not depend on δ, " +
		"then λ draws from it, put through the components' quantile functions and rotated back, give a feasible " +
		"step and a selected step with the same laws as resampling does (Eqs. 10 and 11).",
	Formula: `\mathcal{G}(\delta, V) \overset{d}{=} M^i, \qquad \mathcal{G}^\star(\delta, W) \overset{d}{=} M^\star`,
	Studies: []string{"es.generation"},
	Hypotheses: "Normal steps whose components along ∇g and across it are uncorrelated, such as isotropic ones. " +
		"Other cells only show how C_δ moves with δ.",
	Statistic: "The share of steps from G and G* in 24 bins of each coordinate and in 36 blocks of the plane, " +
		"against that of as many resampled steps.",
	Tolerance: "A difference of 0.015 in the probability of any bin would show.",
	Check:     checkLemma2,
}

func finiteAgainstResampled(c study.Cell) (comparisons []shir2016.Comparison) {
	for _, kind := range []string{"feasible", "selected"} {
		for _, view := range es.StepViews {
			comparisons = append(comparisons, binTest{
				label: generationLabel(c), samples: c.Samples, twoSamples: true,
				found: c.Simulated.Curve("finite_" + kind + view), claimed: c.Simulated.Curve(kind + view),
			}.comparisons()...)
		}
	}
	return comparisons
}

func hasConstantCopula(c study.Cell) bool { return generation.Read(c.Params).ConstantCopula() }

func checkLemma2(all []study.Cell) claim.Finding {
	cells := slices.DeleteFunc(slices.Clone(all), func(c study.Cell) bool { return !hasConstantCopula(c) })
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		comparisons = append(comparisons, finiteAgainstResampled(c)...)
	}
	f := shir2016.Judge(comparisons)
	f.Tables = TableOf("The premise: C_δ(½, ¼), which is ⅛ for independent components. Where the premise is met, the last column "+
		"has the largest difference between the two samplers in any bin, in standard errors.", all,
		[]string{"cell", "premise", "simulated", "exact", "difference"}, func(c study.Cell) []exhibit.Entry {
			row := c.Row("feasible_copula")
			return []exhibit.Entry{
				exhibit.Text(generationLabel(c)), hypotheses(hasConstantCopula(c)),
				exhibit.Estimate(row.Estimate, row.Stderr), exhibit.Number(row.Exact), largestMiss(finiteAgainstResampled(c)),
			}
		})
	f.Figure = figureOf("The selected step from the finite sampler G* (points) and from resampling (lines).",
		cells, func(c study.Cell) exhibit.Panel {
			p := exhibit.Panel{
				Title: fmt.Sprintf("λ = %d, θ = %.3g, δ = %.4g", c.Params.Int("lambda"), c.Params.Float("theta"), c.Params.Float("delta")),
				X:     exhibit.Axis{Label: "coordinate"}, Y: exhibit.Axis{Label: "density"},
			}
			for _, s := range [][2]string{{"selected_x", "x₁"}, {"selected_y", "x₂"}} {
				p.Series = append(p.Series, histogramSeries(s[1], c.Simulated.Curve("finite_"+s[0]), c.Simulated.Curve(s[0]))...)
			}
			return p
		})
	return f
}
