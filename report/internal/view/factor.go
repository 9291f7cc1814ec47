package view

import (
	"cmp"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// A factor is a sweep. It takes in the nested keys that only some of its values have, so that
// steps and steps.nu give the levels "normal", "student, ν = 3" and "student, ν = 5".
type factor struct {
	key     param.Key
	columns []int     // in the experiment's Swept
	level   []int     // of each cell
	labels  []string  // of each level
	values  []float64 // of each level; nil unless they are numbers
}

func (f *factor) numeric() bool { return f.values != nil }

func (f *factor) symbol() string { return cmp.Or(f.key.Symbol, f.key.Name) }

// arbitrary reports whether the key only picks random numbers, so that nothing lies between its values.
func (f *factor) arbitrary() bool {
	return f.key.Name == "seed" || strings.HasSuffix(f.key.Name, ".instance")
}

// axis returns the axis along a factor. Without one, it has a single place.
func (f *factor) axis() exhibit.Axis {
	switch {
	case f == nil:
		return exhibit.Axis{Categories: []string{""}}
	case f.numeric():
		decimal := func(x float64) bool { return exhibit.PiFraction(x) == "" }
		return exhibit.Axis{Label: f.symbol(), Angle: !slices.ContainsFunc(f.values, decimal)}
	}
	a := exhibit.Axis{Label: f.symbol()}
	for _, label := range f.labels {
		a.Categories = append(a.Categories, strings.TrimPrefix(label, f.symbol()+" = "))
	}
	return a
}

// position returns where a cell lies on the factor's axis.
func (f *factor) position(cell int) float64 {
	switch {
	case f == nil:
		return 0
	case f.numeric():
		return f.values[f.level[cell]]
	}
	return float64(f.level[cell])
}

// positions returns the distinct positions of some cells, in order.
func (f *factor) positions(cells []int) (all []float64) {
	for _, cell := range cells {
		all = append(all, f.position(cell))
	}
	return slices.Compact(slices.Sorted(slices.Values(finite(all))))
}

// determines reports whether cells of one level have one level of another factor.
func (f *factor) determines(other *factor) bool {
	found := map[int]int{}
	for cell, level := range f.level {
		if earlier, ok := found[level]; ok && earlier != other.level[cell] {
			return false
		}
		found[level] = other.level[cell]
	}
	return true
}

func named(name string) func(*factor) bool {
	return func(f *factor) bool { return f.key.Name == name }
}

// byMerit puts first the factor that makes the best axis: numbers with many levels, and not the seed.
func byMerit(a, b *factor) int {
	rank := func(f *factor) int {
		switch {
		case f.arbitrary():
			return 2
		case f.numeric() && len(f.labels) > 2:
			return 0
		}
		return 1
	}
	return cmp.Or(rank(a)-rank(b), len(b.labels)-len(a.labels))
}

// factors returns the sweeps that have several levels.
func factors(e *study.Experiment, v exhibit.View) (all []*factor) {
	for column, key := range e.Swept {
		partial := slices.ContainsFunc(e.Cells, func(c study.Cell) bool { return c.Settings[column].Value == nil })
		parent := slices.IndexFunc(all, func(f *factor) bool { return strings.HasPrefix(key.Name, f.key.Name+".") })
		if partial && parent >= 0 && !slices.Contains([]string{v.X, v.Y, v.Series, v.Panel}, key.Name) {
			all[parent].columns = append(all[parent].columns, column)
		} else {
			all = append(all, &factor{key: key, columns: []int{column}})
		}
	}
	for _, f := range all {
		f.findLevels(e.Cells)
	}
	return slices.DeleteFunc(all, func(f *factor) bool { return len(f.labels) < 2 })
}

// findLevels goes by labels, which leave out what a nested key sweeps.
func (f *factor) findLevels(cells []study.Cell) {
	index, numeric := map[string]int{}, len(f.columns) == 1 && !f.arbitrary()
	for _, c := range cells {
		var label string
		value := model.None
		for _, column := range f.columns {
			if s := c.Settings[column]; s.Value != nil {
				label = study.JoinLabels(label, tex.Literal(s.Label))
				number, ok := s.Value.(param.Number)
				value, numeric = float64(number), numeric && ok
			}
		}
		if _, ok := index[label]; !ok {
			index[label] = len(f.labels)
			f.labels, f.values = append(f.labels, label), append(f.values, value)
		}
		f.level = append(f.level, index[label])
	}
	if !numeric {
		f.values = nil
	}
}

// A set is the cells, by index, that agree in some factors.
type set struct {
	label string
	cells []int
}

// split divides cells by the levels of some factors.
func split(cells []int, by []*factor) []set {
	sets := []set{{"", cells}}
	for _, f := range by {
		var finer []set
		for _, s := range sets {
			index := map[int]int{}
			for _, cell := range s.cells {
				level := f.level[cell]
				if _, ok := index[level]; !ok {
					index[level] = len(finer)
					finer = append(finer, set{label: study.JoinLabels(s.label, f.labels[level])})
				}
				finer[index[level]].cells = append(finer[index[level]].cells, cell)
			}
		}
		sets = finer
	}
	return sets
}

// join joins the labels that are not empty.
func join(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + ", " + b
}
