package chotard2014

import (
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var tailsClaim = &claim.Claim{
	ID: "es.tails", Source: claim.Printed,
	Title: "Discussion: heavy tails slow Monte Carlo down",
	Statement: "The conditions for ergodicity admit some heavy-tailed steps, but exponentially light tails give " +
		"geometric ergodicity, and with it Monte Carlo averages that converge faster.",
	Studies: []string{"es.replicates"},
	Hypotheses: "Ergodic cells with heavy tails, each beside a geometrically ergodic cell of the same λ, θ and length. " +
		"Steps without a mean are outside the hypotheses, and shown as a control.",
	Statistic: "The exponent a with which the median absolute error over replicates falls, as t^−a. It must be positive for the rate. " +
		"It must be below that of light tails for each average whose terms have a tail index up to 1.75; from index 2 on, only the constant differs.",
	Tolerance: "Each inequality must hold by 5 standard errors.",
	Check:     checkTails,
}

func checkTails(all []study.Cell) claim.Finding {
	cells := chainCells(all, func(chainCell) bool { return true })
	var converges, slower []shir2016.Comparison
	for _, heavy := range cells {
		i := slices.IndexFunc(cells, func(c chainCell) bool {
			return c.regime.Kind == regime.Geometric && c.Params.Without("steps").Canonical() == heavy.Params.Without("steps").Canonical()
		})
		if heavy.regime.Kind != regime.Ergodic || i < 0 {
			continue
		}
		converges = append(converges, decayOf(heavy, "rate_decay", shir2016.Above, study.Row{}))
		if m := heavy.regime.Rate; m.Finite && m.Index <= 1.75 {
			slower = append(slower, decayOf(heavy, "rate_decay", shir2016.Below, cells[i].Row("rate_decay")))
		}
		if m := heavy.regime.MeanDelta; m.Finite && m.Index <= 1.75 {
			slower = append(slower, decayOf(heavy, "mean_delta_decay", shir2016.Below, cells[i].Row("mean_delta_decay")))
		}
	}
	f := shir2016.Judge(slices.Concat(converges, slower))
	if converges == nil {
		f = shir2016.Undecided("It takes two cells that differ only in `steps`: one with light tails, and an ergodic one with heavy tails.")
	} else if f.Verdict == claim.Supported && shir2016.Judge(slower).Verdict != claim.Supported {
		f = shir2016.Undecided("The averages converge, but no cell has tails heavy enough to show a slower exponent.")
	}
	f.Tables = cellTable("Exponents of t: the decay of the median error of each finite mean, "+
		"and the growth of the median gain per generation where the rate is infinite.", cells,
		[]string{"regime", "error of the rate", "error of E δ", "gain"}, func(c chainCell) []exhibit.Entry {
			return []exhibit.Entry{
				exhibit.Text(string(c.regime.Kind)), c.simulated("rate_decay"), c.simulated("mean_delta_decay"), c.simulated("rate_growth"),
			}
		})
	return f
}

// decayOf compares a cell's exponent with another.
func decayOf(c chainCell, quantity string, relation shir2016.Relation, other study.Row) shir2016.Comparison {
	row := c.Row(quantity)
	return shir2016.Comparison{
		Label: fmt.Sprintf("the %s for %v", es.Replicates.Quantity(quantity).Symbol, c),
		Found: row.Estimate, Stderr: math.Hypot(row.Stderr, other.Stderr), Samples: c.Samples,
		Relation: relation, Claimed: other.Estimate,
	}
}
