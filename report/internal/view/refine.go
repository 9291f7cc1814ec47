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

// visible is how many times the tolerance a line must be in doubt before a spent budget is worth a note: 2% of its
// range, by an estimate that errs on the safe side.
const visible = 5

// Refined returns the figure with true curves for its exact lines and contours. It computes further cells where
// the picture needs them, and always the same ones for the same results. If its budget does not reach, it adds that
// to what the figure leaves out.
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
		splits := roughSteps(curves)
		if len(splits) == 0 {
			break
		}
		// Half of what is left stays for the steps that prove rough only after these.
		splits = splits[:min(len(splits), (budget+1)/2)]
		if err := solve(ctx, splits); err != nil {
			return refined, err
		}
		budget -= len(splits)
	}
	unfinished := map[*curve]bool{}
	for _, b := range roughSteps(curves) {
		if b.roughness > visible {
			unfinished[b.curve] = true
		}
	}
	for _, c := range curves {
		c.redraw(&refined)
	}
	for _, s := range f.sampled {
		s.smooth(&refined.Panels[s.board].Series[s.series])
	}
	rough := len(unfinished)
	for _, c := range f.contours {
		fine, err := c.refine(ctx, &refined, contourBudget/len(f.contours))
		if err != nil {
			return refined, err
		}
		if !fine {
			rough++
		}
	}
	if rough > 0 {
		refined.Omitted = append(slices.Clip(f.Omitted), "detail of "+exhibit.Count(rough, "exact line")+
			" between the cells, since its solves ran out (sweep more values)")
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
func roughSteps(curves []*curve) []bisection {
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
	return wanted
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
