package claim

import (
	"context"
	"maps"
	"slices"
	"strings"

	"esrepro/experiments/formula"
	"esrepro/experiments/study"
)

// An index gives digits to the letters of names such as covariance_i_j.
type index map[string]string

var indexLetters = []string{"i", "j", "k"}

// put returns a formula at the index. A reduction over a letter keeps that letter.
func (x index) put(n *formula.Node) *formula.Node {
	if len(x) == 0 {
		return n
	}
	c := *n
	if over := n.Key("over"); over != nil {
		x = maps.Clone(x)
		maps.DeleteFunc(x, func(letter, _ string) bool { return slices.Contains(over.Names(), letter) })
	}
	if n.Kind == formula.Name || n.Kind == formula.Call {
		parts := strings.Split(n.Name, "_")
		for i := len(parts) - 1; i > 0 && slices.Contains(indexLetters, parts[i]); i-- {
			if digits, ok := x[parts[i]]; ok {
				parts[i] = digits
			}
		}
		c.Name = strings.Join(parts, "_")
	}
	c.Args, c.Keys = slices.Clone(n.Args), slices.Clone(n.Keys)
	for i := range c.Args {
		c.Args[i] = x.put(c.Args[i])
	}
	for i := range c.Keys {
		c.Keys[i].Value = x.put(c.Keys[i].Value)
	}
	return &c
}

// An instance is an index with the positions of the cells that have it.
type instance struct {
	index
	cells []int
}

// indices returns each index at which a formula has a value in some cell. A cell that has none gets the
// first, at which its value is then missing.
func (t *trial) indices(
	ctx context.Context,
	e *study.Experiment,
	cells []int,
	n *formula.Node,
) (all []instance, err error) {
	letters := slices.DeleteFunc(
		slices.Clone(indexLetters),
		func(l string) bool { return index{l: "1"}.put(n).String() == n.String() },
	)
	declared, probe := strings.Join(append([]string{"claim_side"}, letters...), "_"), *e
	if isCurve(e, n) {
		declared = n.Name
	} else if len(letters) > 0 {
		probe.Derived = append(slices.Clip(e.Derived), study.Derived{Name: declared, Formula: n})
		err = t.Fill(ctx, &probe)
	}
	position := map[string]int{}
	for _, i := range cells {
		var names []string
		if len(letters) > 0 {
			names = slices.DeleteFunc(
				namesIn(e.Study, probe.Cells[i]),
				func(name string) bool { return !study.Declares(declared, name) },
			)
		}
		if len(names) == 0 {
			names = []string{strings.Repeat("_1", len(letters))}
		}
		for _, name := range names {
			digits := strings.Split(name, "_")
			digits = digits[len(digits)-len(letters):]
			key := strings.Join(digits, "_")
			if _, seen := position[key]; !seen {
				x := index{}
				for j, letter := range letters {
					x[letter] = digits[j]
				}
				position[key], all = len(all), append(all, instance{index: x})
			}
			all[position[key]].cells = append(all[position[key]].cells, i)
		}
	}
	return all, err
}

// namesIn returns the names of a cell's quantities and curves.
func namesIn(s *study.Study, c study.Cell) (names []string) {
	for _, row := range s.Rows(c) {
		names = append(names, row.Quantity)
	}
	curves := len(names)
	for _, curve := range slices.Concat(c.Simulated.Curves, c.Exact.Curves) {
		if !slices.Contains(names[curves:], curve.Name) {
			names = append(names, curve.Name)
		}
	}
	return names
}
