package followup

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var collapse = &claim.Claim{
	ID: "beyond.collapse", Source: claim.FollowUp,
	Title: "When does the step size collapse at the constraint?",
	Statement: "The problem is unbounded, so σ should grow. Yet each rule has a critical angle: for smaller θ, σ shrinks " +
		"geometrically and the strategy stalls on the constraint, and for larger θ it grows. More children lower that angle.",
	Formula:    `\Lambda = \lim_{t \to \infty} \frac{1}{t} \ln \frac{\sigma_t}{\sigma_0} < 0 \iff \theta < \theta_c`,
	Studies:    []string{"es.adaptive"},
	Hypotheses: "Sweeps of θ under the constraint in which Λ clearly takes both signs.",
	Statistic: "The sign of each Λ that is clear of 0, against its side of the first zero. That zero is interpolated in ln θ through " +
		"five cells; its error covers noise and interpolation. And the zero at the greatest λ of a rule and a law, against that at the least.",
	Tolerance: "One Λ or one pair of angles that is 5 standard errors on the wrong side is a witness.",
	Check:     checkCollapse,
}

// A critical angle belongs to a sweep of θ, for which its first cell stands.
type critical struct {
	adaptiveCell
	simulated, slow estimate.Root // slow is None where no slow limit is known
}

// zero returns the angle at which some values of a sweep first change sign, or None.
func zero(sweep []adaptiveCell, value func(adaptiveCell) (y, stderr float64)) estimate.Root {
	var logs, ys, errors []float64
	for _, c := range sweep {
		y, stderr := value(c)
		logs, ys, errors = append(logs, math.Log(c.Theta)), append(ys, y), append(errors, stderr)
	}
	root, ok := estimate.Crossing(logs, ys, errors)
	if !ok {
		return estimate.Root{At: model.None, Error: model.None}
	}
	return estimate.Root{At: math.Exp(root.At), Error: math.Exp(root.At) * root.Error}
}

func checkCollapse(all []study.Cell) claim.Finding {
	cells := adaptiveCells(all, func(c adaptiveCell) bool { return c.Constrained })
	clearly := shir2016.Threshold(2 * len(cells))
	var angles []critical
	var comparisons []shir2016.Comparison
	for _, sweep := range study.Sweeps(cells, "theta") {
		side := func(sign float64) func(adaptiveCell) bool {
			return func(c adaptiveCell) bool { return sign*c.rate.Estimate > clearly*c.rate.Stderr }
		}
		if !slices.ContainsFunc(sweep, side(-1)) || !slices.ContainsFunc(sweep, side(1)) {
			continue
		}
		angle := critical{
			sweep[0],
			zero(sweep, func(c adaptiveCell) (y, stderr float64) { return c.rate.Estimate, c.rate.Stderr }),
			zero(sweep, func(c adaptiveCell) (y, stderr float64) { return c.Row("slow_limit").Exact, 0 }),
		}
		angles = append(angles, angle)
		for _, c := range sweep {
			if relation := shir2016.Above; side(-1)(c) || side(1)(c) {
				if c.Theta < angle.simulated.At {
					relation = shir2016.Below
				}
				comparisons = append(comparisons, c.compare(relation, 0))
			}
		}
	}
	if angles == nil {
		return shir2016.Undecided("In no sweep of θ does Λ clearly take both signs: it takes a wider sweep, or more samples.")
	}

	strategies := study.GroupBy(angles, func(a critical) string { return a.Params.Without("theta", "lambda").Canonical() })
	for _, byLambda := range strategies {
		slices.SortFunc(byLambda, func(a, b critical) int { return cmp.Compare(a.Problem.Lambda, b.Problem.Lambda) })
		if few, many := byLambda[0], byLambda[len(byLambda)-1]; len(byLambda) > 1 {
			comparisons = append(comparisons, shir2016.Comparison{
				Label: "the critical angle for " + many.strategy(), Found: many.simulated.At, Samples: many.Samples,
				Stderr: math.Hypot(few.simulated.Error, many.simulated.Error), Relation: shir2016.Below, Claimed: few.simulated.At,
			})
		}
	}
	f := shir2016.Judge(comparisons)
	table := exhibit.Table{
		Caption: "The angle below which σ collapses, and its exact limit under slow adaptation where one is known.",
		Header:  []string{"rule", "steps", "λ", "critical angle", "slow limit"},
	}
	for _, a := range slices.Concat(strategies...) {
		table.Rows = append(table.Rows, a.entries(exhibit.Estimate(a.simulated.At, a.simulated.Error), exhibit.Estimate(a.slow.At, a.slow.Error)))
	}
	f.Figure = collapseFigure(strategies)
	return shir2016.WithTable(f, table, 30)
}

// collapseFigure draws the critical angle against λ: by rule for standard normal steps, and by law
// for the others.
func collapseFigure(strategies [][]critical) *exhibit.Figure {
	var byRule, byLaw []exhibit.Series
	var lawRule adaptation.Rule // that of the other steps, unless a label names another
	slow := exhibit.Series{Label: "slow limit, normal steps", Mark: exhibit.Dashed}
	for _, byLambda := range strategies {
		var simulated exhibit.Series
		limit := exhibit.Series{Label: slow.Label, Mark: slow.Mark}
		for _, a := range byLambda {
			simulated.Add(float64(a.Problem.Lambda), a.simulated.At, a.simulated.Error)
			if model.Exists(a.slow.At) {
				limit.Add(float64(a.Problem.Lambda), a.slow.At, 0)
			}
		}
		if len(limit.X) > len(slow.X) {
			slow = limit
		}
		panel, first := &byRule, byLambda[0]
		if simulated.Label = first.Rule.String(); first.Problem.Law != step.Standard {
			panel, simulated.Label = &byLaw, first.Problem.Law.String()
			if lawRule == nil {
				lawRule = first.Rule
			} else if first.Rule != lawRule {
				simulated.Label += "; " + first.Rule.String()
			}
		}
		*panel = append(*panel, exhibit.Series{Label: simulated.Label, Mark: exhibit.Path, X: simulated.X, Y: simulated.Y}, simulated)
	}

	figure := &exhibit.Figure{Caption: "The critical angle against the number of children. Below a curve, σ collapses."}
	add := func(title string, series []exhibit.Series) {
		if series != nil {
			figure.Panels = append(figure.Panels, exhibit.Panel{
				Title: title, X: exhibit.Axis{Label: "λ", Log: true}, Y: exhibit.Axis{Label: "critical angle"},
				Series: exhibit.Drawn(append(series, slow)...),
			})
		}
	}
	add("standard normal steps", byRule)
	add(fmt.Sprint(lawRule), byLaw)
	return figure
}
