package claim

import (
	"esrepro/experiments/agreement"
	"esrepro/experiments/formula"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// against returns the gap between two numbers of a cell: exactly, and by the left's estimate against
// the more precise route of the right.
func against(left, right study.Row) study.Row {
	gap := absent
	gap.Exact, gap.ExactError, gap.Note = left.Exact-right.Exact, left.ExactError+right.ExactError, left.Note
	n := agreement.Number{
		Row: study.Row{Estimate: left.Estimate, Stderr: left.Stderr, Exact: right.Exact, ExactError: right.ExactError},
	}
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
