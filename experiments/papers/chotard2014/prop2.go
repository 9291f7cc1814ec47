package chotard2014

import (
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var prop2Ergodic = &claim.Claim{
	ID: "es.prop2.ergodic", Source: claim.Printed,
	Title: "Proposition 2: the distance to the constraint settles",
	Statement: "If the steps have a continuous, strictly positive density and meet (14) and (15), " +
		"the law of δₜ tends to one stationary law π from any start.",
	Formula: `\mathrm{E}\,|g(M)| < \infty,\quad 0 < \lim_{\delta\to\infty} \mathrm{E}[g(M^\star) \mid \delta] < \infty` +
		`\;\Longrightarrow\; P^t(\delta_0, \cdot) \to \pi`,
	Studies: []string{"es.chain", "es.relaxation"},
	Hypotheses: "Cells with a strictly positive density that meet (14) and (15). A cell of es.relaxation must run " +
		"long enough for the kernel to put its last law within 0.002 of π.",
	Statistic: "In es.relaxation, the share of simulated chains that end beyond each of some distances, against π. " +
		"In es.chain, the simulated long-run draws per child and mean δ, against their means under π.",
	Tolerance: "5 standard errors, with enough samples to show 0.03 in a probability or 10% in a mean.",
	Check:     checkProp2Ergodic,
}

// isErgodic reports whether a cell meets the hypotheses of the first part of Proposition 2.
func isErgodic(c chainCell) bool {
	return c.regime.Positive && c.regime.Integrable && c.regime.Limit > 0
}

func isRelaxation(c chainCell) bool { return c.Study == "es.relaxation" }

func checkProp2Ergodic(all []study.Cell) claim.Finding {
	var comparisons []shir2016.Comparison
	var early int
	for _, c := range chainCells(all, isErgodic) {
		if !isRelaxation(c) {
			comparisons = append(comparisons, c.averagesUnderPi()...)
		} else if shares, arrived := c.endsInPi(); arrived {
			comparisons = append(comparisons, shares...)
		} else {
			early++
		}
	}
	f := shir2016.Judge(comparisons)
	if early > 0 {
		f.Evidence += fmt.Sprintf(" Left out: %s of es.relaxation, where the kernel does not show that π is reached; "+
			"that takes exact values and enough `generations`.", exhibit.Count(early, "cell"))
	}
	f.Tables = slices.Concat(conditionsTable(all), startsTable(all))
	return f
}

// averagesUnderPi compares the long-run averages of a cell of es.chain with their stationary means.
func (c chainCell) averagesUnderPi() []shir2016.Comparison {
	compare := func(quantity, label string) shir2016.Comparison {
		row := c.Row(quantity)
		return shir2016.Comparison{
			Label: fmt.Sprint(label, " for ", c), Found: row.Estimate, Stderr: row.Stderr, Samples: c.Samples,
			Claimed: row.Exact, Slack: shir2016.Beyond(row.ExactError), Relevant: 0.1 * row.Exact,
		}
	}
	comparisons := []shir2016.Comparison{compare("draws_per_child", "the mean of the draws per child")}
	if c.regime.MeanDelta.Stderr {
		comparisons = append(comparisons, compare("mean_delta", "the mean of δ"))
	}
	return comparisons
}

// endsInPi compares the last simulated law of a cell of es.relaxation with π. What the kernel
// says is left of the start is allowed for, and must be next to nothing.
func (c chainCell) endsInPi() (comparisons []shir2016.Comparison, arrived bool) {
	const remainder = 0.002
	pi := c.Exact.Curve("stationary_tail")
	for i, d := range pi.X {
		if pi.Y[i] < 0.01 {
			break
		}
		last, bound := pointOf(c.Exact.Curve("tail"), d)
		left := math.Abs(last-pi.Y[i]) + bound + pi.Error[i]
		if !(left < remainder) {
			return nil, false
		}
		comparisons = append(comparisons, c.shareBeyond(d, pi.Y[i], left))
	}
	return comparisons, comparisons != nil
}

// shareBeyond compares the share of simulated chains that end beyond d with a probability.
// The comparison is silent where too few are expected on either side.
func (c chainCell) shareBeyond(d, probability, slack float64) shir2016.Comparison {
	const fewest = 100
	share, _ := pointOf(c.Simulated.Curve("tail"), d)
	variance := probability * (1 - probability)
	if variance*float64(c.Samples) < fewest {
		share = model.None
	}
	return shir2016.Comparison{
		Label: fmt.Sprintf("the share of chains from δ₀ = %.4g that end beyond %.4g for %v", c.Params.Float("start"), d, c),
		Found: share, Stderr: math.Sqrt(variance / float64(c.Samples)), Samples: c.Samples,
		Claimed: probability, Slack: slack, Relevant: 0.03,
	}
}

// pointOf returns the value of a curve at x and its error, or None if it has no point there.
func pointOf(curve model.Curve, x float64) (y, bound float64) {
	if i := slices.Index(curve.X, x); i >= 0 {
		return curve.Y[i], curve.Error[i]
	}
	return model.None, model.None
}

func conditionsTable(all []study.Cell) []exhibit.Table {
	holds := map[bool]exhibit.Entry{true: exhibit.Text("holds"), false: exhibit.Text("fails")}
	return cellTable("The conditions of Proposition 2 for each law, and the draws per child in the long run.",
		chainCells(all, func(c chainCell) bool { return !isRelaxation(c) }),
		[]string{"(14)", "limit (15)", "(16)", "regime", "hypotheses", "simulated", "under π"},
		func(c chainCell) []exhibit.Entry {
			limit := exhibit.Digits(c.Row("drift_limit").Exact, 4)
			if math.IsInf(c.regime.Limit, 1) {
				limit.Text = "∞"
			}
			return []exhibit.Entry{
				holds[c.regime.Integrable], limit, holds[c.regime.Printed], exhibit.Text(string(c.regime.Kind)),
				hypotheses(isErgodic(c)), c.simulated("draws_per_child"), exhibit.Number(c.Row("draws_per_child").Exact),
			}
		})
}

func startsTable(all []study.Cell) []exhibit.Table {
	return cellTable("The draws per child after T generations from each start.", chainCells(all, isRelaxation),
		[]string{"δ₀", "T", "hypotheses", "simulated", "under π"},
		func(c chainCell) []exhibit.Entry {
			return []exhibit.Entry{
				exhibit.Number(c.Params.Float("start")), exhibit.Number(c.Params.Float("generations")), hypotheses(isErgodic(c)),
				c.simulated("draws_per_child"), exhibit.Number(c.Row("stationary_draws").Exact),
			}
		})
}
