package config

import (
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/derive"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// maxCellText bounds the Typed of all cells, each of which repeats its inline vectors and matrices.
const maxCellText = 100 << 20

// A part is what one value of one key gives to each cell that has it.
type part struct {
	key param.Key
	choice
	line     string          // of TOML
	settings []study.Setting // for the swept keys in it
}

func newPart(key param.Key, c choice) part {
	return part{key: key, choice: c, line: key.Name + " = " + c.typed.String() + "\n"}
}

// expand makes the cells. Of equal cells, only the first stays, with the others as its twins.
func (d draft) expand() *study.Experiment {
	grids := d.grids()
	d.declared = d.Quantities()
	if !d.checkKeyFormulas(grids) {
		return d.Experiment
	}
	seen, blamed, dropped := map[string]int{}, map[string]bool{}, ""
	labels := map[string]bool{}
	for i, grid := range grids {
		for parts := range combinations(grid) {
			c, err := d.cell(parts)
			if keep, reason := d.keeps(c, err); !keep {
				dropped = reason
				continue
			}
			if err != nil {
				// A fault is reported for the first cell that has it at that key.
				if key, _, _ := strings.Cut(err.Error(), ":"); !blamed[key] {
					blamed[key] = true
					d.at.inCase(d.cases[i]).blame(inCell(c, err))
				}
				continue
			}
			if d.at.typed += len(c.Typed); d.at.typed > maxCellText {
				d.at.fail("the cells' parameters come to more than the limit of %d MiB; put large matrices in files",
					maxCellText>>20)
				return d.Experiment
			}
			id := fmt.Sprint(c.Params.Canonical(), c.Seed, c.Searches)
			if first, ok := seen[id]; !ok {
				seen[id], d.Cells = len(d.Cells), append(d.Cells, c)
			} else if !labels[c.Label()] && len(c.Searches) == 0 {
				d.Cells[first].Twins = append(d.Cells[first].Twins, c)
			}
			labels[c.Label()] = true
			for _, p := range d.cases[i].printed {
				if first := &d.Cells[seen[id]]; !slices.Contains(first.Printed, p) {
					first.Printed = append(first.Printed, p)
				}
			}
		}
	}
	if d.Cells == nil && dropped != "" && len(blamed) == 0 {
		d.at.key("where").fail("it leaves no cell: %s", dropped)
	}
	return d.Experiment
}

// keeps reports whether `where` holds in a cell, and otherwise why not. A cell that is not valid has no facts,
// and stays unless its keys decide against it.
func (d draft) keeps(c study.Cell, fault error) (keep bool, reason string) {
	if d.where == nil {
		return true, ""
	}
	holds, reason := derive.OnKeys(d.Study, c, d.where)
	if !model.Exists(holds) {
		return fault != nil, reason
	}
	return holds != 0, "it is false in all"
}

// grids returns, for each case, the values of each key.
func (d draft) grids() [][][]part {
	grids := make([][][]part, len(d.cases))
	var all []axis
	for _, c := range d.cases {
		all = append(all, c.axes...)
	}
	// The labels of a key's values must tell them apart across the cases.
	lists := map[string][][]part{}
	for _, axes := range study.GroupBy(append(all, d.axes...), func(a axis) string { return a.key.Name }) {
		lists[axes[0].key.Name] = d.parts(axes)
	}
	for i, c := range d.cases {
		for _, a := range c.axes {
			grids[i], lists[a.key.Name] = append(grids[i], lists[a.key.Name][0]), lists[a.key.Name][1:]
		}
		for _, a := range d.axes {
			grids[i] = append(grids[i], lists[a.key.Name][0])
		}
	}
	return grids
}

// parts returns the values of each of some axes of one key, and records what of the key is fixed.
func (d draft) parts(axes []axis) (lists [][]part) {
	key := axes[0].key
	var parts []part
	var typed []param.Value
	var ends []int
	for _, a := range axes {
		for _, c := range a.choices() {
			parts, typed = append(parts, newPart(key, c)), append(typed, c.typed)
		}
		ends = append(ends, len(parts))
	}
	for _, swept := range d.Swept {
		if top(swept.Name) == key.Name {
			for i, s := range d.at.settings(key, typed, swept.Name, d.Swept) {
				parts[i].settings = append(parts[i].settings, s)
			}
		}
	}
	if len(typed) > 0 && key.Name != seedKey.Name && !hasKey(d.Swept, key.Name) {
		if s, ok := d.at.fixedSetting(key, typed, d.Swept); ok {
			d.Fixed = append(d.Fixed, s)
		}
	}
	start := 0
	for _, end := range ends {
		lists, start = append(lists, parts[start:end]), end
	}
	return lists
}

func (d draft) cell(parts []part) (study.Cell, error) {
	c := study.Cell{Experiment: d.Name, Study: d.Study.Name, Declared: d.declared}
	c.Settings = make([]study.Setting, len(d.Swept))
	for i, key := range d.Swept {
		c.Settings[i].Key = key.Name
	}
	for _, p := range parts {
		for _, s := range p.settings {
			c.Settings[slices.IndexFunc(d.Swept, func(k param.Key) bool { return k.Name == s.Key })] = s
		}
	}
	err := d.at.complete(d.Study, &c, parts)
	c.Settings = withNumbers(d.Study.Keys, c.Settings, c)
	return c, err
}

// withNumbers puts into a cell's settings the values of the keys that are formulas.
func withNumbers(keys []param.Key, all []study.Setting, c study.Cell) []study.Setting {
	for i, s := range all {
		if _, isFormula := s.Value.(keyFormula); isFormula {
			if x, ok := param.Find(keys, c.Given, s.Key).(param.Number); ok {
				all[i].Value = x
			}
		}
	}
	return all
}

// complete gives a cell the values of some parts, and validates it. A cell that is not valid gets no Params.
func (r *reader) complete(s *study.Study, c *study.Cell, parts []part) (err error) {
	c.Written = make(param.Table, len(parts))
	for i, p := range parts {
		c.Written[i] = param.Field{Name: p.key.Name, Value: p.typed}
	}
	if c.Given = c.Written; slices.ContainsFunc(parts, func(p part) bool { return isLate(p.choice) }) {
		if err := fillIn(s, c); err != nil {
			return err
		}
	}
	values, lines := make(param.Table, len(parts)), make([]string, len(parts))
	for i, p := range parts {
		if lines[i] = p.line; isLate(p.choice) {
			if p.choice, err = r.one(p.key, rawOf(c.Given[i].Value)); err != nil {
				return err
			}
			if !c.Open() {
				lines[i] = newPart(p.key, p.choice).line
			}
		}
		values[i] = param.Field{Name: p.key.Name, Value: p.value}
	}
	c.Seed = uint64(values.FloatOr(seedKey.Name, 0))
	c.Typed, c.Params = strings.Join(lines, ""), withDefaults(s.Keys, values)
	if s.Resolve != nil {
		if c.Params, err = s.Resolve(c.Params); err != nil {
			c.Params = nil
		}
	}
	return err
}

// inCell says which cell of a sweep an error is about.
func inCell(c study.Cell, err error) error {
	if len(c.Settings) == 0 {
		return err
	}
	return fmt.Errorf("%w (in the cell %s)", err, c.Label())
}
