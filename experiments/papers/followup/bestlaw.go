package followup

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var bestLaw = &claim.Claim{
	ID: "beyond.best-law", Source: claim.FollowUp,
	Title: "Is one step law the fastest at equal variance?",
	Statement: "Scale each step law so that both coordinates have variance 1. Then none of the laws tried is the fastest " +
		"at every angle tried: each is beaten somewhere.",
	Studies: []string{"es.chain"},
	Hypotheses: "Laws whose two coordinates have the same finite variance, compared at each λ on the angles that have " +
		"two or more laws, if there are two or more such angles. The rate is proportional to the step, so scaling divides it.",
	Statistic: "For each law and λ, the clearest lead of another law over it at any angle, by simulation.",
	Tolerance: "Each law must trail somewhere by 5 standard errors. One that leads everywhere by as much is a witness.",
	Check:     checkBestLaw,
}

// deviation returns the standard deviation that both coordinates share, if they do.
func deviation(law step.Law) (sd float64, ok bool) {
	shape := law.Shape()
	x, y := math.Sqrt(shape.X.Variance), math.Sqrt(shape.Y.Variance)
	return x, math.Abs(x/y-1) < 1e-9
}

// A race holds the laws at one λ and θ, at unit variance and from the fastest down.
type race []lawCell

// races returns, for each λ, the races by ascending θ.
func races(all []study.Cell) (byLambda [][]race) {
	var cells []lawCell
	for _, c := range lawCells(all) {
		if sd, ok := deviation(c.law); ok && model.Exists(c.rate.Stderr) {
			cells = append(cells, c.per(sd))
		}
	}
	for _, atLambda := range study.GroupBy(cells, func(c lawCell) int { return c.lambda }) {
		var held []race
		for _, r := range study.GroupBy(atLambda, func(c lawCell) float64 { return c.theta }) {
			slices.SortStableFunc(r, func(a, b lawCell) int { return cmp.Compare(b.rate.Estimate, a.rate.Estimate) })
			if len(r) > 1 {
				held = append(held, r)
			}
		}
		if len(held) > 1 {
			byLambda = append(byLambda, held)
		}
	}
	return byLambda
}

// clearestLosses returns, for each law, the most significant lead of a rival over it.
func clearestLosses(held []race) (losses []shir2016.Comparison) {
	type loss struct {
		law step.Law
		shir2016.Comparison
	}
	var all []loss
	for _, r := range held {
		all = append(all, loss{r[0].law, r[1].leads(r[0])})
		for _, c := range r[1:] {
			all = append(all, loss{c.law, r[0].leads(c)})
		}
	}
	for _, ofLaw := range study.GroupBy(all, func(l loss) step.Law { return l.law }) {
		if len(ofLaw) > 1 {
			clearest := slices.MaxFunc(ofLaw, func(a, b loss) int { return cmp.Compare(a.Found/a.Stderr, b.Found/b.Stderr) })
			losses = append(losses, clearest.Comparison)
		}
	}
	return losses
}

func checkBestLaw(all []study.Cell) claim.Finding {
	byLambda := races(all)
	if byLambda == nil {
		return shir2016.Undecided("It takes simulated rates, with standard errors, of two laws that meet the hypotheses at two angles and one λ.")
	}
	var comparisons []shir2016.Comparison
	for _, held := range byLambda {
		comparisons = append(comparisons, clearestLosses(held)...)
	}
	f := shir2016.Judge(comparisons)
	table := exhibit.Table{
		Caption: "The two fastest laws at unit variance, by simulation, at some of the angles.",
		Header:  []string{"λ", "θ", "fastest", "rate", "second", "rate"},
	}
	f.Figure = &exhibit.Figure{Caption: "Rates at unit variance, and the same over the laws' mean at that angle: simulated (points) and exact (lines)."}
	for _, held := range exhibit.Spread(byLambda, 4) {
		for _, r := range exhibit.Spread(held, 4) {
			table.Rows = append(table.Rows, []exhibit.Entry{
				exhibit.Digits(float64(r[0].lambda), 7), exhibit.Digits(r[0].theta, 4),
				exhibit.Text(r[0].law.String()), r[0].simulated(), exhibit.Text(r[1].law.String()), r[1].simulated(),
			})
		}
		f.Figure.Panels = append(f.Figure.Panels, racePanels(held)...)
	}
	f.Tables = []exhibit.Table{table}
	return f
}

// racePanels draws the rates at one λ, and the same relative to their mean, where small leads show.
func racePanels(held []race) []exhibit.Panel {
	var plain, relative []lawCell
	for _, r := range held {
		var mean float64
		for _, c := range r {
			mean += c.best() / float64(len(r))
		}
		for _, c := range r {
			plain, relative = append(plain, c), append(relative, c.per(math.Abs(mean)))
		}
	}
	panel := func(label string, cells []lawCell) exhibit.Panel {
		p := exhibit.Panel{Title: fmt.Sprint("λ = ", cells[0].lambda), X: exhibit.Axis{Label: "θ"}, Y: exhibit.Axis{Label: label}}
		laws := study.GroupBy(cells, func(c lawCell) step.Law { return c.law })
		slices.SortFunc(laws, func(a, b []lawCell) int { return cmp.Compare(b[0].law.String(), a[0].law.String()) })
		for _, law := range laws {
			p.Series = append(p.Series, rateSeries(law[0].law.String(), law, func(c lawCell) float64 { return c.theta })...)
		}
		return p
	}
	return []exhibit.Panel{panel("rate at unit variance", plain), panel("rate / mean of the laws", relative)}
}
