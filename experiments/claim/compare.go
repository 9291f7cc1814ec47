package claim

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/derive"
	"esrepro/experiments/formula"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

var absent = study.Row{Estimate: model.None, Stderr: model.None, Exact: model.None, ExactError: model.None}

// valueOf returns a number of cell i, whose settings stand in the order of the study's keys.
func valueOf(e *study.Experiment, i int, name string, row study.Row) Value {
	rank := func(s study.Setting) int {
		root, _, _ := strings.Cut(s.Key, ".")
		for k, key := range e.Study.Keys {
			if key.Name == root {
				return k
			}
		}
		return len(e.Study.Keys)
	}
	settings := slices.Concat(e.Fixed, e.Cells[i].Settings)
	slices.SortStableFunc(settings, func(a, b study.Setting) int { return cmp.Compare(rank(a), rank(b)) })
	if c := &e.Cells[i]; e.Study.Subject != nil && !c.Open() {
		subject, keys := e.Study.Subject(c.Params)
		for k, s := range settings {
			if slices.Contains(keys, s.Key) {
				settings[k].Label, subject = subject, ""
			}
		}
	}
	return Value{&e.Cells[i], settings, name, row}
}

// A reader returns the value of a formula in cell i, or absent for no formula.
type reader func(n *formula.Node, i int) study.Row

// reader evaluates each formula at an index once for all cells. It keeps the first failure in err.
func (t *trial) reader(ctx context.Context, e *study.Experiment, x index, err *error) reader {
	columns := map[*formula.Node][]study.Row{}
	return func(n *formula.Node, i int) study.Row {
		if n != nil && columns[n] == nil && *err == nil {
			columns[n], *err = t.Rows(ctx, e, x.put(n))
		}
		if columns[n] == nil {
			return absent
		}
		return columns[n][i]
	}
}

// compare makes a test's comparisons in some cells of an experiment, and marks the cells that they speak for.
func (t *trial) compare(ctx context.Context, e *study.Experiment, met []int, test *Test, spoken map[int]bool) error {
	instances, err := t.indices(ctx, e, met, test.Left)
	for _, x := range instances {
		read, gap, sweeps := t.reader(ctx, e, x.index, &err), difference(test), map[string]bool{}
		blank := Comparison{
			Test: test, What: describe(e, test, x.index), X: model.None, experiment: e, index: x.index,
			RightName: x.put(cmp.Or(test.Right, test.Left)).String(),
		}
		for _, i := range x.cells {
			if slices.ContainsFunc(test.Where, func(n *formula.Node) bool { return !isTrue(read(n, i)) }) {
				continue
			}
			c := blank
			c.Value, c.position = valueOf(e, i, x.put(test.Left).String(), absent), i
			made := t.measure(c, gap, read)
			if (test.Optional || derive.AtEnd(made[0].gap)) && made[0].routes(0) == nil {
				continue
			}
			if spoken[i] = true; test.Along == nil || once(sweeps, &made[0]) {
				t.comparisons = append(t.comparisons, made...)
			}
		}
	}
	return err
}

// measure fills in the numbers of a comparison. Of curves it makes one for each point.
func (t *trial) measure(c Comparison, gap *formula.Node, read reader) []Comparison {
	test, i := c.Test, c.position
	c.decisive = test.Decisive == nil || isTrue(read(test.Decisive, i))
	scale := best(read(test.Scale, i))
	if isCurve(c.experiment, test.Left) {
		return t.points(c, scale)
	}
	if c.Row, c.Right, c.gap = read(test.Left, i), read(test.Right, i), read(gap, i); test.Relation == Agree {
		c.Right, c.gap = exactOnly(c.Row)
	}
	c.size = size(best(c.Right), scale)
	return []Comparison{c}
}

// difference returns the formula of a test's left side less its right, or nil.
func difference(test *Test) *formula.Node {
	if test.Right == nil {
		return nil
	}
	return &formula.Node{Kind: formula.Call, Name: "-", Args: []*formula.Node{test.Left, test.Right}}
}

// size returns the greatest absolute value among those that exist, or 1 if that is 0.
func size(values ...float64) (greatest float64) {
	for _, x := range values {
		if model.Exists(x) {
			greatest = max(greatest, math.Abs(x))
		}
	}
	return cmp.Or(greatest, 1)
}

// once names a comparison after its sweep, and reports whether it is the first there with its numbers.
func once(seen map[string]bool, c *Comparison) bool {
	c.Settings = slices.DeleteFunc(
		c.Settings,
		func(s study.Setting) bool { return slices.Contains(c.Test.Along, s.Key) },
	)
	sweep := fmt.Sprint(c.Settings, c.Row, c.Right)
	first := !seen[sweep]
	seen[sweep] = true
	return first
}
