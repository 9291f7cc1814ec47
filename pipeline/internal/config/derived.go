package config

import (
	"slices"
	"strings"

	"esrepro/experiments/derive"
	"esrepro/experiments/formula"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// The limits of an experiment's derived quantities.
const (
	maxDerived = 200
	maxName    = 60 // bytes
)

// derived reads a table of formulas. Their names are checked once all experiments are read.
func (at place) derived(e *study.Experiment, raw any) (all []study.Derived) {
	t, ok := raw.(table)
	if raw != nil && !ok || len(t) > maxDerived {
		at.fail(`must be a table of up to %d formulas, such as { twice = "2 * rate" }, not %s`, maxDerived, show(raw))
		return nil
	}
	for _, field := range t {
		at, name := at.key(field.name), strings.ToLower(field.name)
		so := *e
		so.Derived = all
		if x, constant := field.value.(float64); constant {
			field.value = param.Number(x).String()
		}
		switch f := at.formula(field.value); {
		case !formula.IsName(name) || strings.Contains(name, ".") || len(name) > maxName:
			at.fail("a name has up to %d letters, digits and _, starts with a letter, and is not e or pi", maxName)
		case derive.Taken(&so, name):
			at.fail("the name is taken by a key, a quantity, a fact or an index")
		case f != nil:
			all = append(all, study.Derived{Name: field.name, Formula: f})
		}
	}
	return all
}

// quantities reads which quantities an experiment wants, and adds those that its derived quantities need.
func (at place) quantities(e *study.Experiment, raw any) {
	if raw == nil {
		return
	}
	var names []string
	for _, q := range e.Quantities() {
		names = append(names, q.Name)
	}
	e.Only = []string{}
	e.Need(study.Refusal) // if the study has one, it explains why the others are missing
	// An empty list leaves what is printed, derived or found.
	if len(oneOrMore(raw)) > 0 || e.Published == nil && e.Derived == nil && e.Searches == nil {
		e.Need(at.picks("a quantity of "+e.Study.Name, names, raw)...)
	}
	for _, d := range e.Derived {
		e.Need(derive.Needs(e, d.Formula)...)
	}
}

// checkKeyFormulas checks the formulas that are evaluated on keys, and reports whether they are sound.
func (d draft) checkKeyFormulas(grids [][][]part) bool {
	if d.where == nil && d.at.formulas == nil {
		return !d.at.filtered
	}
	// A formula law has keys that only its values declare.
	onKeys := &study.Experiment{Study: derive.KeysOf(d.Study)}
	for _, grid := range grids {
		for _, p := range slices.Concat(grid...) {
			if p.key.Inner() != nil {
				onKeys.Cells = append(onKeys.Cells, study.Cell{Given: param.Table{{Name: p.key.Name, Value: p.typed}}})
			}
		}
	}
	sound := true
	check := func(f placed, hint string) {
		err := derive.Evaluator{}.CheckBound(onKeys, f.Node)
		for n := range f.All() {
			if err != nil && derive.Needs(d.Experiment, &formula.Node{Kind: formula.Name, Name: n.Name}) != nil {
				err = n.Errorf("%s is a quantity; %s", n.Name, hint)
				break
			}
		}
		if err != nil {
			f.at.fail("%v", err)
		}
		sound = sound && err == nil
	}
	if d.where != nil {
		check(placed{d.at.key("where"), d.where}, "cells are dropped before any quantity is computed")
		for _, s := range d.Searches {
			if slices.Contains(d.where.Names(), s.Key.Name) {
				d.at.key("where").fail("cells are dropped before %s is found", s.Key.Name)
			}
		}
	}
	onKeys.Study.Facts = nil
	for _, f := range d.at.formulas {
		check(f, `to find a key from a quantity, write { solve = "…", from = …, to = … }`)
	}
	return sound
}

// checkFormulas checks the formulas that are evaluated on results, and may name other experiments.
func (d draft) checkFormulas() {
	var v derive.Evaluator
	var reported []string // a fault shows in every formula that uses the faulty one
	report := func(at place, err error) {
		if err != nil && !slices.Contains(reported, err.Error()) {
			reported = append(reported, err.Error())
			at.fail("%v", err)
		}
	}
	for _, q := range d.Derived {
		report(d.at.key("derived").key(q.Name), v.CheckDerived(d.Experiment, q))
	}
	for _, s := range d.Searches {
		at := d.at.key(s.Key.Name).key(string(s.Goal))
		report(at, v.CheckSearch(d.Experiment, s))
		if d.Study.Exact == nil && derive.Needs(d.Experiment, s.Formula) != nil {
			at.fail("a search takes exact values, and %s has none", d.Study.Name)
		}
		if slices.ContainsFunc(d.Study.Quantities, func(q study.Quantity) bool { return q.Name == s.Key.Name }) {
			at.fail("the row of %s would hide the quantity of that name", s.Key.Name)
		}
	}
}
