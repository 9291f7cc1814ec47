// Package reference documents the studies and the claims from their declarations, as the text of
// `esrepro list` and as the key reference in docs/reference.md.
package reference

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// A variant is a type of table, with the keys that hold one.
type variant struct {
	param.Variant
	keys []string
}

// title heads the variant's section. It is also all of it if an earlier variant has each of its forms.
func (v variant) title(earlier []variant, quote string) (title string, repeats bool) {
	names := func(v variant) string { return quote + strings.Join(v.keys, quote+" and "+quote) + quote }
	for _, e := range earlier {
		lacks := func(f param.Form) bool { return !strings.Contains(outline(e.Variant), formOutline(v.Variant, f)) }
		if !slices.ContainsFunc(v.Forms, lacks) {
			return "Forms of " + names(v) + ": as of " + names(e), true
		}
	}
	return "Forms of " + names(v), false
}

// variants returns each type of table that the studies use, once.
func variants(studies []*study.Study) []variant {
	var all []variant
	var visit func(name string, t param.Type)
	visit = func(name string, t param.Type) {
		switch t := t.(type) {
		case param.List:
			visit(name, t.Of)
		case param.Variant:
			i := slices.IndexFunc(all, func(v variant) bool { return outline(v.Variant) == outline(t) })
			if i < 0 {
				i, all = len(all), append(all, variant{Variant: t})
			}
			if !slices.Contains(all[i].keys, name) {
				all[i].keys = append(all[i].keys, name)
			}
			for _, f := range t.Forms {
				for _, key := range f.Keys {
					visit(key.Name, key.Type)
				}
			}
		}
	}
	for _, s := range studies {
		for _, key := range s.Keys {
			visit(key.Name, key.Type)
		}
	}
	return all
}

// outline tells variants apart, which == cannot.
func outline(v param.Variant) string {
	var b strings.Builder
	for _, f := range v.Forms {
		b.WriteString(formOutline(v, f))
	}
	return b.String()
}

func formOutline(v param.Variant, f param.Form) string {
	return fmt.Sprintln(pattern(v, f), f.Help, keyEntries(f.Keys))
}

// pattern shows how to type a form: { law = "student", nu = … }.
func pattern(v param.Variant, f param.Form) string {
	var fields []string
	if v.Tag != "" {
		fields = append(fields, v.Tag+" = "+param.Text(f.Name).String())
	}
	for _, key := range f.Keys {
		fields = append(fields, key.Name+" = …")
	}
	return "{ " + strings.Join(fields, ", ") + " }"
}

// fallback says what stands for a key that is not given, and is empty for a required key.
func fallback(key param.Key) string {
	if key.Default != nil && key.Absent == "" {
		return key.Default.String()
	}
	return key.Absent
}

// routes notes a study that lacks one of the two routes.
func routes(s *study.Study) string {
	switch {
	case s.FromData:
		return "Estimates from your data."
	case s.Simulator == nil:
		return "Exact values only."
	case s.Exact == nil:
		return "Simulation only."
	}
	return "Simulation and exact values."
}

// sentence gives a line of help a full stop, and a capital unless it starts with a symbol.
func sentence(help string) string {
	if help != "" && help[0] < utf8.RuneSelf {
		help = strings.ToUpper(help[:1]) + help[1:]
	}
	return strings.TrimSuffix(help, ".") + "."
}
