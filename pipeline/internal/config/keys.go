package config

import (
	"slices"

	"esrepro/experiments/param"
)

// ExperimentKeys are the keys of an experiment that are neither its study's nor CommonKeys.
var ExperimentKeys = []string{
	"name", "study", "title", "claims", "figure", "table", "published", "cases", "where", "derived", "quantities",
}

// An axis is a key that the file gives, with its values.
type axis struct {
	key param.Key
	sweep
}

// axes reads those of the given keys that are declared, in the file's order.
func (at place) axes(keys []param.Key, given table) []axis {
	var axes []axis
	for _, e := range given {
		if i := slices.IndexFunc(keys, func(k param.Key) bool { return k.Name == e.name }); i >= 0 {
			axes = append(axes, axis{keys[i], at.key(e.name).sweep(keys[i], e.value)})
		}
	}
	for _, key := range keys {
		if at.lacks(key, given) {
			axes = append(axes, axis{key, faulty})
		}
	}
	return axes
}

// options reads keys that do not sweep, and reports whether all were valid.
func (at place) options(keys []param.Key, given table) (param.Table, bool) {
	var values param.Table
	valid := true
	for _, key := range keys {
		if raw := given.get(key.Name); raw == nil {
			valid = !at.lacks(key, given) && valid
		} else if v, ok := at.key(key.Name).value(key.Type, raw); ok {
			values = append(values, param.Field{Name: key.Name, Value: v})
		} else {
			valid = false
		}
	}
	return withDefaults(keys, values), valid
}

// lacks reports a key that is required but not given.
func (at place) lacks(key param.Key, given table) bool {
	if !required(key) || given.get(key.Name) != nil {
		return false
	}
	at.key(key.Name).fail("missing; give %s", Describe(key.Type))
	return true
}

func required(key param.Key) bool { return key.Default == nil && key.Absent == "" }

// withDefaults returns the values of the keys in their declared order, with defaults filled in.
func withDefaults(keys []param.Key, values param.Table) param.Table {
	t := make(param.Table, 0, len(keys))
	for _, key := range keys {
		v := values.Get(key.Name)
		if v == nil {
			v = key.Default
		}
		if v != nil {
			t = append(t, param.Field{Name: key.Name, Value: v})
		}
	}
	return t
}
