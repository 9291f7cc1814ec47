package chotard2014

import (
	"math"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var prop3Rate = &claim.Claim{
	ID: "es.prop3.rate", Source: claim.Printed,
	Title: "Proposition 3: the divergence rate",
	Statement: "If the steps have a continuous, strictly positive density and meet (15) and (16), the gain in f per generation " +
		"tends to σ times the stationary mean of the selected step's first coordinate (Eq. 18). We also assume that E M₁ exists, " +
		"since (16) bounds only the right tail of g(M).",
	Formula:    `\frac{[X_t - X_0]_1}{t} \longrightarrow \sigma\, \mathrm{E}_\pi [M^\star]_1`,
	Studies:    []string{"es.chain"},
	Hypotheses: "Cells with a stationary law and a finite rate. That is all that the proof uses, and admits some heavy tails that break (16).",
	Statistic:  "The simulated gain per generation, against σ E[M*₁] under the π that the solver finds.",
	Tolerance:  "5% of the rate, or 1% of a step where the rate is nearly 0.",
	Check:      checkProp3Rate,
}

func hasRate(c chainCell) bool { return c.regime.Stationary && c.regime.Rate.Finite }

func checkProp3Rate(all []study.Cell) claim.Finding {
	cells := chainCells(all, hasRate)
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		rate := c.Row("rate")
		comparisons = append(comparisons, c.rateIs(rate.Exact, rate.ExactError))
	}
	f := shir2016.Judge(comparisons)
	f.Tables = cellTable("The gain per generation, simulated and by Eq. 18.", cells,
		[]string{"σ", "simulated", "Eq. 18"}, func(c chainCell) []exhibit.Entry {
			return []exhibit.Entry{exhibit.Digits(c.sigma, 4), c.simulated("rate"), exhibit.Number(c.Row("rate").Exact)}
		})
	return f
}

var prop3Sign = &claim.Claim{
	ID: "es.prop3.sign", Source: claim.Printed,
	Title: "Proposition 3: the sign of the rate",
	Statement: "If the selected step's second coordinate has a negative stationary mean, the rate is positive: " +
		"a stationary δ moves by 0 on average, so the parent can only slide along the constraint.",
	Formula:    `\cos\theta\, \mathrm{E}_\pi [M^\star]_1 = -\sin\theta\, \mathrm{E}_\pi [M^\star]_2`,
	Studies:    []string{"es.chain"},
	Hypotheses: "Cells with a stationary law and a finite rate, in which E M*₂ < 0: exactly, or else by 5 standard errors.",
	Statistic:  "The simulated rate, against 0.",
	Tolerance:  "Every rate must be 5 standard errors above 0.",
	Check:      checkProp3Sign,
}

// slidesForward reports whether E M*₂ is surely negative.
func slidesForward(c chainCell) bool {
	m2 := c.Row("mean_m2")
	if model.Exists(m2.Exact) {
		return m2.Exact+shir2016.Beyond(m2.ExactError) < 0
	}
	return m2.Estimate+5*m2.Stderr < 0
}

func checkProp3Sign(all []study.Cell) claim.Finding {
	cells := chainCells(all, hasRate)
	inside, outside := exhibit.Series{Label: "E M*₂ < 0"}, exhibit.Series{Label: "outside the hypotheses"}
	var meeting []chainCell
	var least, most float64
	for _, c := range cells {
		series := &outside
		if slidesForward(c) {
			series, meeting = &inside, append(meeting, c)
		}
		rate, m2, scale := c.Row("rate"), c.Row("mean_m2").Estimate, c.sigma*math.Tan(c.theta)
		if model.Exists(m2) {
			series.Add(m2, rate.Estimate/scale, rate.Stderr/scale)
			least, most = min(least, m2), max(most, m2)
		}
	}
	f := judgeAdvance(meeting)
	f.Tables = cellTable("Simulated means of the selected step.", cells,
		[]string{"E M*₂", "rate", "hypotheses"}, func(c chainCell) []exhibit.Entry {
			return []exhibit.Entry{c.simulated("mean_m2"), c.simulated("rate"), hypotheses(slidesForward(c))}
		})
	identity := exhibit.Series{Label: "−E M*₂", Mark: exhibit.Line, X: []float64{least, most}, Y: []float64{-least, -most}}
	f.Figure = &exhibit.Figure{
		Caption: "Each point is a cell, with both coordinates simulated. The rate has the sign of −E M*₂ if they lie on the line.",
		Panels: []exhibit.Panel{{
			X: exhibit.Axis{Label: "E M*₂"}, Y: exhibit.Axis{Label: "rate / (σ tan θ)"},
			Series: exhibit.Drawn(identity, inside, outside), Rules: []exhibit.Rule{{At: 0}, {At: 0, Vertical: true}},
		}},
	}
	return f
}
