package chotard2014

import (
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// A chainCell is a cell with steps, λ, θ and perhaps σ, with those keys read.
type chainCell struct {
	study.Cell
	law          step.Law
	lambda       int
	theta, sigma float64
	regime       regime.Regime
}

// chainCells reads the cells, and returns those that meet some hypotheses.
func chainCells(cells []study.Cell, meets func(chainCell) bool) []chainCell {
	var kept []chainCell
	for _, cell := range cells {
		p := cell.Params
		c := chainCell{Cell: cell, law: step.New(p.Table("steps")), lambda: p.Int("lambda"), theta: p.Float("theta"), sigma: 1}
		if sigma, ok := p.Get("sigma").(param.Number); ok {
			c.sigma = float64(sigma)
		}
		if c.regime = regime.Of(c.law, c.lambda, c.theta); meets(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

// steps names the law, and says if it is only part of a covariance, all of which the printed Lemma 3 uses.
func (c chainCell) steps() string {
	if hasNormalSteps(c) {
		if n := len(c.Params.Table("steps").Matrix("covariance")); n > 2 {
			return fmt.Sprintf("%v (the leading block of %d × %[2]d)", c.law, n)
		}
	}
	return c.law.String()
}

func (c chainCell) String() string {
	name := fmt.Sprintf("%s, λ = %d, θ = %.4g", c.steps(), c.lambda, c.theta)
	if c.sigma != 1 {
		name += fmt.Sprintf(", σ = %.4g", c.sigma)
	}
	return name
}

// stepScale returns σ times the width of the first marginal: its standard deviation, if it is normal.
func (c chainCell) stepScale() float64 {
	peak, _, _ := c.law.First(0)
	return c.sigma / (peak * math.Sqrt(2*math.Pi))
}

// rateIs compares the simulated rate with a computed one. A deviation is relevant from 5% of the
// rate, or from 1% of a step where the rate is nearly 0.
func (c chainCell) rateIs(claimed, bound float64) shir2016.Comparison {
	rate := c.Row("rate")
	return shir2016.Comparison{
		Label: fmt.Sprint("the rate for ", c), Found: rate.Estimate, Stderr: rate.Stderr, Samples: c.Samples,
		Claimed: claimed, Slack: shir2016.Beyond(bound), Relevant: max(0.05*math.Abs(claimed), 0.01*c.stepScale()),
	}
}

// judgeAdvance tests that the simulated rate of every cell is positive.
func judgeAdvance(cells []chainCell) claim.Finding {
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		comparison := c.rateIs(0, 0)
		comparison.Relation = shir2016.Above
		comparisons = append(comparisons, comparison)
	}
	return shir2016.Judge(comparisons)
}

// simulated returns a quantity's estimate with its standard error.
func (c chainCell) simulated(quantity string) exhibit.Entry {
	row := c.Row(quantity)
	return exhibit.Estimate(row.Estimate, row.Stderr)
}

// cellTable returns a table with the steps, λ and θ of each cell, and then its entries. Of many
// cells it shows an even selection.
func cellTable(caption string, cells []chainCell, header []string, entries func(chainCell) []exhibit.Entry) []exhibit.Table {
	return TableOf(caption, cells, slices.Concat([]string{"steps", "λ", "θ"}, header), func(c chainCell) []exhibit.Entry {
		keys := []exhibit.Entry{exhibit.Text(c.steps()), exhibit.Digits(float64(c.lambda), 7), exhibit.Digits(c.theta, 4)}
		return append(keys, entries(c)...)
	})
}
