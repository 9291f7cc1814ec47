package chotard2014

import (
	"fmt"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/es/sim/density"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/law/step"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var prop6Density = &claim.Claim{
	ID: "es.prop6.density", Source: claim.Printed,
	Title: "Proposition 6: the density from a copula and its marginals",
	Statement: "If the marginals and the copula have continuous, positive densities, then so has the step, " +
		"and it is their product (Eq. 23).",
	Formula:    `h(x, y) = c(H_1(x), H_2(y))\, h_1(x)\, h_2(y)`,
	Studies:    []string{"es.density", "es.copula"},
	Hypotheses: "Steps that join two marginals by a copula with a positive density. In es.copula the marginals are uniform.",
	Statistic: "The share of simulated steps in 54 rectangles, or in es.copula in one square, against the integral of Eq. 23. " +
		"The sampler uses no density.",
	Tolerance: "An error of 0.01 in the probability of any rectangle would show; in es.copula, one of 10% in the density.",
	Check:     checkProp6Density,
}

func stepOf(c study.Cell) step.Law { return step.New(c.Params.Table("steps")) }

// sampledAgainstEq23 returns nothing for a cell outside the hypotheses.
func sampledAgainstEq23(c study.Cell) (comparisons []shir2016.Comparison) {
	if !c.Params.Has("steps") {
		if copula.New(c.Params).Strict() {
			comparisons = append(comparisons, correctedDensity.compare(c))
		}
		return comparisons
	}
	if law, ok := step.AsJoined(stepOf(c)); ok && law.Copula.Strict() {
		for strip := range density.Count {
			name := density.Name(strip)
			comparisons = append(comparisons, binTest{
				label: law.String(), found: c.Simulated.Curve(name), claimed: c.Exact.Curve(name), size: density.Area(c.Params), samples: c.Samples,
			}.comparisons()...)
		}
	}
	return comparisons
}

func checkProp6Density(all []study.Cell) claim.Finding {
	var comparisons []shir2016.Comparison
	var cells []study.Cell
	for _, c := range all {
		if more := sampledAgainstEq23(c); more != nil {
			comparisons, cells = append(comparisons, more...), append(cells, c)
		}
	}
	f := shir2016.Judge(comparisons)
	f.Tables = TableOf("The largest difference between samples and Eq. 23, in standard errors.", cells,
		[]string{"law", "bins", "largest difference"}, func(c study.Cell) []exhibit.Entry {
			bins := sampledAgainstEq23(c)
			var label string
			if c.Params.Has("steps") {
				label = stepOf(c).String()
			} else {
				label = copulaPoint(c)
			}
			return []exhibit.Entry{exhibit.Text(label), exhibit.Number(float64(len(bins))), largestMiss(bins)}
		})
	cells = slices.DeleteFunc(cells, func(c study.Cell) bool { return !c.Params.Has("steps") })
	f.Figure = figureOf("The density along y in three strips of x, each about one standard deviation wide: "+
		"simulated (points) and by Eq. 23 (lines).", cells, func(c study.Cell) exhibit.Panel {
		p := exhibit.Panel{Title: stepOf(c).String(), X: exhibit.Axis{Label: "y"}, Y: exhibit.Axis{Label: "h(x, y)"}}
		for strip, side := range [density.Count]string{"left of", "around", "right of"} {
			name := density.Name(strip)
			p.Series = append(p.Series, histogramSeries(fmt.Sprint("x ", side, " 0"), c.Simulated.Curve(name), c.Exact.Curve(name))...)
		}
		return p
	})
	return f
}
