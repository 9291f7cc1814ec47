package claim

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/agreement"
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
	return Value{&e.Cells[i], settings, name, row}
}

// compare makes a test's comparisons in an experiment, and marks the cells that they speak for.
func (t *trial) compare(ctx context.Context, e *study.Experiment, met []int, test *Test, spoken map[int]bool) error {
	indices, err := t.indices(ctx, e, met, test.Left)
	if err != nil {
		return err
	}
	for _, x := range indices {
		columns := map[*formula.Node][]study.Row{}
		at := func(n *formula.Node, i int) study.Row {
			if n != nil && columns[n] == nil && err == nil {
				columns[n], err = t.Rows(ctx, e, x.put(n))
			}
			if columns[n] == nil {
				return absent
			}
			return columns[n][i]
		}
		gap, sweeps := difference(test), map[string]bool{}
		for _, i := range x.cells {
			if slices.ContainsFunc(test.Where, func(n *formula.Node) bool { return !isTrue(at(n, i)) }) {
				continue
			}
			c := Comparison{
				Value: valueOf(e, i, x.put(test.Left).String(), absent), Test: test, What: describe(e, test, x.index), X: model.None,
				RightName: x.put(cmp.Or(test.Right, test.Left)).String(),
				decisive:  test.Decisive == nil || isTrue(at(test.Decisive, i)), experiment: e, position: i, index: x.index,
			}
			var made []Comparison
			if isCurve(e, test.Left) {
				made = t.points(c, best(at(test.Scale, i)))
			} else {
				if c.Row, c.Right, c.gap = at(test.Left, i), at(test.Right, i), at(gap, i); test.Relation == Agree {
					c.Right, c.gap = exactOnly(c.Row)
				}
				c.size = size(best(c.Right), best(at(test.Scale, i)))
				made = []Comparison{c}
			}
			if test.Optional && made[0].routes(0) == nil {
				continue
			}
			if spoken[i] = true; test.Along == nil || once(sweeps, &made[0]) {
				t.comparisons = append(t.comparisons, made...)
			}
		}
	}
	return err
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

// once names a comparison after its sweep, and reports whether it is the first of that sweep.
func once(seen map[string]bool, c *Comparison) bool {
	c.Settings = slices.DeleteFunc(c.Settings, func(s study.Setting) bool { return slices.Contains(c.Test.Along, s.Key) })
	sweep := fmt.Sprint(c.Settings)
	first := !seen[sweep]
	seen[sweep] = true
	return first
}

// against returns the gap between two numbers of a cell: exact, and simulated against the more precise route of the right.
func against(left, right study.Row) study.Row {
	gap := absent
	gap.Exact, gap.ExactError, gap.Note = left.Exact-right.Exact, left.ExactError+right.ExactError, left.Note
	n := agreement.Number{Row: study.Row{Estimate: left.Estimate, Stderr: left.Stderr, Exact: right.Exact, ExactError: right.ExactError}}
	if n.Compared() {
		gap.Estimate, gap.Stderr = n.Z()*n.Stderr, n.Stderr
	} else if stderr := left.Stderr + right.Stderr; !model.Exists(right.Exact) && stderr > 0 {
		gap.Estimate, gap.Stderr = left.Estimate-right.Estimate, stderr // a sum of errors holds under any correlation
	}
	return gap
}

// exactOnly returns the right side and the gap of a number whose routes must agree.
func exactOnly(r study.Row) (right, gap study.Row) {
	right = r
	right.Estimate, right.Stderr = model.None, model.None
	gap = against(r, right)
	gap.Exact = model.None
	return right, gap
}

// curveOf returns the declaration of the curve that a formula names, or nil.
func curveOf(e *study.Experiment, n *formula.Node) *study.Curve {
	for i, c := range e.Study.Curves {
		if n.Kind == formula.Name && study.Declares(c.Name, n.Name) {
			return &e.Study.Curves[i]
		}
	}
	return nil
}

func isCurve(e *study.Experiment, n *formula.Node) bool { return curveOf(e, n) != nil }

// points compares two curves of a cell, or the routes of one, at each x that they share.
func (t *trial) points(c Comparison, scale float64) (made []Comparison) {
	right, heights := map[float64]study.Row{}, []float64{scale}
	for _, p := range agreement.Points(c.Cell, c.RightName) {
		right[p.X], heights = p.Row, append(heights, best(p.Row))
	}
	c.size = size(heights...)
	for _, p := range agreement.Points(c.Cell, c.Name) {
		point, shared := c, false
		if point.Right, shared = right[p.X]; !shared {
			continue
		}
		point.X, point.Row, point.gap = p.X, p.Row, against(p.Row, point.Right)
		if c.Test.Relation == Agree {
			point.Right, point.gap = exactOnly(p.Row)
		}
		if point.routes(0) != nil {
			made = append(made, point)
		} else if model.Exists(p.Estimate) && !(p.Stderr > 0) {
			t.barless++
		}
	}
	if made == nil {
		c.Right, c.gap = absent, absent
		return []Comparison{c}
	}
	return made
}
