package config

import (
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/derive"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/experiments/formula"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

func (t table) without(names ...string) table {
	return slices.DeleteFunc(slices.Clone(t), func(e entry) bool { _, found := find(names, e.name); return found })
}

// has reports whether a table has any of some keys.
func (t table) has(names ...string) bool { return len(t.without(names...)) < len(t) }

// under returns a table with the entries of another that it lacks. Their conditions must both hold.
func (t table) under(above table) table {
	merged := slices.Clone(t)
	for _, e := range above {
		i := slices.IndexFunc(t, func(own entry) bool { return own.name == e.name })
		if outer, isText := e.value.(string); i < 0 {
			merged = append(merged, e)
		} else if inner, ok := t[i].value.(string); ok && isText && e.name == "where" {
			merged[i].value = exhibit.Both(outer, inner)
		}
	}
	return merged
}

// items reads a value or a list of them.
func items[T any](at exhibitor, raw any, read func(raw any) T) (all []T) {
	list := oneOrMore(raw)
	if raw != nil && len(list) == 0 || len(list) > maxItems {
		at.refuse(raw, fmt.Sprintf("one value, or a list of 1 to %d", maxItems))
		return nil
	}
	for _, item := range list {
		all = append(all, read(item))
	}
	return all
}

// among returns the place of a word among some names, or −1.
func (at place) among(raw any, what string, names []string) int {
	word, _ := raw.(string)
	name, ok := find(names, word)
	if !ok && !at.faults.more {
		at.fail("must be %s, not %s%s; here there are: %s", what, show(raw), Suggest(word, names), orNone(names))
	}
	return slices.IndexFunc(names, func(n string) bool { return ok && n == name })
}

// pick reads one of some names, which may have indices: variance_2 for variance_k.
func (at place) pick(what string, names []string, raw any) string {
	if word, _ := raw.(string); declares(names, strings.ToLower(word)) {
		return strings.ToLower(word)
	}
	if i := at.among(raw, what, names); i >= 0 {
		return names[i]
	}
	return ""
}

func (at place) picks(what string, names []string, raw any) []string {
	picked := items(exhibitor{place: at}, raw, func(raw any) string { return at.pick(what, names, raw) })
	return slices.DeleteFunc(picked, func(name string) bool { return name == "" })
}

func declares(names []string, name string) bool {
	return slices.ContainsFunc(names, func(declared string) bool { return study.Declares(declared, name) })
}

// label reads a text that may have formulas in TeX.
func (at exhibitor) label(raw any) string {
	text := at.text(raw)
	if _, err := tex.Parse(text); err != nil {
		at.fail(`in the TeX of %s, %v; write \$ for a dollar sign`, show(raw), err)
	} else if strings.Contains(text, "$") && strings.ContainsAny(text, "\b\t\f\r") {
		at.fail(`%s has a control character, as "\theta" has a tab; put TeX in single quotes`, show(raw))
	}
	return text
}

func (at exhibitor) flag(raw any) bool {
	v, _ := at.value(param.Flag{}, raw)
	return v == param.Bool(true)
}

func (at exhibitor) route(routes ...string) func(any) exhibit.Route {
	return func(raw any) exhibit.Route {
		names := param.Choice{string(exhibit.Published), string(exhibit.Simulated), string(exhibit.Exact)}
		name, _ := at.choose(append(names, routes...), raw)
		return exhibit.Route(name)
	}
}

// experimentsOf returns the experiments that a table names, or else the reader's own.
func (at exhibitor) experimentsOf(t table) (found []*study.Experiment) {
	names := experimentNames(at.all)
	if t.get("experiment") == nil {
		if at.own == nil {
			at.key("experiment").fail("missing; give one or more of: %s", orNone(names))
		}
		return at.own
	}
	at = at.key("experiment")
	place := func(raw any) int { return at.among(raw, "an experiment", names) }
	for _, i := range items(at, t.get("experiment"), place) {
		if i >= 0 && !slices.Contains(found, at.all[i]) {
			found = append(found, at.all[i])
		}
	}
	return found
}

func experimentNames(experiments []*study.Experiment) (names []string) {
	for _, e := range experiments {
		names = append(names, e.Name)
	}
	return names
}

func sweptKeys(experiments []*study.Experiment) (keys []string) {
	for _, e := range experiments {
		for _, key := range e.Swept {
			if !slices.Contains(keys, key.Name) {
				keys = append(keys, key.Name)
			}
		}
	}
	return keys
}

func quantityNames(e *study.Experiment) (names []string) {
	for _, q := range e.Quantities() {
		names = append(names, q.Name)
	}
	return names
}

// formulaOn reads a formula that must make sense in each of some experiments, and returns its canonical text.
func (at exhibitor) formulaOn(experiments []*study.Experiment, raw any, more ...string) string {
	f := at.oneFormula(raw)
	if f == nil {
		return ""
	}
	for _, e := range experiments {
		if err := (derive.Evaluator{Experiments: at.all}).Check(e, f, more...); err != nil {
			if len(at.own) != 1 || e != at.own[0] {
				err = fmt.Errorf("%w (in experiment %q)", err, e.Name)
			}
			at.fail("%v", err)
			break
		}
	}
	if f.Kind == formula.Name && len(experiments) > 0 {
		if declared, ok := find(quantityNames(experiments[0]), f.Name); ok {
			return declared // in its own letter case
		}
	}
	return f.String()
}
