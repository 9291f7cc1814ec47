package followup

import (
	"cmp"
	"fmt"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
	"esrepro/experiments/papers/chotard2014"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var backwards = &claim.Claim{
	ID: "beyond.backwards", Source: claim.FollowUp,
	Title: "Where does the strategy go backwards?",
	Statement: "If a copula makes the strategy go backwards at all, it does so below one critical angle, " +
		"where the constraint almost faces the gradient, and goes forwards above it.",
	Studies: []string{"es.chain"},
	Hypotheses: "Sweeps of θ for steps from a copula, in which the simulated rate is 5 standard errors below 0 at one angle " +
		"and as far above 0 at another.",
	Statistic: "The sign of each simulated rate that is 5 standard errors from 0: negative up to the last such negative one, positive beyond.",
	Tolerance: "One clearly positive rate at a smaller angle than a clearly negative one is a witness.",
	Check:     checkBackwards,
}

// A turn is the angle at which the rate of a sweep changes sign.
type turn struct {
	lawCell
	simulated, exact estimate.Root
}

func checkBackwards(all []study.Cell) claim.Finding {
	cells := slices.DeleteFunc(lawCells(all), func(c lawCell) bool { return c.copula().Family == "" })
	z := shir2016.Threshold(len(cells))
	forwards := func(c lawCell) bool { return c.rate.Estimate > z*c.rate.Stderr }
	back := func(c lawCell) bool { return c.rate.Estimate < -z*c.rate.Stderr }
	var comparisons []shir2016.Comparison
	var turns []turn
	for _, sweep := range study.GroupBy(cells, func(c lawCell) string { return fmt.Sprint(c.law, c.lambda) }) {
		if !slices.ContainsFunc(sweep, forwards) || !slices.ContainsFunc(sweep, back) {
			continue
		}
		for i, c := range sweep {
			if forwards(c) || back(c) {
				comparisons = append(comparisons, c.sign(slices.ContainsFunc(sweep[i:], back)))
			}
		}
		turns = append(turns, turn{
			sweep[0],
			turningAngle(sweep, func(r study.Row) (y, stderr float64) { return r.Estimate, r.Stderr }),
			turningAngle(sweep, func(r study.Row) (y, stderr float64) { return r.Exact, 0 }),
		})
	}
	if turns == nil {
		return shir2016.Undecided("No sweep of θ has simulated rates clearly on both sides of 0. Near the critical angle that takes some 1e6 samples.")
	}
	f := shir2016.Judge(comparisons)
	slices.SortStableFunc(turns, func(a, b turn) int {
		return cmp.Or(cmp.Compare(a.lambda, b.lambda), cmp.Compare(a.copula().Family, b.copula().Family), cmp.Compare(a.tau(), b.tau()))
	})
	f.Tables = chotard2014.TableOf("The critical angle, interpolated between the angles of each sweep.", turns,
		[]string{"steps", "τ", "λ", "simulated", "exact"}, func(t turn) []exhibit.Entry {
			return []exhibit.Entry{
				exhibit.Text(t.law.String()), exhibit.Digits(t.tau(), 3), exhibit.Digits(float64(t.lambda), 7),
				exhibit.Estimate(t.simulated.At, t.simulated.Error), exhibit.Estimate(t.exact.At, t.exact.Error),
			}
		})
	f.Figure = backwardsFigure(turns)
	return f
}

func (c lawCell) sign(negative bool) shir2016.Comparison {
	relation := shir2016.Above
	if negative {
		relation = shir2016.Below
	}
	return shir2016.Comparison{
		Label: fmt.Sprintf("the rate for %v, λ = %d, θ = %.4g", c.law, c.lambda, c.theta),
		Found: c.rate.Estimate, Stderr: c.rate.Stderr, Samples: c.samples, Relation: relation,
	}
}

// turningAngle interpolates rate/θ, which unlike the rate does not vanish with θ.
func turningAngle(sweep []lawCell, route func(study.Row) (y, stderr float64)) estimate.Root {
	var x, y, stderr []float64
	for _, c := range sweep {
		value, err := route(c.per(c.theta).rate)
		x, y, stderr = append(x, c.theta), append(y, value), append(stderr, err)
	}
	if root, ok := estimate.Crossing(x, y, stderr); ok {
		return root
	}
	return estimate.Root{At: model.None, Error: model.None}
}

func backwardsFigure(turns []turn) *exhibit.Figure {
	panel := exhibit.Panel{X: exhibit.Axis{Label: "Kendall's τ"}, Y: exhibit.Axis{Label: "θ"}}
	label := func(t turn) string {
		return fmt.Sprintf("%s, %v × %v, λ = %d", familyOf([]lawCell{t.lawCell}), t.joined.X, t.joined.Y, t.lambda)
	}
	for _, family := range study.GroupBy(turns, label) {
		name := label(family[0])
		region, line, points := exhibit.Series{Label: name, Mark: exhibit.Region}, exhibit.Series{Label: name, Mark: exhibit.Line}, exhibit.Series{Label: name}
		region.Add(family[0].tau(), 0, 0)
		for _, t := range family {
			region.Add(t.tau(), t.simulated.At, 0)
			line.Add(t.tau(), t.exact.At, 0)
			points.Add(t.tau(), t.simulated.At, t.simulated.Error)
		}
		region.Add(family[len(family)-1].tau(), 0, 0)
		panel.Series = append(panel.Series, region, line, points)
	}
	return &exhibit.Figure{Caption: "The critical angle against Kendall's τ. In the shaded region below it, the strategy goes backwards.", Panels: []exhibit.Panel{panel}}
}
