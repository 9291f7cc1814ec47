package param

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Find returns the value at a path, such as "steps.marginals.2.nu", or nil. A number in a path picks from a
// pair, a vector or a matrix, counting from 1. A variant comes as the name of its form, where it has one.
func Find(keys []Key, t Table, path string) Value {
	name, rest, _ := strings.Cut(path, ".")
	i := slices.IndexFunc(t, func(f Field) bool { return strings.EqualFold(f.Name, name) })
	if i < 0 {
		return nil
	}
	key, _ := Named(keys, name)
	return within(key.Type, t[i].Value, rest)
}

func within(typ Type, v Value, path string) Value {
	variant, isVariant := typ.(Variant)
	naming := cmp.Or(variant.Tag, variant.Shorthand)
	if word, bare := v.(Text); bare && isVariant {
		v = Table{{naming, word}}
	}
	if t, ok := v.(Table); ok && path != "" {
		return Find(variant.keys(), t, path)
	} else if ok && t.Has(naming) {
		return t.Get(naming)
	}
	if path == "" {
		return v
	}
	first, rest, _ := strings.Cut(path, ".")
	i, _ := strconv.Atoi(first)
	switch v := v.(type) {
	case Tuple:
		if 1 <= i && i <= len(v) {
			return within(itemType(typ), v[i-1], rest)
		}
	case Array:
		if v.vector && rest == "" && 1 <= i && i <= len(v.rows[0]) {
			return Number(v.rows[0][i-1])
		} else if !v.vector && 1 <= i && i <= len(v.rows) {
			return within(nil, Array{rows: v.rows[i-1 : i], vector: true}, rest)
		}
	}
	return nil
}

// itemType returns the type of the items of a list, or nil.
func itemType(typ Type) Type {
	switch typ := typ.(type) {
	case List:
		return typ.Of
	case Vector:
		return typ.Entries
	case Matrix, MatrixFile:
		return Vector{Entries: Real{Min: math.Inf(-1), Max: math.Inf(1)}}
	}
	return nil
}

// Named returns the key with a name in any letter case.
func Named(keys []Key, name string) (Key, bool) {
	if i := slices.IndexFunc(keys, func(k Key) bool { return strings.EqualFold(k.Name, name) }); i >= 0 {
		return keys[i], true
	}
	return Key{}, false
}

// Declared returns the declarations at a path. There are several where forms of a variant share a key's name.
func Declared(keys []Key, path string) []Key {
	for name := range strings.SplitSeq(path, ".") {
		if path = strings.TrimPrefix(path[len(name):], "."); path == "" {
			found := slices.DeleteFunc(slices.Clone(keys), func(k Key) bool { return !k.answers(name) })
			return append([]Key(nil), found...) // nil if there are none
		}
		var inner []Key
		for _, key := range keys {
			if key.answers(name) {
				inner = append(inner, key.Inner()...)
			}
		}
		keys = inner
	}
	return nil
}

// anyIndex is the name of the key that stands for every item of a list.
const anyIndex = "1"

func (k Key) answers(name string) bool {
	i, _ := strconv.Atoi(name)
	return strings.EqualFold(k.Name, name) || k.Name == anyIndex && i > 0
}

// Inner returns the keys one level inside a key: those of every form of a variant, or one named "1" for the
// items of a list.
func (k Key) Inner() []Key {
	if v, ok := k.Type.(Variant); ok {
		return v.keys()
	}
	if t := itemType(k.Type); t != nil {
		return []Key{{Name: anyIndex, Symbol: k.Symbol, Help: k.Help, Type: t}}
	}
	return nil
}

// Names returns the names of the forms.
func (v Variant) Names() Choice {
	names := make(Choice, len(v.Forms))
	for i, f := range v.Forms {
		names[i] = f.Name
	}
	return names
}

// keys returns the tag and the keys of every form.
func (v Variant) keys() []Key {
	var keys []Key
	if v.Tag != "" {
		keys = []Key{{Name: v.Tag, Type: v.Names()}}
	}
	for _, f := range v.Forms {
		keys = append(keys, f.Keys...)
	}
	return keys
}

// Leaves returns the values inside a table that hold no keys of their own, each named by its path.
func (t Table) Leaves() Table {
	var leaves Table
	t.Map(func(path string, v Value) Value {
		leaves = append(leaves, Field{path, v})
		return v
	})
	return leaves
}

// Map returns a copy of a table in which each of its Leaves is replaced by what a function makes of it.
func (t Table) Map(f func(path string, v Value) Value) Table { return mapped("", t, f).(Table) }

func mapped(prefix string, v Value, f func(path string, v Value) Value) Value {
	switch v := v.(type) {
	case Table:
		c := slices.Clone(v)
		for i := range c {
			c[i].Value = mapped(prefix+c[i].Name+".", c[i].Value, f)
		}
		return c
	case Tuple:
		c := slices.Clone(v)
		for i := range c {
			c[i] = mapped(prefix+strconv.Itoa(i+1)+".", c[i], f)
		}
		return c
	}
	return f(strings.TrimSuffix(prefix, "."), v)
}
