// Package sheet prepares an experiment for a figure or a table: it keeps the cells that meet a condition, and gives
// them a row for each formula, so that formulas and quantities are alike from here on.
package sheet

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"esrepro/experiments/derive"
	"esrepro/experiments/formula"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// A Sheet is a copy of an experiment with some of its cells and their twins, and with more derived quantities.
type Sheet struct {
	*study.Experiment
	evaluator derive.Evaluator
	declared  []study.Quantity
	names     map[string]string // of the formulas' rows, by their text
}

// Find returns the experiments with some names, or false if one is not among them.
func Find(experiments []*study.Experiment, names []string) (found []*study.Experiment, ok bool) {
	for _, name := range names {
		i := slices.IndexFunc(experiments, func(e *study.Experiment) bool { return e.Name == name })
		if i < 0 {
			return nil, false
		}
		found = append(found, experiments[i])
	}
	return found, true
}

// New returns the sheet of an experiment for some quantities or formulas. Those see all its cells, whatever the
// condition.
func New(ctx context.Context, v derive.Evaluator, e *study.Experiment, where string, texts ...string) (*Sheet, error) {
	s := &Sheet{Experiment: new(*e), evaluator: v, declared: e.Quantities(), names: map[string]string{}}
	for _, text := range texts {
		if err := s.add(text); err != nil {
			return nil, err
		}
	}
	if len(s.names) > 0 {
		if err := v.Fill(ctx, s.Experiment); err != nil {
			return nil, err
		}
	}
	if err := s.addTwins(ctx); err != nil {
		return nil, err
	}
	if len(s.names) > 0 {
		s.dropEchoes()
		if err := s.mapPublished(ctx); err != nil {
			return nil, err
		}
	}
	if err := s.filter(ctx, where); err != nil {
		return nil, err
	}
	var names []string
	for _, text := range texts {
		names = append(names, s.Name(text))
	}
	s.collapse(names)
	return s, nil
}

// addTwins fills the holes that equal cells leave in the grid. The other cells keep the values of the summary.
func (s *Sheet) addTwins(ctx context.Context) error {
	whole, own := s.WithTwins(), len(s.Cells)
	if len(whole.Cells) == own {
		return nil
	}
	err := s.evaluator.Fill(ctx, whole)
	s.Cells = slices.Concat(s.Cells, whole.Cells[own:])
	return err
}

// filter keeps the cells in which a condition is known to hold.
func (s *Sheet) filter(ctx context.Context, where string) error {
	if where == "" {
		return nil
	}
	condition, err := formula.Parse(where)
	if err != nil {
		return err
	}
	rows, err := s.evaluator.Rows(ctx, s.Experiment, condition)
	all := s.Cells
	s.Cells = nil
	for i, row := range rows {
		if holds := Best(row); model.Exists(holds) && holds != 0 {
			s.Cells = append(s.Cells, all[i])
		}
	}
	return err
}

// Best returns the exact value, or else the estimate.
func Best(r study.Row) float64 {
	if model.Exists(r.Exact) {
		return r.Exact
	}
	return r.Estimate
}

// add declares a formula, unless the cells already have it as a row.
func (s *Sheet) add(text string) error {
	i := slices.IndexFunc(s.declared, func(q study.Quantity) bool { return study.Declares(q.Name, text) })
	if text == "" || s.names[text] != "" || i >= len(s.Study.Quantities) || i >= 0 && s.Wants(text) {
		return nil
	}
	f, err := formula.Parse(text)
	if err != nil {
		return err
	}
	q := study.Quantity{Symbol: f.Pretty(s.Symbol)}
	if i >= 0 {
		q = s.declared[i]
	}
	// No name of a user's starts with #. The name ends in the indices that the formula leaves free.
	for _, indices := range []string{"", "_k", "_i", "_j", "_i_j", "_i_k", "_j_k", "_i_j_k"} {
		q.Name = fmt.Sprintf("#%d%s", len(s.names), indices)
		d := study.Derived{Name: q.Name, Formula: f}
		fault := s.evaluator.CheckDerived(s.Experiment, d)
		if err = cmp.Or(err, fault); fault == nil {
			s.Derived, s.declared = append(slices.Clip(s.Derived), d), append(slices.Clip(s.declared), q)
			s.names[text] = q.Name
			return nil
		}
	}
	return err
}

// dropEchoes removes the estimates of formulas that read nothing simulated, and so only repeat the exact value.
func (s *Sheet) dropEchoes() {
	for i := range s.Cells {
		c := &s.Cells[i]
		c.Simulated.Quantities = slices.DeleteFunc(c.Simulated.Quantities, func(q model.Quantity) bool {
			return q.Name[0] == '#' && q.Value == c.Exact.Quantity(q.Name).Value
		})
	}
}

// Name returns the name of the rows that a quantity or a formula has.
func (s *Sheet) Name(text string) string { return cmp.Or(s.names[text], text) }

// Quantity returns the declaration that covers a row's name.
func (s *Sheet) Quantity(name string) study.Quantity {
	if i := slices.IndexFunc(s.declared, func(q study.Quantity) bool { return study.Declares(q.Name, name) }); i >= 0 {
		return s.declared[i]
	}
	return study.Quantity{Name: name, Symbol: name}
}

// Evaluate returns a formula's best value in one cell.
func (s *Sheet) Evaluate(ctx context.Context, c study.Cell, f *formula.Node) (float64, error) {
	one := *s.Experiment
	one.Cells = []study.Cell{c}
	rows, err := s.evaluator.Rows(ctx, &one, f)
	return Best(rows[0]), err
}

// Row returns the row with a name in a cell, where it may be absent.
func Row(c *study.Cell, name string) study.Row {
	return study.Merge(c.Simulated.Quantity(name), c.Exact.Quantity(name))
}
