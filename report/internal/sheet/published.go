package sheet

import (
	"context"
	"slices"
	"strings"

	"esrepro/experiments/derive"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/formula"
	"esrepro/experiments/study"
)

// Printed returns the published entry of a row's name in a cell.
func (s *Sheet) Printed(c *study.Cell, name string) (study.Printed, bool) {
	i := slices.IndexFunc(c.Printed, func(p study.Printed) bool { return p.Quantity == name })
	if i < 0 {
		return study.Printed{}, false
	}
	return c.Printed[i], true
}

// mapPublished gives a formula a published value wherever all the results that it reads have one.
func (s *Sheet) mapPublished(ctx context.Context) error {
	for _, d := range s.Derived[len(s.Derived)-len(s.names):] {
		for i := range s.Cells {
			c, f := &s.Cells[i], d.Formula
			if slices.ContainsFunc(slices.Collect(f.All()), func(n *formula.Node) bool { return n.Keys != nil }) {
				break // it reads other cells
			}
			for _, p := range c.Printed {
				if name, ok := renamed(d, p.Quantity); ok {
					p.Quantity = name
					c.Printed = append(slices.Clip(c.Printed), p)
				}
				f = f.With(strings.ToLower(p.Quantity), p.Value)
			}
			if d.Formula.Kind == formula.Name || len(f.Names()) == len(d.Formula.Names()) ||
				derive.Needs(s.Experiment, f) != nil {
				continue
			}
			x, err := s.Evaluate(ctx, *c, f)
			if err != nil {
				return err
			}
			c.Printed = append(slices.Clip(c.Printed),
				study.Printed{Quantity: d.Name, Value: x, Text: exhibit.Digits(x, 4).Text})
		}
	}
	return nil
}

// renamed returns the row of a formula that is only another name, such as matrix_j_i, for some row.
func renamed(d study.Derived, row string) (string, bool) {
	if d.Formula.Kind != formula.Name || !study.Declares(d.Formula.Name, row) {
		return "", false
	}
	name := d.Name
	letters, numbers := Indices(d.Formula.Name, row)
	for i, letter := range letters {
		name = strings.Replace(name, "_"+letter, "_"+numbers[i], 1)
	}
	return name, true
}
