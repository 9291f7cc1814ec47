// Package derive evaluates formulas on the cells of an experiment, by both routes and with their errors, and
// finds the keys that a config gives as a root or an optimum. docs/formulas.md describes the language.
//
// A formula may read other cells. It is evaluated in rounds: each notes the results that it lacks, and those
// are computed together before the next.
package derive

import (
	"context"
	"slices"

	"esrepro/experiments/formula"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// An Evaluator evaluates formulas. It is safe for concurrent use, and changes only the experiments that it is
// asked to Solve or Fill.
type Evaluator struct {
	// Calculator computes what the cells do not hold. It may be nil if no formula needs anything more.
	Calculator study.Calculator
	// Experiments are read in place of those of the config that have their names, to spare loading their results.
	Experiments []*study.Experiment
	// Read, if set, gets the cells beyond an experiment's own that Rows has read, with what it read of them.
	Read func(further []*study.Experiment)
}

// Rows returns the value of a formula in each cell of an experiment. Where it has none, the Note says why.
func (v Evaluator) Rows(ctx context.Context, e *study.Experiment, f *formula.Node) ([]study.Row, error) {
	r, name := v.start(), f.String()
	rows := make([]study.Row, len(e.Cells))
	err := r.repeat(ctx, r.sheet(e).sites, func(i int, s *site) {
		rows[i] = study.Merge(quantities(name, r.eval(s.frame(simulated), f), r.eval(s.frame(exactIfAsked), f)))
	})
	if v.Read != nil {
		v.Read(r.beyond(e))
	}
	return rows, err
}

// Fill completes experiments whose cells have their results. It drops what they do not want, and adds
// the keys that were found and the derived quantities to the results.
func (v Evaluator) Fill(ctx context.Context, experiments ...*study.Experiment) error {
	for _, e := range experiments {
		if e.Only == nil && e.Derived == nil && e.Searches == nil {
			continue
		}
		r, cells, declared := v.start(), slices.Clone(e.Cells), e.Quantities()
		err := r.repeat(ctx, r.sheet(e).sites, func(i int, s *site) {
			c := e.Cells[i]
			c.Declared = declared
			estimates, exact := r.derived(s)
			c.Simulated, c.Exact = completed(e, c.Simulated, estimates), completed(e, c.Exact, exact)
			cells[i] = c
		})
		if err != nil {
			return err
		}
		e.Cells, e.Further = cells, r.beyond(e)
	}
	return nil
}

// completed returns what an experiment wants of a result, followed by more quantities.
func completed(e *study.Experiment, result model.Result, more []model.Quantity) model.Result {
	added := map[string]bool{}
	for _, q := range more {
		added[q.Name] = true
	}
	kept := slices.DeleteFunc(slices.Clone(result.Quantities), func(q model.Quantity) bool {
		_, ofStudy := lookupQuantity(e.Study, q.Name)
		return added[q.Name] || ofStudy && !e.Wants(q.Name)
	})
	if result.Quantities = slices.Concat(kept, more); e.Only != nil {
		result.Curves = nil
	}
	return result
}

// derived returns the rows that a cell has beyond its study's, by each route.
func (r *run) derived(s *site) (estimates, exact []model.Quantity) {
	add := func(estimate, value model.Quantity) {
		if exact = append(exact, value); s.Samples > 0 || model.Exists(estimate.Value) || estimates != nil {
			estimates = append(estimates, estimate)
		}
	}
	for _, q := range s.cell.Found {
		add(model.Missing(q.Name, ""), q)
	}
	for _, d := range s.Derived {
		var all []indices
		for _, route := range []route{exactIfAsked, simulated} {
			bound, _ := r.bindings(s.frame(route), d.Formula, freeIn(d.Name))
			all = append(all, bound...)
		}
		slices.SortFunc(all, func(a, b indices) int { return slices.Compare(a[:], b[:]) })
		count := len(exact)
		for _, at := range slices.Compact(all) {
			name := at.spell(d.Name)
			estimate := r.memoized(frame{s, simulated, at}, d.Formula)
			value := r.memoized(frame{s, exactIfAsked, at}, d.Formula)
			if at == unbound || !estimate.absent || !value.absent {
				add(quantities(name, estimate, value))
			}
		}
		if len(exact) == count {
			why := r.memoized(s.frame(exactIfAsked), d.Formula).quantity(d.Name, exactIfAsked)
			add(model.Missing(d.Name, ""), why)
		}
	}
	return estimates, exact
}

// OnKeys returns the value of a formula of a cell's keys and facts, or else NaN with the reason. Facts need
// the cell's Params, and keys only what it was Given. It runs no search.
func OnKeys(s *study.Study, c study.Cell, f *formula.Node) (value float64, reason string) {
	r := Evaluator{}.start()
	c.Searches = nil
	here := &site{sheet: &sheet{Experiment: &study.Experiment{Study: KeysOf(s)}}, cell: c}
	q := r.eval(here.frame(exactIfAsked), f).quantity("", exactIfAsked)
	return q.Value, q.Note
}

// KeysOf returns a study as OnKeys sees it, for Check: with its keys and facts, but no quantities.
func KeysOf(s *study.Study) *study.Study {
	return &study.Study{Name: s.Name, Keys: s.Keys, Facts: s.Facts}
}

// key returns the value of a key of a cell as it was given, or else as it was resolved, or nil.
func key(s *study.Study, c *study.Cell, path string) param.Value {
	if v := param.Find(s.Keys, c.Given, path); v != nil {
		return v
	}
	if path == seedKey {
		return param.Number(c.Seed)
	}
	if c.Params == nil {
		defaults := make(param.Table, 0, len(s.Keys))
		for _, k := range s.Keys {
			if k.Default != nil && !c.Given.Has(k.Name) {
				defaults = append(defaults, param.Field{Name: k.Name, Value: k.Default})
			}
		}
		return param.Find(s.Keys, defaults, path)
	}
	return param.Find(s.Keys, c.Params, path)
}

// seedKey is the one key that no study declares.
const seedKey = "seed"
