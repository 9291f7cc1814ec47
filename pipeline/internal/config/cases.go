package config

import (
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// A keyCase gives values to keys that vary together. It is an item of `cases`, or a row of a published table.
type keyCase struct {
	label   string // names it in messages: "case 2"
	keys    table  // a name may be a path: "steps.nu"
	printed []study.Printed
	axes    []axis // the study's keys that any case touches, as they are in this one
}

// cases reads a list of tables. Without one, there is one case without keys.
func (at place) cases(raw any) []keyCase {
	list, ok := raw.([]any)
	if raw != nil && (!ok || len(list) == 0) {
		at.refuse(raw, "a list of tables, such as [{ lambda = 2, theta = 0.3 }, { lambda = 5, theta = 1 }]")
	}
	if len(list) == 0 || !at.admit(len(list)) {
		return []keyCase{{}}
	}
	cases := make([]keyCase, len(list))
	for i, item := range list {
		cases[i].label = fmt.Sprintf("case %d", i+1)
		if cases[i].keys, ok = item.(table); !ok {
			at.refuse(item, "a table of keys in each case")
		}
	}
	return cases
}

// readCases lays each case over the experiment's keys. It returns the keys that no case touches.
func (at place) readCases(keys []param.Key, given table, cases []keyCase) (untouched []param.Key) {
	var touched []param.Key
	for i, c := range cases {
		cases[i].keys = flatten(keys, given, "", c.keys)
		for _, e := range cases[i].keys {
			key, ok := param.Named(keys, top(e.name))
			switch path := strings.ToLower(e.name); {
			case !ok:
				at.inCase(c).known(table{{top(e.name), nil}}, "the study", keyNames(keys))
			case !slices.Contains(at.columns, path):
				at.columns = append(at.columns, path)
			}
			if ok && !hasKey(touched, key.Name) {
				touched = append(touched, key)
			}
		}
	}
	subject := at.subject
	for i, c := range cases {
		at.subject = at.inCase(c).subject
		merged := given
		for _, e := range c.keys {
			if key, ok := param.Named(keys, top(e.name)); ok {
				changed, err := merged.with(keys, key.Name+e.name[len(top(e.name)):], e.value)
				if err != nil {
					at.blame(err)
					continue
				}
				merged = changed
			}
		}
		cases[i].axes = at.axes(touched, merged)
		at.subject = subject
	}
	return slices.DeleteFunc(slices.Clone(keys), func(k param.Key) bool { return hasKey(touched, k.Name) })
}

// inCase returns a place that names a case in its messages.
func (at place) inCase(c keyCase) place {
	if c.label != "" {
		at.scope = &scope{index: at.index, subject: strings.TrimPrefix(at.subject+", "+c.label, ", ")}
	}
	return at
}

// flatten spells out as paths the tables that only add keys to a value of the experiment: { steps = { nu = 3 } }.
func flatten(keys []param.Key, given table, prefix string, t table) (flat table) {
	for _, e := range t {
		path := child(prefix, e.name)
		inner, adds := e.value.(table)
		declared := param.Declared(keys, path)
		if adds = adds && declared != nil && declared[0].Inner() != nil; adds {
			v, isVariant := declared[0].Type.(param.Variant)
			adds = !isVariant || v.Tag != "" && inner.get(v.Tag) == nil || v.Tag == "" && given.get(top(path)) != nil
		}
		if adds {
			flat = append(flat, flatten(keys, given, path, inner)...)
		} else {
			flat = append(flat, entry{path, e.value})
		}
	}
	return flat
}
