package param

import "slices"

// Identity returns the text that names a cell's parameters in the cache and seeds its random streams.
// A key at its default is left out at any depth, so that declaring a new key changes no result.
func Identity(keys []Key, t Table) string { return withoutDefaults(keys, t).Canonical() }

func withoutDefaults(keys []Key, t Table) Table {
	kept := make(Table, 0, len(t))
	for _, f := range t {
		if i := slices.IndexFunc(keys, func(k Key) bool { return k.Name == f.Name }); i >= 0 {
			key := keys[i]
			if key.Default != nil && !key.SeedsAtDefault && key.Default.Canonical() == f.Value.Canonical() {
				continue
			}
			f.Value = reduced(key.Type, f.Value)
		}
		kept = append(kept, f)
	}
	return kept
}

// reduced applies withoutDefaults to the tables inside a value.
func reduced(typ Type, v Value) Value {
	switch typ := typ.(type) {
	case List:
		items := slices.Clone(v.(Tuple))
		for i, item := range items {
			items[i] = reduced(typ.Of, item)
		}
		return items
	case Variant:
		t := v.(Table)
		for _, form := range typ.Forms {
			if typ.Tag != "" && t.Text(typ.Tag) == form.Name || typ.Tag == "" && t.Has(form.Name) {
				return withoutDefaults(form.Keys, t)
			}
		}
	}
	return v
}
