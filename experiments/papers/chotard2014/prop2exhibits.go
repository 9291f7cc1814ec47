package chotard2014

import (
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
)

func geometricTable(cells []chainCell, meets func(chainCell) bool) []exhibit.Table {
	return cellTable("What each condition says, beside what the kernel gives: the mixing factor, the farthest log-log slope "+
		"of a tail of π that is not exponential, and the growth in the time of a tenfold fall of the gap.",
		cells, []string{"hypotheses", "by (16)", "corrected", "mixing factor", "tail slope", "growth in time"},
		func(c chainCell) []exhibit.Entry {
			says := map[bool]exhibit.Entry{true: exhibit.Text("geometric"), false: exhibit.Text("silent")}
			_, slope := tailSlopes(c.stationaryTail())
			return []exhibit.Entry{
				hypotheses(meets(c)), says[c.regime.Printed], says[c.regime.Corrected], exhibit.Digits(c.Row("mixing").Exact, 4),
				exhibit.Digits(-slope, 3), exhibit.Digits(slowing(c.Exact.Curve("gap")), 3),
			}
		})
}

// geometricFigure draws the tail of π and the gap to π. On logarithmic axes a power law is straight,
// and with a linear one for distance and time, a geometric decay is.
func geometricFigure(cells []chainCell, logarithmic bool) *exhibit.Figure {
	if relaxing := slices.DeleteFunc(slices.Clone(cells), func(c chainCell) bool { return !isRelaxation(c) }); len(relaxing) > 0 {
		cells = relaxing
	}
	tails := exhibit.Panel{X: exhibit.Axis{Label: "d", Log: logarithmic}, Y: exhibit.Axis{Label: "π(δ > d)", Log: true}}
	gaps := exhibit.Panel{
		X: exhibit.Axis{Label: "generation t", Log: logarithmic}, Y: exhibit.Axis{Label: "gap to π in draws per child", Log: true},
	}
	for _, c := range exhibit.Spread(cells, 6) {
		label, tail := c.String(), c.stationaryTail()
		if isRelaxation(c) {
			label += fmt.Sprintf(", δ₀ = %.4g", c.Params.Float("start"))
			gap := c.Exact.Curve("gap")
			gaps.Series = append(gaps.Series, exhibit.Series{Label: label, Mark: exhibit.Line, X: gap.X, Y: gap.Y}, c.simulatedGap(label))
		}
		tails.Series = append(tails.Series, exhibit.Series{Label: label, Mark: exhibit.Line, X: tail.X, Y: tail.Y})
		if last := c.Simulated.Curve("tail"); len(last.X) > 0 {
			tails.Series = append(tails.Series, exhibit.Series{Label: label, X: last.X, Y: last.Y, Error: last.Error})
		}
	}
	f := &exhibit.Figure{Panels: []exhibit.Panel{tails}, Caption: "The tail of π from the kernel."}
	if gaps.Series != nil {
		f.Panels = append(f.Panels, gaps)
		f.Caption = "The tail of π, and how the law of δₜ approaches π. Lines come from the kernel. Points are simulated: " +
			"the chains' last generation, and the gap as long as it stands out from the noise."
	}
	if logarithmic {
		f.Caption += " A straight line is a power law."
	} else {
		f.Caption += " A straight line is a geometric decay."
	}
	if tails.Series == nil {
		return nil
	}
	return f
}

// simulatedGap returns the distance of the simulated draws from their mean under π, while the
// exact one is four standard errors or more.
func (c chainCell) simulatedGap(label string) exhibit.Series {
	s, draws := exhibit.Series{Label: label}, c.Simulated.Curve("draws")
	for i, t := range draws.X {
		if gap, _ := pointOf(c.Exact.Curve("gap"), t); model.Exists(draws.Error[i]) && gap > 4*draws.Error[i] {
			s.Add(t, math.Abs(draws.Y[i]-c.Row("stationary_draws").Exact), draws.Error[i])
		}
	}
	return s
}
