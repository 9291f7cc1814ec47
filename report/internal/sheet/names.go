package sheet

import (
	"cmp"
	"slices"
	"strings"

	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// Principal returns the names of the rows that an experiment is about: those that its figure asks for, or else the
// study's main ones, or else the first few. Each has a value in some cell.
func Principal(e *study.Experiment) []string {
	present := Distinct(e.Cells, EachQuantity)
	var main, all []string
	for _, q := range e.Quantities() {
		if q.Main {
			main = append(main, q.Name)
		}
		if len(all) < 3 && Covered([]string{q.Name}, present) != nil {
			all = append(all, q.Name)
		}
	}
	for _, wanted := range [][]string{e.Figure.Quantity, main, all} {
		if names := Covered(wanted, present); names != nil {
			return names
		}
	}
	return nil
}

// EachQuantity visits the quantities that have a value in a cell, ours or a published one.
func EachQuantity(c study.Cell, visit func(name string)) {
	for _, route := range []model.Result{c.Exact, c.Simulated} {
		for _, q := range route.Quantities {
			if model.Exists(q.Value) {
				visit(q.Name)
			}
		}
	}
	for _, p := range c.Printed {
		visit(p.Quantity)
	}
}

// EachCurve visits the curves that have points in a cell.
func EachCurve(c study.Cell, visit func(name string)) {
	for _, curve := range slices.Concat(c.Exact.Curves, c.Simulated.Curves) {
		if len(curve.X) > 0 {
			visit(curve.Name)
		}
	}
}

// Distinct collects names from every cell, in the order in which they first appear.
func Distinct(cells []study.Cell, each func(study.Cell, func(string))) (names []string) {
	seen := map[string]bool{}
	for _, c := range cells {
		each(c, func(name string) {
			if !seen[name] {
				seen[name] = true
				names = append(names, name)
			}
		})
	}
	return names
}

// Covered returns the present names that some declared names stand for.
func Covered(wanted, present []string) (names []string) {
	for _, declared := range wanted {
		for _, name := range present {
			if study.Declares(declared, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Indices returns the indices of a name: i, j and 1, 2 for covariance_1_2.
func Indices(declared, name string) (letters, numbers []string) {
	pattern := strings.Split(declared, "_")
	for i, part := range strings.Split(name, "_") {
		if part != pattern[i] {
			letters, numbers = append(letters, pattern[i]), append(numbers, part)
		}
	}
	return letters, numbers
}

// Label returns the symbol of a row with its indices filled in: c₂ for variance_2 if variance_k is cₖ.
func (s *Sheet) Label(name string) string { return Symbol(s.Quantity(name), name) }

// Symbol is Label for a row of a declared quantity.
func Symbol(q study.Quantity, name string) string {
	symbol := cmp.Or(q.Symbol, q.Name)
	letters, numbers := Indices(q.Name, name)
	for i, letter := range letters {
		placeholder := map[string]string{"i": "ᵢ", "j": "ⱼ", "k": "ₖ"}[letter]
		if !strings.Contains(symbol, placeholder) {
			symbol += ", " + letter + " = " + numbers[i]
			continue
		}
		subscript := strings.Map(func(digit rune) rune { return digit - '0' + '₀' }, numbers[i])
		if i > 0 && len(numbers[i-1]+numbers[i]) > 2 {
			subscript = "," + subscript
		}
		symbol = strings.ReplaceAll(symbol, placeholder, subscript)
	}
	return symbol
}

// Setting returns the value that a key has in a cell, swept or fixed. It has no Label if the cell lacks the key.
func (s *Sheet) Setting(c *study.Cell, key string) study.Setting {
	for _, settings := range [][]study.Setting{c.Settings, s.Fixed} {
		if i := slices.IndexFunc(settings, func(s study.Setting) bool { return s.Key == key }); i >= 0 {
			return settings[i]
		}
	}
	return study.Setting{Key: key}
}
