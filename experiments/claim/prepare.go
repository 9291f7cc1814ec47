package claim

import (
	"fmt"
	"slices"

	"esrepro/experiments/derive"
	"esrepro/experiments/formula"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Prepare reports a formula that means nothing in an experiment, and has the experiment compute what the others need.
func (c *Claim) Prepare(e *study.Experiment, all []*study.Experiment) (err error) {
	v, own := derive.Evaluator{Experiments: all}, c.On(e)
	check := func(key string, nodes ...*formula.Node) {
		for _, n := range nodes {
			if n == nil || err != nil {
				continue
			}
			allowSweeps(own, n)
			if err = v.Check(own, n); err != nil {
				err = fmt.Errorf("%s: %w", key, err)
			}
			e.Need(derive.Needs(own, n)...)
		}
	}
	for _, d := range c.Derived {
		allowSweeps(own, d.Formula)
	}
	for _, d := range c.Derived {
		if derive.Taken(&study.Experiment{Study: e.Study}, d.Name) {
			return fmt.Errorf("derived.%s: %s has that name already", d.Name, e.Study.Name)
		}
		if err := v.CheckDerived(own, d); err != nil {
			return fmt.Errorf("derived.%s: %w", d.Name, err)
		}
	}
	check("where", c.Where...)
	for _, test := range c.testsOf(e) {
		key := map[bool]string{true: "agree", false: "holds"}[test.Relation == Agree]
		if !isCurve(e, test.Left) {
			check(key, test.Left, test.Right)
		} else if test.Right != nil && !isCurve(e, test.Right) && err == nil {
			err = fmt.Errorf("holds: %w", test.Right.Errorf("%v is a curve, so this must be one too", test.Left))
		}
		for _, key := range test.Along {
			if len(param.Declared(e.Study.Keys, key)) == 0 && err == nil {
				err = fmt.Errorf("along: %s is not a key of %s", key, e.Study.Name)
			}
		}
		check("where", test.Where...)
		check("scale", test.Scale)
		check("decisive", test.Decisive)
		check("witness", test.Witness.formulas()...)
	}
	return err
}

// allowSweeps lets a formula reduce along keys that an experiment does not sweep. A claim serves many
// experiments, and in those a fixed key is a sweep of one cell.
func allowSweeps(e *study.Experiment, f *formula.Node) {
	for n := range f.All() {
		if over := n.Key("over"); over != nil {
			for _, path := range over.Names() {
				if len(param.Declared(e.Study.Keys, path)) > 0 {
					e.Swept = append(slices.Clip(e.Swept), param.Key{Name: path})
				}
			}
		}
	}
}
