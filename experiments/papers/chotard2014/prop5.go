package chotard2014

import (
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var prop5 = &claim.Claim{
	ID: "es.prop5", Source: claim.Printed,
	Title:      "Proposition 5: normal steps always settle",
	Statement:  "For every normal law with mean 0, the chain is geometrically ergodic and the rate is positive.",
	Formula:    `H = \mathcal{N}(0, C) \;\Longrightarrow\; \delta_t / t \to 0 \ \text{ and }\ \mathrm{E}_\pi [M^\star]_1 > 0`,
	Studies:    []string{"es.chain"},
	Hypotheses: "Cells with normal steps of any covariance.",
	Statistic:  "The simulated δₜ/t, which tends to 0 in an ergodic chain; the simulated rate, against 0; and the exact mixing factor, against 1.",
	Tolerance:  "5 standard errors, with enough samples to show a δₜ/t of 2% of the standard deviation of g(M).",
	Check:      checkProp5,
}

var prop5Corrected = &claim.Claim{
	ID: "es.prop5.corrected", Source: claim.Corrected,
	Title: "Proposition 5, corrected: only if selection pushes towards the constraint",
	Statement: "Normal steps give a geometrically ergodic chain with a positive rate exactly when f(M) and g(M) are " +
		"positively correlated. Where they are negatively correlated, the strategy leaves the constraint for good, and has the unconstrained rate.",
	Formula:    `\text{ergodic} \iff e_1^\top C n > 0, \qquad \lim \frac{\delta_t}{t} = \max\Bigl(0,\; -c_{1,\lambda} \frac{e_1^\top C n}{\sqrt{C_{11}}}\Bigr)`,
	Studies:    []string{"es.chain"},
	Hypotheses: "Cells with normal steps of any covariance, on either side of the boundary but not on it.",
	Statistic: "Where e₁ᵀCn > 0, as for the printed statement. Where e₁ᵀCn < 0, the simulated δₜ/t against 0, " +
		"and it and the rate against their exact unconstrained values.",
	Tolerance: "5 standard errors, with enough samples to show 5% of the rate, and a δₜ/t of 2% of the standard deviation of g(M).",
	Check:     checkProp5Corrected,
}

// correlation returns that of f(M) and g(M) for normal steps, which has the sign of e₁ᵀCn, and the
// standard deviation of g(M).
func (c chainCell) correlation() (correlation, spread float64) {
	along, across := c.whitenedNormal()
	spread = math.Hypot(along, across)
	return along / spread, spread
}

// escapesAt compares the simulated δₜ/t with a speed.
func (c chainCell) escapesAt(relation shir2016.Relation, speed, bound float64) shir2016.Comparison {
	row := c.Row("delta_rate")
	_, spread := c.correlation()
	return shir2016.Comparison{
		Label: fmt.Sprint("δₜ/t for ", c), Found: row.Estimate, Stderr: row.Stderr, Samples: c.Samples,
		Relation: relation, Claimed: speed, Slack: shir2016.Beyond(bound), Relevant: 0.02 * spread,
	}
}

// settles returns the comparisons for a geometrically ergodic chain with a positive rate.
func (c chainCell) settles() []shir2016.Comparison {
	advance := c.rateIs(0, 0)
	advance.Relation = shir2016.Above
	comparisons := []shir2016.Comparison{c.escapesAt(shir2016.Equal, 0, 0), advance}
	if advance.Stderr > 0 && c.regime.Stationary { // the kernel alone must not decide
		comparisons = append(comparisons, c.geometricMarks()...)
	}
	return comparisons
}

func checkProp5(all []study.Cell) claim.Finding {
	cells := chainCells(all, hasNormalSteps)
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		comparisons = append(comparisons, c.settles()...)
	}
	f := shir2016.Judge(comparisons)
	if i := slices.IndexFunc(cells, func(c chainCell) bool { return !c.regime.Stationary }); i >= 0 && f.Verdict == claim.Supported {
		f = shir2016.Undecided("For %v, the limit in (15) is %v, so there is no stationary law. But a witness needs a simulated δₜ/t "+
			"clear of 0, which takes a cell farther past that boundary.", cells[i], exhibit.Digits(cells[i].regime.Limit, 2))
	}
	f.Tables = escapeTable(cells)
	return f
}

