package sheet

import (
	"context"
	"slices"

	"esrepro/experiments/derive"
	"esrepro/experiments/formula"
	"esrepro/experiments/study"
)

// Local reports whether a row can be computed in a cell that is not the experiment's. One that is reduced along a
// sweep cannot.
func (s *Sheet) Local(name string) bool {
	swept := func(key string) bool { return !IsIndex(key) }
	return s.evaluator.Calculator != nil && !slices.ContainsFunc(s.reducedKeys(name), swept)
}

// Probe returns some Local rows in each of some further cells, by the exact route alone.
func (s *Sheet) Probe(ctx context.Context, cells []study.Cell, names []string) ([][]study.Row, error) {
	e := *s.Experiment
	e.Samples, e.Precision, e.Only, e.Cells = 0, 0, nil, cells
	nodes := make([]*formula.Node, len(names))
	for i, name := range names {
		nodes[i] = &formula.Node{Kind: formula.Name, Name: name}
		e.Only = append(e.Only, derive.Needs(&e, nodes[i])...)
	}
	// One solve serves all the rows. Cells with a key to find are left to the evaluator.
	if e.Only = slices.Compact(slices.Sorted(slices.Values(e.Only))); e.Only != nil && e.Searches == nil {
		if err := s.evaluator.Calculator.Compute(ctx, &e); err != nil {
			return nil, err
		}
	}
	byCell := make([][]study.Row, len(cells))
	for _, n := range nodes {
		rows, err := s.evaluator.Rows(ctx, &e, n)
		if err != nil {
			return nil, err
		}
		for i, row := range rows {
			byCell[i] = append(byCell[i], row)
		}
	}
	return byCell, nil
}

// IsIndex reports whether a name is one of the indices of a quantity.
func IsIndex(name string) bool { return name == "i" || name == "j" || name == "k" }
