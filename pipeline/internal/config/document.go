package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"esrepro/experiments/param"
)

// A table is a TOML table in the file's order. Its values are tables, []any, float64, string,
// bool or time.Time.
type table []entry

type entry struct {
	name  string
	value any
}

// get returns the value of a key in any letter case, or nil.
func (t table) get(name string) any {
	for _, e := range t {
		if strings.EqualFold(e.name, name) {
			return e.value
		}
	}
	return nil
}

func decode(text []byte) (table, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", MaxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil || !utf8.Valid(text) {
		return nil, errors.New("the file is not UTF-8 text; save it as UTF-8")
	}
	if err := checkShape(text); err != nil {
		return nil, err
	}
	var root any
	meta, err := toml.Decode(string(text), &root)
	if e, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, fmt.Errorf("line %d: %.200s%s", e.Position.Line, e.Message, advice(e.Message))
	} else if err != nil {
		return nil, err
	}
	document, _ := newOrder(meta.Keys()).arrange(root, position{}).(table)
	return document, nil
}

// advice returns the usual cure for one of the decoder's messages, or "".
func advice(message string) string {
	switch {
	case strings.Contains(message, "escape"), strings.Contains(message, "hexadecimal digits"):
		return "; write a path with /, or put text with backslashes in single quotes"
	case strings.Contains(message, "expected value"), strings.Contains(message, "to end with a newline"), strings.Contains(message, "expected a comma"):
		return `; text and expressions go in straight quotes, as in "pi/4", and a list in brackets, as in [0.5, 1]`
	}
	return ""
}

// A position is a key's path within one [[experiment]], counted from 1, or outside them all.
type position struct {
	experiment int
	path       string
}

// An order ranks the keys by their first appearance, which the decoder's maps forget.
type order map[position]int

func newOrder(keys []toml.Key) order {
	o, experiment := order{}, 0
	for _, key := range keys {
		if len(key) == 1 && strings.EqualFold(key[0], "experiment") {
			experiment++
		}
		path := ""
		for _, name := range key {
			path = child(path, name)
			for _, p := range []position{{0, path}, {experiment, path}} {
				if o[p] == 0 {
					o[p] = len(o) + 1
				}
			}
		}
	}
	return o
}

// arrange turns a decoded value into one of those that a table holds.
func (o order) arrange(raw any, at position) any {
	switch v := raw.(type) {
	case int64:
		return float64(v)
	case []any:
		for i := range v {
			v[i] = o.arrange(v[i], at)
		}
	case []map[string]any:
		list := make([]any, len(v))
		for i := range v {
			if strings.EqualFold(at.path, "experiment") {
				at.experiment = i + 1
			}
			list[i] = o.arrange(v[i], at)
		}
		return list
	case map[string]any:
		inner := func(name string) position { return position{at.experiment, child(at.path, name)} }
		t := make(table, 0, len(v))
		for _, name := range slices.SortedFunc(maps.Keys(v), func(a, b string) int {
			return cmp.Or(o[inner(a)]-o[inner(b)], strings.Compare(a, b))
		}) {
			t = append(t, entry{name, o.arrange(v[name], inner(name))})
		}
		return t
	}
	return raw
}

// known returns the entries that bear one of the names, in that spelling, and whether all did.
func (at place) known(t table, owner string, names []string) (table, bool) {
	var given table
	spelt := map[string]string{}
	for _, e := range t {
		name, ok := find(names, e.name)
		switch {
		case !ok && at.faults.more: // spare the search for a suggestion
		case !ok:
			at.key(toml.Key{e.name}.String()).fail("not a key of %s%s; its keys are %s", owner, Suggest(e.name, names), strings.Join(names, ", "))
		case spelt[name] != "":
			at.key(name).fail("given twice, as %s and %s, which differ only in letter case", spelt[name], e.name)
		default:
			spelt[name] = e.name
			given = append(given, entry{name, e.value})
		}
	}
	return given, len(given) == len(t)
}

// find returns the name that equals a word in any letter case.
func find(names []string, word string) (string, bool) {
	for _, name := range names {
		if strings.EqualFold(name, word) {
			return name, true
		}
	}
	return "", false
}

// show describes a value briefly, for a message.
func show(raw any) string {
	switch v := raw.(type) {
	case float64:
		return strings.ToLower(param.Number(v).String())
	case string:
		if utf8.RuneCountInString(v) > 60 {
			return fmt.Sprintf("%.60q…", v)
		}
		return strconv.Quote(v)
	case bool:
		return strconv.FormatBool(v)
	case []any:
		return fmt.Sprintf("a list of %d", len(v))
	case table:
		return "a table"
	}
	return "a date or time"
}
