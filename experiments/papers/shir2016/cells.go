package shir2016

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian/exact"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// tableRows is the most rows in a claim's table. The summaries hold all.
const tableRows = 16

// Name describes a cell's Hessian, with its μ and its parent where they are not the paper's.
func Name(c study.Cell) string {
	h, l := c.Params.Table("hessian"), landscape.Of(c.Params)
	name := fmt.Sprintf("n = %d", l.N())
	if excess := l.Condition() - 1; excess >= 0.1 {
		name += fmt.Sprintf(", κ = %v", exhibit.Digits(l.Condition(), 3))
	} else if excess > 0 {
		name += fmt.Sprintf(", κ = 1 + %v", exhibit.Digits(excess, 2))
	}
	switch {
	case h.Has("name"):
		name = h.Text("name")
	case l.Isotropic():
		name = "sphere, " + name
	case h.Has("family") && h.Text("rotation") != "none" && h.Text("family") != "random":
		name = fmt.Sprintf("%s, %s, %s rotation", h.Text("family"), name, h.Text("rotation"))
	case h.Has("family"):
		name = h.Text("family") + ", " + name
	}
	if h.Has("instance") && h.Int("instance") != 1 {
		name += fmt.Sprintf(", instance %d", h.Int("instance"))
	}
	if c.Params.Float("mu") > 1 {
		name += fmt.Sprintf(", μ = %v", c.Params.Get("mu"))
	}
	if c.Params.Has("parent") {
		name += ", parent " + exhibit.Shorten(c.Params.Get("parent").String(), 30)
	}
	return name
}

// Label is Name with the cell's λ, ψ or ε.
func Label(c study.Cell) string {
	if c.Params.Has("psi") {
		return fmt.Sprintf("%s at ψ = %v", Name(c), exhibit.Digits(c.Params.Float("psi"), 4))
	}
	if c.Params.Has("tolerance") {
		return fmt.Sprintf("%s at ε = %v", Name(c), exhibit.Percent(c.Params.Float("tolerance")))
	}
	return fmt.Sprintf("%s at λ = %v", Name(c), exhibit.Number(c.Params.Float("lambda")))
}

// spread returns the standard deviation of a cell's eigenvalues over their mean.
func spread(c study.Cell) float64 {
	l := landscape.Of(c.Params)
	if l.Isotropic() {
		return 0
	}
	mean, deviation := stat.PopMeanStdDev(l.Eigenvalues, nil)
	return deviation / mean
}

// Where returns the cells that meet a condition.
func Where(cells []study.Cell, meets func(study.Cell) bool) []study.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c study.Cell) bool { return !meets(c) })
}

// Groups gathers the cells that differ only in one key or in how they were sampled, each group by
// that key's ascending value.
func Groups(cells []study.Cell, key string) [][]study.Cell {
	groups := study.GroupBy(cells, func(c study.Cell) string { return c.Params.Without(key, "sampler", "full_covariance").Canonical() })
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b study.Cell) int { return cmp.Compare(a.Params.Float(key), b.Params.Float(key)) })
	}
	return groups
}

// ByExperiment gathers the cells of each experiment.
func ByExperiment(cells []study.Cell) [][]study.Cell {
	return study.GroupBy(cells, func(c study.Cell) string { return c.Experiment })
}

// AgainstExact compares the estimate of a variance, or of another mean of squares, with its exact
// value. A deviation of 10% must show.
func AgainstExact(c study.Cell, r study.Row) Comparison {
	if r.Estimate < r.Exact { // one that falls short understates its own error in proportion
		r.Stderr *= r.Exact / r.Estimate
	}
	return Comparison{
		Label: r.Quantity + " for " + Label(c), Found: r.Estimate, Stderr: r.Stderr, Samples: c.Samples,
		Claimed: r.Exact, Slack: Beyond(r.ExactError), Relevant: 0.1 * r.Exact,
	}
}

// Variances compares the simulated variance in each eigenspace with its exact value.
func Variances(c study.Cell) (all []Comparison) {
	for _, s := range landscape.Of(c.Params).Spaces {
		all = append(all, AgainstExact(c, c.Row(indexed("variance", s.From))))
	}
	return all
}

// Observed starts a comparison with a quantity: simulated if the cell was, and otherwise exact.
func Observed(c study.Cell, quantity string) Comparison {
	r := c.Row(quantity)
	if c.Samples == 0 {
		return Comparison{Found: r.Exact, Slack: Beyond(r.ExactError)}
	}
	return Comparison{Found: r.Estimate, Stderr: r.Stderr, Samples: c.Samples}
}

// DirectNote returns the caveat that evidence needs if it rests on the direct sampler.
func DirectNote(cells []study.Cell) string {
	if !slices.ContainsFunc(cells, func(c study.Cell) bool { return Sampled.Holds(c) && !AllDrawn.Holds(c) }) {
		return ""
	}
	return " Some estimates come from the direct sampler, which shares the CDF F with the exact values."
}

// approximating restricts a check to the cells for which Eq. 30 is defined, and gives them the exact
// values of hessian.approximation, which it computes for the cells of hessian.winners.
func approximating(check func([]study.Cell) claim.Finding, hypotheses ...Hypothesis) func([]study.Cell) claim.Finding {
	selecting := Hypothesis{"λ ≥ 2", func(c study.Cell) bool { return c.Params.Float("lambda") >= 2 }}
	return Given(func(cells []study.Cell) claim.Finding {
		for i, c := range cells {
			if !model.Exists(c.Row("a_star").Exact) {
				cells[i].Exact, _ = exact.Approximation(context.Background(), c.Params) // fails only when cancelled
			}
		}
		return check(cells)
	}, append(hypotheses, OneWinner, AtOptimum, selecting)...)
}

// indexed returns the name of a quantity for eigenvector k, counted from 0.
func indexed(quantity string, k int) string { return fmt.Sprintf("%s_%d", quantity, k+1) }

// simulated returns a quantity's estimate for a table.
func simulated(c study.Cell, quantity string) exhibit.Entry {
	r := c.Row(quantity)
	return exhibit.Estimate(r.Estimate, r.Stderr)
}

// denoised rounds to 12 decimals, so that a table shows no rounding errors.
func denoised(x float64) float64 { return math.Round(1e12*x) / 1e12 }

// WithTable adds a table to a finding, thinned to so many rows, unless it has none.
func WithTable(f claim.Finding, table exhibit.Table, rows int) claim.Finding {
	if len(table.Rows) > rows {
		table.Caption += fmt.Sprintf(" Shown: %d of %d rows.", rows, len(table.Rows))
		table.Rows = exhibit.Spread(table.Rows, rows)
	}
	if table.Rows != nil {
		f.Tables = append(f.Tables, table)
	}
	return f
}
