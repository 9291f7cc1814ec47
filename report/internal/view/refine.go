package view

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
)

// The lines of a figure may take so many further cells, and one more for each cell of their own. Its contours may
// take contourBudget. The roughest steps come first.
const lineBudget, contourBudget = 30, 200

// Refined returns the figure with true curves for its exact lines and contours. It computes further cells where
// the picture needs them, and always the same ones for the same results.
func (f *Figure) Refined(ctx context.Context) (exhibit.Figure, error) {
	refined := f.Figure
	refined.Panels = slices.Clone(f.Panels)
	for i := range refined.Panels {
		refined.Panels[i].Series = slices.Clone(refined.Panels[i].Series)
	}
	var curves []*curve
	budget := lineBudget
	for _, t := range f.tracks {
		if c := newCurve(t); len(c.samples) > 1 {
			curves, budget = append(curves, c), budget+len(c.samples)
		}
	}
	for budget > 0 {
		splits := roughSteps(curves, budget)
		if len(splits) == 0 {
			break
		}
		if err := solve(ctx, splits); err != nil {
			return refined, err
		}
		budget -= len(splits)
	}
	for _, c := range curves {
		c.redraw(&refined)
	}
	for _, s := range f.sampled {
		s.smooth(&refined.Panels[s.board].Series[s.series])
	}
	for _, c := range f.contours {
		if err := c.refine(ctx, &refined, contourBudget/len(f.contours)); err != nil {
			return refined, err
		}
	}
	return refined, nil
}

// Refinable returns the number of lines and contours that Refined may change.
func (f *Figure) Refinable() int { return len(f.tracks) + len(f.contours) + len(f.sampled) }

// A bisection is a new sample in the middle of a step.
type bisection struct {
	*curve
	sample
	roughness float64
}

// roughSteps returns the samples to add next, the most needed first.
func roughSteps(curves []*curve, budget int) []bisection {
	var wanted []bisection
	for _, c := range curves {
		for i, roughness := range c.roughness() {
			from := &c.samples[i]
			at, ok := c.key.middle(c.along.key, from.at, c.samples[i+1].at)
			if !ok || from.closed || !(roughness > 1) {
				continue
			}
			cell, err := c.vary(from.cell, at)
			if from.closed = err != nil; err == nil {
				wanted = append(wanted, bisection{c, sample{at: at, cell: cell}, roughness})
			}
		}
	}
	slices.SortStableFunc(wanted, func(a, b bisection) int { return cmp.Compare(b.roughness, a.roughness) })
	// Half of what is left stays for the steps that prove rough only after these.
	return wanted[:min(len(wanted), (budget+1)/2)]
}

// solve computes new samples, in as few batches as it can, and puts them in their curves.
func solve(ctx context.Context, splits []bisection) error {
	type kind struct {
		*design
		names string
	}
	kindOf := func(b bisection) kind { return kind{b.design, strings.Join(b.names, " ")} }
	for _, batch := range study.GroupBy(splits, kindOf) {
		cells := make([]study.Cell, len(batch))
		for i, b := range batch {
			cells[i] = b.cell
		}
		rows, err := batch[0].Probe(ctx, cells, batch[0].rowNames())
		if err != nil {
			return err
		}
		for i, b := range batch {
			b.rows = rows[i]
			b.insert(b.sample)
		}
	}
	return nil
}
