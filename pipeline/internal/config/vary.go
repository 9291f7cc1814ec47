package config

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// A source is the study.Config of the experiments of one file.
type source struct {
	sync.Mutex // guards the reader's memos
	*reader
	experiments []*study.Experiment
}

// Experiments implements study.Config.
func (src *source) Experiments() []*study.Experiment { return src.experiments }

// Study implements study.Config.
func (src *source) Study(name string) *study.Study {
	for _, s := range src.Studies {
		if strings.EqualFold(s.Name, name) {
			return s
		}
	}
	return nil
}

// Vary implements study.Config.
func (src *source) Vary(s *study.Study, c study.Cell, changes param.Table) (study.Cell, error) {
	keys := append(slices.Clip(s.Keys), seedKey)
	var given table
	for _, f := range c.Written {
		if hasKey(keys, f.Name) {
			given = append(given, entry{f.Name, rawOf(f.Value)})
		}
	}
	for _, change := range changes {
		var err error
		if given, err = given.with(keys, change.Name, rawOf(change.Value)); err != nil {
			return study.Cell{}, err
		}
	}
	for _, key := range keys {
		if required(key) && given.get(key.Name) == nil {
			return study.Cell{}, param.Errorf(key.Name, "missing; give %s", Describe(key.Type))
		}
	}

	src.Lock()
	defer src.Unlock()
	parts := make([]part, len(given))
	for i, e := range given {
		key, ok := param.Named(keys, e.name)
		if !ok {
			return study.Cell{}, param.Errorf(e.name, "not a key of %s", s.Name)
		}
		choice, err := src.one(key, e.value)
		if err != nil {
			return study.Cell{}, err
		}
		parts[i] = newPart(key, choice)
	}
	varied := study.Cell{Experiment: c.Experiment, Study: s.Name}
	err := src.complete(s, &varied, parts)
	if err == nil && s.Name == c.Study {
		varied.Settings = src.resettled(keys, c, varied)
	}
	return varied, err
}

// resettled returns the settings of a cell for one that was varied from it.
func (r *reader) resettled(keys []param.Key, c, varied study.Cell) []study.Setting {
	all, swept := slices.Clone(c.Settings), make([]param.Key, len(c.Settings))
	for i, s := range all {
		swept[i].Name = s.Key
	}
	for i, s := range all {
		key, _ := param.Named(keys, top(s.Key))
		was, is := c.Written.Get(key.Name), varied.Written.Get(key.Name)
		if is != nil && (was == nil || was.Canonical() != is.Canonical()) {
			all[i] = r.settings(key, []param.Value{is}, s.Key, swept)[0]
		}
	}
	return withNumbers(keys, all, varied)
}

// top returns the first name of a path.
func top(path string) string {
	name, _, _ := strings.Cut(path, ".")
	return name
}

// with returns a copy of a table in which the key at a path has a value. Inside a sweep, every item gets it.
func (t table) with(keys []param.Key, path string, value any) (table, error) {
	name, rest, _ := strings.Cut(path, ".")
	key, _ := param.Named(keys, name)
	value, err := put(key, t.get(name), rest, value)
	if err != nil {
		return nil, param.Errorf(path, "%v", err)
	}
	if i := slices.IndexFunc(t, func(e entry) bool { return strings.EqualFold(e.name, name) }); i >= 0 {
		return slices.Replace(slices.Clone(t), i, i+1, entry{t[i].name, value}), nil
	}
	return append(slices.Clip(t), entry{name, value}), nil
}

var errNoSuchKey = errors.New("there is no such key")

// put returns a key's raw value, which may be nil, with another value at a path inside it.
func put(key param.Key, raw any, path string, value any) (_ any, err error) {
	if path == "" {
		return value, nil
	}
	variant, isVariant := key.Type.(param.Variant)
	if t, ok := key.Default.(param.Table); raw == nil && ok && variant.Tag != "" {
		raw = t.Text(variant.Tag)
	} else if raw == nil && key.Inner() != nil {
		raw = rawOf(key.Default)
	}
	if word, bare := raw.(string); bare && isVariant {
		raw = table{{cmp.Or(variant.Tag, variant.Shorthand), word}}
	}
	switch raw := raw.(type) {
	case nil, table:
		t, _ := raw.(table)
		if t, err = t.with(key.Inner(), path, value); err != nil {
			return nil, errNoSuchKey
		}
		return t, nil
	case []any:
		list := slices.Clone(raw)
		if len(list) == 0 || !isOne(key.Type, list) {
			for i := 0; i < len(list) && err == nil; i++ {
				list[i], err = put(key, list[i], path, value)
			}
			return list, err
		}
		first, rest, _ := strings.Cut(path, ".")
		if i, _ := strconv.Atoi(first); 1 <= i && i <= len(list) && key.Inner() != nil {
			list[i-1], err = put(key.Inner()[0], list[i-1], rest, value)
			return list, err
		}
	}
	return nil, errNoSuchKey
}

// one reads a value that may not sweep, and returns its first fault instead of reporting it.
func (r *reader) one(key param.Key, raw any) (choice, error) {
	apart := *r
	apart.faults, apart.listed = faults{}, 0
	s := place{&apart, &scope{inStudy: true}, key.Name}.sweep(key, raw)
	if s.size != 1 && apart.faults.list == nil {
		return choice{}, param.Errorf(key.Name, "must be one value, not a sweep")
	}
	var choices []choice
	if apart.faults.list == nil {
		choices = s.choices()
	}
	if apart.faults.list != nil {
		return choice{}, errors.New(apart.faults.list[0].text)
	}
	return choices[0], nil
}

// rawOf returns a typed value as the decoder would give it.
func rawOf(v param.Value) any {
	switch v := v.(type) {
	case nil:
		return nil
	case param.Number:
		return float64(v)
	case param.Text:
		return string(v)
	case param.Table:
		t := make(table, len(v))
		for i, f := range v {
			t[i] = entry{f.Name, rawOf(f.Value)}
		}
		return t
	case param.Tuple:
		list := make([]any, len(v))
		for i := range v {
			list[i] = rawOf(v[i])
		}
		return list
	}
	document, _ := decode([]byte("v = " + v.String()))
	return document.get("v")
}
