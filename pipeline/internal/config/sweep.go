package config

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/param"
)

// maxListed bounds the values in all lists and ranges, some of which may turn out equal.
const maxListed = 2 * MaxCells

// A sweep is the values that a key takes. They are counted at once, but made only on demand.
type sweep struct {
	size    float64
	choices func() []choice // fewer than size where some are faulty
}

// A choice is one value of a sweep.
type choice struct {
	value param.Value // resolved; nil if that is left to each cell
	typed param.Value // without defaults, and in the file's order
}

// faulty stands for a value whose fault has been reported.
var faulty = sweep{1, func() []choice { return nil }}

func single(v param.Value) sweep {
	return sweep{1, func() []choice { return []choice{{v, v}} }}
}

// concat returns the values of each sweep in turn.
func concat(parts []sweep) sweep {
	s := sweep{choices: func() (all []choice) {
		for _, p := range parts {
			all = append(all, p.choices()...)
		}
		return all
	}}
	for _, p := range parts {
		s.size += p.size
	}
	return s
}

// product returns a sweep over the combinations of some sweeps, less those that combine rejects.
func product(parts []sweep, combine func([]choice) (choice, bool)) sweep {
	s := sweep{1, func() (all []choice) {
		lists := make([][]choice, len(parts))
		for i, p := range parts {
			lists[i] = p.choices()
		}
		for picks := range combinations(lists) {
			if c, ok := combine(picks); ok {
				all = append(all, c)
			}
		}
		return all
	}}
	for _, p := range parts {
		s.size *= p.size
	}
	return s
}

// combinations yields each way to pick one item of each list, the first list changing slowest.
// It reuses the slice that it yields.
func combinations[T any](lists [][]T) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		picks := make([]T, len(lists))
		var fill func(i int) bool
		fill = func(i int) bool {
			if i == len(lists) {
				return yield(picks)
			}
			for _, picks[i] = range lists[i] {
				if !fill(i + 1) {
					return false
				}
			}
			return true
		}
		fill(0)
	}
}

// sweep reads the value of a key, or a list of values.
func (at place) sweep(key param.Key, raw any) sweep {
	if slices.Contains(at.columns, strings.ToLower(at.path)) {
		at.markSwept(key)
	}
	list, ok := raw.([]any)
	if !ok || len(list) > 0 && isOne(key.Type, list) {
		return at.item(key, raw)
	}
	at.markSwept(key)
	if len(list) == 0 {
		at.fail("the list is empty, so there would be no cells; give %s", Describe(key.Type))
		return faulty
	}
	if !at.admit(len(list)) {
		return faulty
	}
	parts := make([]sweep, len(list))
	for i, raw := range list {
		parts[i] = at.item(key, raw)
	}
	return concat(parts)
}

// admit counts the values of a list or a range, and reports whether they are worth reading.
func (at place) admit(values int) bool {
	before := at.listed
	if at.listed += values; before <= maxListed && at.listed > maxListed {
		at.fail("the lists and ranges up to here hold %d values, but the limit is %d cells", at.listed, MaxCells)
	}
	return at.listed <= maxListed
}

// isOne reports whether a list is one value of a type, and so no sweep.
func isOne(t param.Type, list []any) bool {
	first, nested := list[0].([]any)
	switch t := t.(type) {
	case param.Vector:
		word, _ := list[0].(string)
		_, named := find(t.Names, word)
		return !nested && !named
	case param.Columns:
		return !nested
	case param.Matrix:
		return len(first) == 0 || !isList(first[0])
	case param.List:
		return slices.ContainsFunc(list, func(raw any) bool { return !isList(raw) })
	}
	return false
}

func isList(raw any) bool {
	_, ok := raw.([]any)
	return ok
}

// item reads a range or one value, inside which more keys may sweep.
func (at place) item(key param.Key, raw any) sweep {
	if at.faults.more {
		return faulty
	}
	switch t := key.Type.(type) {
	case param.Real, param.Integer:
		return at.numeric(key, raw)
	case param.Vector, param.Matrix:
		if at.inStudy && isList(raw) && variesByCell(raw) {
			return at.entries(key, raw)
		}
	case param.List:
		return at.list(key, t, raw)
	case param.Variant:
		return at.variant(t, raw)
	}
	if v, ok := at.value(key.Type, raw); ok {
		return single(v)
	}
	return faulty
}

func (at place) list(key param.Key, t param.List, raw any) sweep {
	list, _ := raw.([]any)
	if len(list) < 2 || len(list) > t.MaxLen {
		at.refuse(raw, Describe(t))
		return faulty
	}
	key.Type = t.Of
	var parts []sweep
	for i, raw := range list {
		parts = append(parts, at.key(strconv.Itoa(i+1)).sweep(key, raw))
	}
	return product(parts, func(c []choice) (choice, bool) {
		values, typed := make(param.Tuple, len(c)), make(param.Tuple, len(c))
		for i := range c {
			values[i], typed[i] = c[i].value, c[i].typed
		}
		if slices.ContainsFunc(c, isLate) {
			return choice{typed: typed}, true
		}
		return choice{values, typed}, true
	})
}

// markSwept makes the key a column of the experiment's results.
func (at place) markSwept(key param.Key) {
	if !hasKey(at.swept, at.path) {
		at.swept = append(at.swept, column(key, at.path))
	}
}

func hasKey(keys []param.Key, name string) bool {
	return slices.ContainsFunc(keys, func(k param.Key) bool { return k.Name == name })
}

func keyNames(keys []param.Key) []string {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.Name
	}
	return names
}
