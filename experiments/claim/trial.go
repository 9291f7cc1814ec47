package claim

import (
	"context"
	"fmt"
	"slices"

	"esrepro/experiments/derive"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// A trial is the testing of one claim.
type trial struct {
	*Claim
	derive.Evaluator
	comparisons []Comparison
	values      []Value

	cells   int          // of the experiments that list the claim
	met     []study.Cell // those that meet the hypotheses
	outside []exclusion
	idle    []Value // the cells that meet them, but that no test speaks of
	barless int     // points of curves that have no error bar
}

// An exclusion is a hypothesis that one cell fails, or of which that cannot be said.
type exclusion struct {
	hypothesis string
	unknown    bool
	why        string // it is unknown
}

// Test judges the claim on those of the experiments that list it. Pass the result to Review.
func (c *Claim) Test(ctx context.Context, data Data) (Tested, error) {
	tested := Tested{Claim: c}
	t := &trial{Claim: c, Evaluator: derive.Evaluator{Calculator: data.Calculator, Experiments: data.Experiments}}
	t.Read = func(further []*study.Experiment) { tested.further = append(tested.further, further...) }
	for _, e := range data.Experiments {
		if slices.Contains(e.Claims, c.ID) {
			own, err := t.run(ctx, e)
			if err != nil {
				return tested, fmt.Errorf("claim %s: %w", c.ID, err)
			}
			tested.Experiments, tested.Exhibits = append(tested.Experiments, e.Name), append(tested.Exhibits, own)
		}
	}
	var err error
	tested.Finding, err = t.verdict(ctx)
	tested.met = t.met
	return tested, err
}

// On returns a copy of an experiment with the claim's derived numbers, which hide any of the same name.
func (c *Claim) On(e *study.Experiment) *study.Experiment {
	own := *e
	own.Derived = append(slices.DeleteFunc(slices.Clone(e.Derived), func(d study.Derived) bool {
		return slices.ContainsFunc(c.Derived, func(mine study.Derived) bool { return mine.Name == d.Name })
	}), c.Derived...)
	return &own
}

func (c *Claim) testsOf(e *study.Experiment) (tests []*Test) {
	for i, test := range c.Tests {
		if test.Study == "" || test.Study == e.Study.Name {
			tests = append(tests, &c.Tests[i])
		}
	}
	return tests
}

// run makes the comparisons of one experiment, and returns a copy with the claim's derived numbers.
// Hypotheses pick cells but take none out of a sweep, so that a formula means here what it does in the summary.
func (t *trial) run(ctx context.Context, listed *study.Experiment) (*study.Experiment, error) {
	e := t.On(listed)
	t.cells += len(e.Cells)
	met, err := t.meet(ctx, e)
	if err != nil || len(met) == 0 {
		return e, err
	}
	spoken := map[int]bool{}
	for _, test := range t.testsOf(e) {
		if err := t.compare(ctx, e, met, test, spoken); err != nil {
			return nil, err
		}
	}
	if t.Derived != nil {
		if err := t.Fill(ctx, e); err != nil {
			return nil, err
		}
	}
	for _, i := range met {
		if t.met = append(t.met, e.Cells[i]); !spoken[i] {
			t.idle = append(t.idle, valueOf(e, i, "", absent))
		}
		for _, row := range e.Study.Rows(e.Cells[i]) {
			if slices.ContainsFunc(
				t.Derived,
				func(d study.Derived) bool { return study.Declares(d.Name, row.Quantity) },
			) {
				t.values = append(t.values, valueOf(e, i, row.Quantity, row))
			}
		}
	}
	return e, nil
}

// meet returns the positions of the cells that meet the hypotheses, and records why the others do not.
func (t *trial) meet(ctx context.Context, e *study.Experiment) (met []int, err error) {
	for i := range e.Cells {
		met = append(met, i)
	}
	for _, hypothesis := range t.Where {
		if len(met) == 0 {
			break
		}
		truths, err := t.Rows(ctx, e, hypothesis)
		if err != nil {
			return nil, err
		}
		met = slices.DeleteFunc(met, func(i int) bool {
			if !isTrue(truths[i]) {
				t.outside = append(
					t.outside,
					exclusion{hypothesis.String(), !model.Exists(best(truths[i])), truths[i].Note},
				)
			}
			return !isTrue(truths[i])
		})
	}
	return met, nil
}

func isTrue(r study.Row) bool { return model.Exists(best(r)) && best(r) != 0 }
