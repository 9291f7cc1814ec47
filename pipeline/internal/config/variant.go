package config

import (
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/formula"
	"esrepro/experiments/param"
)

func (at place) variant(v param.Variant, raw any) sweep {
	t, isTable := raw.(table)
	word, isWord := raw.(string)
	switch {
	case isTable && v.Tag != "":
		return at.tagged(v, t)
	case isTable:
		for i := range v.Forms {
			if t.get(v.Forms[i].Name) != nil {
				return at.form(v, &v.Forms[i], t)
			}
		}
		for _, e := range t {
			if hint := Suggest(e.name, v.Names()); hint != "" {
				at.fail("must be %s, but has the key %q%s", Describe(v), e.name, hint)
				return faulty
			}
		}
		at.fail("the table must have the key %s", either(v.Names()))
		return faulty
	case isWord && v.Tag != "":
		if name, ok := at.choose(v.Names(), word); ok {
			return bare(at.form(v, formNamed(v, name), table{{v.Tag, name}}))
		}
		return faulty
	case isWord && v.Shorthand != "":
		return bare(at.form(v, formNamed(v, v.Shorthand), table{{v.Shorthand, word}}))
	}
	at.refuse(raw, Describe(v))
	return faulty
}

// bare types a table of one key as that key's value: "normal" for { law = "normal" }.
func bare(s sweep) sweep {
	return product([]sweep{s}, func(c []choice) (choice, bool) {
		return choice{c[0].value, c[0].typed.(param.Table)[0].Value}, true
	})
}

// tagged reads a table once for each form that its tag names, since the tag may sweep too.
func (at place) tagged(v param.Variant, t table) sweep {
	tag := tagKey(v)
	if at.lacks(tag, t) {
		return faulty
	}
	parts := []sweep{}
	var seen []param.Value
	for _, c := range at.key(v.Tag).sweep(tag, t.get(v.Tag)).choices() {
		if !slices.Contains(seen, c.value) {
			seen = append(seen, c.value)
			parts = append(parts, at.form(v, formNamed(v, string(c.value.(param.Text))), t))
		}
	}
	if len(parts) == 0 {
		return faulty
	}
	return concat(parts)
}

func (at place) form(v param.Variant, f *param.Form, t table) sweep {
	open := f.Reading(parameters(f, t)...)
	keys, owner := formKeys(v, &open), "a table with "+f.Name
	var axes []axis
	if v.Tag != "" {
		owner = fmt.Sprintf("%s = %q", v.Tag, f.Name)
		axes = []axis{{keys[0], single(param.Text(f.Name))}}
	}
	given, known := at.known(t, owner, keyNames(keys))
	axes = append(axes, at.axes(open.Keys, given)...)
	parts := make([]sweep, len(axes))
	for i, a := range axes {
		parts[i] = a.sweep
	}
	if !known {
		parts = append(parts, faulty)
	}

	blamed := false // one fault stands for all the values of a sweep
	return product(parts, func(picks []choice) (choice, bool) {
		values, typed := make(param.Table, len(axes)), make(param.Table, len(axes))
		for i, a := range axes {
			values[i] = param.Field{Name: a.key.Name, Value: picks[i].value}
			typed[i] = param.Field{Name: a.key.Name, Value: picks[i].typed}
		}
		if slices.ContainsFunc(picks, isLate) {
			return choice{typed: typed}, true
		}
		value, err := at.resolve(f, withDefaults(keys, values))
		if err != nil && at.filtered {
			return choice{typed: typed}, true
		}
		if err != nil && !blamed {
			at.blame(err)
			blamed = true
		}
		return choice{value, typed}, err == nil
	})
}

// parameters returns the names that the formulas in a table read, other than their variables.
func parameters(f *param.Form, t table) (names []string) {
	for _, e := range t {
		i := slices.IndexFunc(f.Keys, func(k param.Key) bool { return strings.EqualFold(k.Name, e.name) })
		if i < 0 {
			continue
		}
		typ, isFormula := f.Keys[i].Type.(param.Formula)
		for _, raw := range oneOrMore(e.value) {
			text, _ := raw.(string)
			if n, err := formula.Parse(text); isFormula && err == nil {
				names = append(names, slices.DeleteFunc(n.Names(), func(name string) bool {
					return slices.Contains(typ.Variables, name)
				})...)
			}
		}
	}
	return names
}

// A formValue identifies a call of a form's resolver, and a resolution is its outcome.
type (
	formValue struct {
		form      *param.Form
		canonical string
	}
	resolution struct {
		value param.Table
		err   error
	}
)

func (r *reader) resolve(f *param.Form, t param.Table) (param.Table, error) {
	if f.Resolve == nil {
		return t, nil
	}
	key := formValue{f, t.Canonical()}
	done, ok := r.resolved[key]
	if !ok {
		done.value, done.err = f.Resolve(t)
		r.resolved[key] = done
	}
	return done.value, done.err
}

func formNamed(v param.Variant, name string) *param.Form {
	return &v.Forms[slices.IndexFunc(v.Forms, func(f param.Form) bool { return f.Name == name })]
}

func tagKey(v param.Variant) param.Key {
	titles := map[string]string{}
	for _, f := range v.Forms {
		titles[f.Name] = f.Title
	}
	return param.Key{Name: v.Tag, Type: v.Names(), Titles: titles}
}

// formKeys returns the keys of a form, the tag first.
func formKeys(v param.Variant, f *param.Form) []param.Key {
	if v.Tag == "" {
		return f.Keys
	}
	return append([]param.Key{tagKey(v)}, f.Keys...)
}
