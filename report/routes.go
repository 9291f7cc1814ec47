package report

import (
	"fmt"
	"math"
	"strconv"

	"esrepro/experiments/exhibit"
	"esrepro/report/internal/table"
)

// agreementSentence says how the routes compare, after a space, or nothing if no number has both.
func (w *writer) agreementSentence() string {
	r := w.Routes
	switch {
	case r.Disagreements != nil:
		return " **Simulation and exact values [disagree](#disagreements).**"
	case r.Quantities+r.Points == 0:
		return ""
	}
	return fmt.Sprintf(" Simulation and exact values agree on the %s and %s that have both, with error bars. "+
		"The widest gap is %.1f standard errors; among so many, only %.1f would rule out chance.",
		exhibit.Count(r.Quantities, "distinct number"), exhibit.Count(r.Points, "curve point"), r.Largest, r.Threshold)
}

// writeDisagreements opens a report whose routes disagree.
func (p *page) writeDisagreements() {
	if p.Routes.Disagreements == nil {
		return
	}
	p.Heading(2, "disagreements", "Simulation and exact values disagree")
	p.Paragraph("**Do not rely on the numbers below.** The two routes differ by more than chance "+
		"explains among %s. So a value or an error bar of this program is wrong. That is no evidence on any claim, "+
		"so those that rest on these cells are inconclusive, as is any refutation by a related study. Where a row "+
		"counts several cells, z is for all of them together, and the one with the widest gap is shown.",
		exhibit.Count(p.Routes.Quantities+p.Routes.Points, "comparison"))
	t := exhibit.Table{Caption: "The disagreements.", Stub: 3, Header: []string{"experiment", "cell", "number", "simulated", "exact", "cells", "z"}}
	for _, d := range p.Routes.Disagreements {
		t.Rows = append(t.Rows, []exhibit.Entry{
			exhibit.Text(d.Cell.Experiment), exhibit.Text(d.Cell.Label()), exhibit.Text(d.Name()),
			exhibit.Estimate(d.Estimate, d.Stderr), exhibit.Number(d.Exact),
			{Text: strconv.Itoa(max(d.Pooled, 1)), Numeric: true}, exhibit.Digits(math.Round(10*d.Z)/10, 4),
		})
	}
	p.table(table.From(t, claimRows), "")
}