func checkProp5Corrected(all []study.Cell) claim.Finding {
	cells := chainCells(all, func(c chainCell) bool { return hasNormalSteps(c) && c.regime.Limit != 0 })
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		if correlation, _ := c.correlation(); correlation > 0 {
			comparisons = append(comparisons, c.settles()...)
			continue
		}
		speed, rate := c.Row("delta_rate"), c.Row("rate")
		comparisons = append(comparisons, c.escapesAt(shir2016.Above, 0, 0),
			c.escapesAt(shir2016.Equal, speed.Exact, speed.ExactError), c.rateIs(rate.Exact, rate.ExactError))
	}
	f := shir2016.Judge(comparisons)
	f.Tables, f.Figure = escapeTable(cells), phaseDiagram(cells)
	return f
}

func escapeTable(cells []chainCell) []exhibit.Table {
	return cellTable("The limit of δₜ/t as printed, as corrected and as simulated, and the rate.", cells,
		[]string{"corr(f, g)", "printed", "corrected", "simulated", "rate, simulated", "rate, exact"},
		func(c chainCell) []exhibit.Entry {
			correlation, _ := c.correlation()
			return []exhibit.Entry{
				exhibit.Digits(correlation, 3), exhibit.Number(0), exhibit.Number(c.Row("delta_rate").Exact),
				c.simulated("delta_rate"), c.simulated("rate"), exhibit.Number(c.Row("rate").Exact),
			}
		})
}

// phaseDiagram places each cell by θ and C₁₂/C₁₁, marked by what its simulation did.
func phaseDiagram(cells []chainCell) *exhibit.Figure {
	if len(cells) == 0 {
		return nil
	}
	stays, leaves := exhibit.Series{Label: "simulated δₜ/t is 0"}, exhibit.Series{Label: "simulated δₜ/t is positive"}
	low, high := -1.0, 0.5
	for _, c := range cells {
		_, slope, _ := c.law.(step.Normal).Regression()
		low, high = min(low, 1.1*slope), max(high, 1.1*slope)
		switch row := c.Row("delta_rate"); {
		case row.Estimate > 5*row.Stderr:
			leaves.X, leaves.Y = append(leaves.X, c.theta), append(leaves.Y, slope)
		case row.Stderr >= 0:
			stays.X, stays.Y = append(stays.X, c.theta), append(stays.Y, slope)
		}
	}
	boundary := exhibit.Series{Label: "e₁ᵀCn = 0", Mark: exhibit.Line}
	const points = 100
	for i := range points + 1 {
		slope := low * float64(i) / points // = −cot θ
		boundary.X, boundary.Y = append(boundary.X, math.Atan2(1, -slope)), append(boundary.Y, slope)
	}
	region := exhibit.Series{Label: "e₁ᵀCn < 0", Mark: exhibit.Region}
	region.X, region.Y = append([]float64{math.Pi / 2}, boundary.X...), append([]float64{low}, boundary.Y...)
	return &exhibit.Figure{
		Caption: "The phase diagram of normal steps. With unit variances, C₁₂/C₁₁ is the correlation. " +
			"A simulated δₜ/t counts as positive from 5 standard errors.",
		Panels: []exhibit.Panel{{
			X:      exhibit.Axis{Label: "θ", Limits: []float64{0, math.Pi / 2}},
			Y:      exhibit.Axis{Label: "C₁₂/C₁₁", Limits: []float64{low, high}},
			Series: exhibit.Drawn(stays, leaves, boundary, region),
		}},
	}
}
