package sheet

import (
	"fmt"
	"slices"

	"esrepro/experiments/formula"
	"esrepro/experiments/study"
)

// reducedKeys returns the keys and indices along which a row is reduced, also through the derived quantities in it.
func (s *Sheet) reducedKeys(name string) (keys []string) {
	i := slices.IndexFunc(s.Derived, func(d study.Derived) bool { return study.Declares(d.Name, name) })
	if i < 0 {
		return nil
	}
	for n := range s.Derived[i].Formula.All() {
		if over := n.Key("over"); over != nil {
			keys = append(keys, over.Names()...)
		} else if n.Kind == formula.Name {
			keys = append(keys, s.reducedKeys(n.Name)...)
		}
	}
	return keys
}

// collapse keeps one cell of each sweep that some rows are reduced along, if none of them changes along it.
// That cell no longer has the key among its settings.
func (s *Sheet) collapse(names []string) {
	values := func(c study.Cell) string {
		return fmt.Sprint(slices.DeleteFunc(s.Study.Rows(c), func(r study.Row) bool {
			return !slices.ContainsFunc(names, func(name string) bool { return study.Declares(name, r.Quantity) })
		}))
	}
	for column, key := range s.Swept {
		if !slices.ContainsFunc(names, func(name string) bool {
			return slices.Contains(s.reducedKeys(name),
				key.Name)
		}) {
			continue
		}
		cells := slices.Clone(s.Cells)
		for i := range cells {
			cells[i].Settings = slices.Clone(cells[i].Settings)
			cells[i].Settings[column] = study.Setting{Key: key.Name}
		}
		sweeps := study.GroupBy(cells, study.Cell.Label)
		changes := func(sweep []study.Cell) bool {
			first := values(sweep[0])
			return slices.ContainsFunc(sweep, func(c study.Cell) bool { return values(c) != first })
		}
		if !slices.ContainsFunc(sweeps, changes) {
			s.Cells = nil
			for _, sweep := range sweeps {
				s.Cells = append(s.Cells, sweep[0])
			}
		}
	}
}
