package followup

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var dependence = &claim.Claim{
	ID: "beyond.dependence", Source: claim.FollowUp,
	Title: "Does dependence between the coordinates help?",
	Statement: "Positive dependence slows the strategy. With equal marginals and θ ≥ π/4, the rate falls as Kendall's τ " +
		"rises from 0 within each copula family: a step that gains more in f then tends to be infeasible.",
	Studies:    []string{"es.chain"},
	Hypotheses: "Steps from a copula with τ ≥ 0 and two equal marginals, at θ ≥ π/4. Independence belongs to every family. Other cells are only drawn.",
	Statistic:  "The difference in simulated rate between neighbouring values of τ in one family, at the same marginals, λ and θ.",
	Tolerance:  "Every difference must be 5 standard errors above 0.",
	Check:      checkDependence,
}

// familySweeps returns the cells that differ only in their copula, family by family and by ascending τ.
func familySweeps(cells []lawCell) (settings [][][]lawCell) {
	cells = slices.DeleteFunc(cells, func(c lawCell) bool { return c.copula().Family == "" })
	for _, setting := range study.GroupBy(cells, lawCell.setting) {
		var sweeps [][]lawCell
		for _, family := range copula.Families {
			sweep := slices.DeleteFunc(slices.Clone(setting), func(c lawCell) bool {
				return c.copula().Family != family.Name && !c.copula().Independent()
			})
			slices.SortFunc(sweep, func(a, b lawCell) int { return cmp.Compare(a.tau(), b.tau()) })
			if familyOf(sweep) != "" {
				sweeps = append(sweeps, sweep)
			}
		}
		if sweeps != nil {
			settings = append(settings, sweeps)
		}
	}
	return settings
}

// familyOf returns the title of the family of a sweep, or nothing if it has only independence.
func familyOf(sweep []lawCell) string {
	for _, c := range sweep {
		if !c.copula().Independent() {
			return copula.Find(c.copula().Family).Title
		}
	}
	return ""
}

func checkDependence(all []study.Cell) claim.Finding {
	settings := familySweeps(lawCells(all))
	var comparisons []shir2016.Comparison
	for _, sweep := range slices.Concat(settings...) {
		for i, c := range sweep[:len(sweep)-1] {
			if c.joined.X == c.joined.Y && c.tau() >= 0 && c.theta > math.Pi/4-1e-6 {
				comparisons = append(comparisons, c.leads(sweep[i+1]))
			}
		}
	}
	f := shir2016.Judge(comparisons)
	if settings == nil {
		return f
	}
	table := exhibit.Table{
		Caption: "Simulated rates at the least and the greatest τ of each family.",
		Header:  []string{"setting", "family", "least τ", "rate", "greatest τ", "rate"},
	}
	f.Figure = &exhibit.Figure{Caption: "The rate against Kendall's τ: simulated (points) and exact (lines). Below 0 the strategy goes backwards."}
	for _, sweeps := range exhibit.Spread(settings, 4) {
		setting := sweeps[0][0].setting()
		panel := exhibit.Panel{Title: setting, X: exhibit.Axis{Label: "Kendall's τ"}, Y: exhibit.Axis{Label: "rate / σ"}, Rules: []exhibit.Rule{{At: 0}}}
		for _, sweep := range sweeps {
			first, last := sweep[0], sweep[len(sweep)-1]
			table.Rows = append(table.Rows, []exhibit.Entry{
				exhibit.Text(setting), exhibit.Text(familyOf(sweep)),
				exhibit.Digits(first.tau(), 3), first.simulated(), exhibit.Digits(last.tau(), 3), last.simulated(),
			})
			panel.Series = append(panel.Series, rateSeries(familyOf(sweep), sweep, lawCell.tau)...)
		}
		f.Figure.Panels = append(f.Figure.Panels, panel)
	}
	f.Tables = []exhibit.Table{table}
	return f
}

// setting names a cell but for its copula.
func (c lawCell) setting() string {
	return fmt.Sprintf("%v × %v, λ = %d, θ = %.6g", c.joined.X, c.joined.Y, c.lambda, c.theta)
}
