package config

import (
	"fmt"
	"strings"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// maxCellText bounds the Typed of all cells, each of which repeats its inline vectors and matrices.
const maxCellText = 100 << 20

// A part is what one value of one key gives to each cell that has it.
type part struct {
	param.Field
	line     string          // of TOML
	settings []study.Setting // for the swept keys in it
}

// expand makes the cells. Of equal cells, only the first stays.
func (d draft) expand() *study.Experiment {
	lists := make([][]part, len(d.axes))
	for i, a := range d.axes {
		lists[i] = d.parts(a)
	}
	type identity struct {
		params string
		seed   uint64
	}
	seen, blamed := map[identity]bool{}, map[string]bool{}
	for parts := range combinations(lists) {
		c, err := d.cell(parts)
		if err != nil {
			// A fault is reported for the first cell that has it at that key.
			if key, _, _ := strings.Cut(err.Error(), ":"); !blamed[key] {
				blamed[key] = true
				d.at.blame(inCell(c, err))
			}
			continue
		}
		if d.at.typed += len(c.Typed); d.at.typed > maxCellText {
			d.at.fail("the cells' parameters come to more than the limit of %d MiB; put large matrices in files", maxCellText>>20)
			break
		}
		if id := (identity{c.Params.Canonical(), c.Seed}); !seen[id] {
			seen[id] = true
			d.Cells = append(d.Cells, c)
		}
	}
	return d.Experiment
}

// parts returns the values of an axis, and records what of it is fixed.
func (d draft) parts(a axis) []part {
	choices := a.choices()
	parts, typed := make([]part, len(choices)), make([]param.Value, len(choices))
	for i, c := range choices {
		typed[i] = c.typed
		parts[i] = part{Field: param.Field{Name: a.key.Name, Value: c.value}, line: a.key.Name + " = " + c.typed.String() + "\n"}
	}
	for _, swept := range d.Swept {
		if top, _, _ := strings.Cut(swept.Name, "."); top == a.key.Name {
			for i, s := range settings(a.key, typed, swept.Name, d.Swept) {
				parts[i].settings = append(parts[i].settings, s)
			}
		}
	}
	if len(typed) > 0 && a.key.Name != seedKey.Name && !hasKey(d.Swept, a.key.Name) {
		if s, ok := fixedSetting(a.key, typed[0], d.Swept); ok {
			d.Fixed = append(d.Fixed, s)
		}
	}
	return parts
}

func (d draft) cell(parts []part) (study.Cell, error) {
	c := study.Cell{Experiment: d.Name, Study: d.Study.Name, Settings: make([]study.Setting, 0, len(d.Swept))}
	values, lines := make(param.Table, len(parts)), make([]string, len(parts))
	for i, p := range parts {
		values[i], lines[i] = p.Field, p.line
		c.Settings = append(c.Settings, p.settings...)
	}
	c.Seed, c.Typed = uint64(values.Float(seedKey.Name)), strings.Join(lines, "")
	c.Params = withDefaults(d.Study.Keys, values)
	var err error
	if d.Study.Resolve != nil {
		c.Params, err = d.Study.Resolve(c.Params)
	}
	return c, err
}

// inCell says which cell of a sweep an error is about.
func inCell(c study.Cell, err error) error {
	if len(c.Settings) == 0 {
		return err
	}
	return fmt.Errorf("%w (in the cell %s)", err, c.Label())
}
