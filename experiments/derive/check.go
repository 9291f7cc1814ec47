package derive

import (
	"cmp"
	"slices"
	"strings"

	"esrepro/experiments/formula"
	"esrepro/experiments/study"
)

// Check reports the first fault of a formula on an experiment, such as an unknown name or a cycle, as a
// *formula.Error. Some more names may be allowed. An index that the formula leaves free is no fault here.
func (v Evaluator) Check(e *study.Experiment, f *formula.Node, more ...string) error {
	_, err := v.survey(e, more).check(e, f)
	return err
}

// CheckBound is Check for a formula that may leave no index free.
func (v Evaluator) CheckBound(e *study.Experiment, f *formula.Node) error {
	return v.survey(e, nil).bound(e, f)
}

// CheckDerived is Check for a derived quantity of the experiment, whose name must end in its free indices.
func (v Evaluator) CheckDerived(e *study.Experiment, d study.Derived) error {
	return v.survey(e, nil).derived(e, d, d.Formula)
}

// CheckSearch is Check for a search of the experiment.
func (v Evaluator) CheckSearch(e *study.Experiment, s study.Search) error {
	c := v.survey(e, nil)
	c.searching = []string{e.Name}
	return c.bound(e, s.Formula)
}

// Needs returns the quantities of an experiment's study that a formula reads in the experiment, also through
// derived quantities.
func Needs(e *study.Experiment, f *formula.Node) []string {
	c := Evaluator{}.survey(e, nil)
	_, _ = c.check(e, f) // Check reports the faults
	return c.needs
}

// Others returns the other experiments that the derived quantities and searches of one read, directly or not.
// A study that they name is an experiment without cells.
func (v Evaluator) Others(e *study.Experiment) []*study.Experiment {
	c := v.survey(e, nil)
	for _, d := range e.Derived {
		_ = c.derived(e, d, d.Formula) // Check reports the faults
	}
	for _, s := range e.Searches {
		_, _ = c.check(e, s.Formula)
	}
	return c.others
}

// A checker walks formulas, and the derived quantities that they name.
type checker struct {
	Evaluator
	home      *study.Experiment
	more      []string
	needs     []string
	others    []*study.Experiment
	path      []study.Derived // being checked
	searching []string        // the experiments whose searches are being checked
	done      map[*formula.Node]bool
}

func (v Evaluator) survey(e *study.Experiment, more []string) *checker {
	return &checker{Evaluator: v, home: e, more: more, done: map[*formula.Node]bool{}}
}

// isHome reports whether an experiment is the one checked, or a copy of it.
func (c *checker) isHome(e *study.Experiment) bool { return same(e, c.home) }

func same(a, b *study.Experiment) bool { return a.Name == b.Name && a.Study == b.Study }

// check returns the indices that a formula leaves free, and its first fault. It goes on after one.
func (c *checker) check(e *study.Experiment, n *formula.Node) (set letterSet, err error) {
	switch {
	case n.Kind == formula.Name:
		return c.name(e, n)
	case n.Kind == formula.List || n.Kind == formula.Table:
		return set, n.Errorf("expected a number")
	case n.Kind != formula.Call:
		return set, nil
	case n.Key("over") != nil:
		return c.reduction(e, n)
	case n.Keys != nil:
		return c.elsewhere(e, n)
	}
	set, err = c.all(e, n.Args)
	return set, cmp.Or(c.call(e, n), err)
}

func (c *checker) all(e *study.Experiment, nodes []*formula.Node) (set letterSet, err error) {
	for _, n := range nodes {
		more, fault := c.check(e, n)
		set, err = set.union(more), cmp.Or(err, fault)
	}
	return set, err
}

func (s letterSet) union(t letterSet) letterSet {
	for l := range s {
		s[l] = s[l] || t[l]
	}
	return s
}

// bound checks a formula that may leave no index free.
func (c *checker) bound(e *study.Experiment, n *formula.Node) error {
	set, err := c.check(e, n)
	if l := slices.Index(set[:], true); l >= 0 && err == nil {
		return n.Errorf("the index %c has no value; put a number there, or reduce with over = %[1]c", letters[l])
	}
	return err
}

// call checks a call without keys, but not its arguments.
func (c *checker) call(e *study.Experiment, n *formula.Node) error {
	f, isFunction := formula.Lookup(n.Name)
	switch {
	case slices.Contains(routeCalls, n.Name):
		if len(n.Args) != 1 {
			return n.Errorf("%s takes one argument, not %d", n.Name, len(n.Args))
		}
		return nil
	case slices.Contains(reductions, n.Name) && (!isFunction || len(n.Args) < f.Arity):
		return n.Errorf("say along which key it runs, as in %s(rate, over = lambda)", n.Name)
	case n.Name == "at" || !isFunction && slices.Contains(Names(e), n.Name):
		return n.Errorf("say which keys differ, as in rate(lambda = 2) or at(2*rate, lambda = 2)")
	}
	if err := n.CheckCall(); err != nil {
		return err
	}
	for i, arg := range n.Args {
		switch {
		case (n.Name == "==" || n.Name == "!=") && isBareWord(e, n.Args[1-i].Name, arg):
			return arg.Errorf("put the word in quotes, as in '%s'", arg.Name)
		case arg.Kind != formula.Word || n.Name == "if" && i > 0:
		case n.Name != "==" && n.Name != "!=":
			return arg.Errorf("expected a number")
		case n.Args[1-i].Kind == formula.Name:
			return checkWord(e, n.Args[1-i].Name, arg)
		}
	}
	return nil
}

func (c *checker) name(e *study.Experiment, n *formula.Node) (set letterSet, err error) {
	if d, ok := lookupDerived(e, n.Name); ok {
		return freeIn(n.Name), c.derived(e, d, n)
	}
	if q, ok := lookupQuantity(e.Study, n.Name); ok {
		if c.isHome(e) && !slices.Contains(c.needs, q.Name) {
			c.needs = append(c.needs, q.Name)
		}
		return freeIn(n.Name), nil
	}
	_, isFact := lookupFact(e.Study, n.Name)
	switch l := letterOf(n.Name); {
	case isKey(e, n.Name) || n.Name == samplesName && e.Study.Quantities != nil || slices.Contains(c.more, n.Name):
		return set, nil
	case isFact:
		return freeIn(n.Name), nil
	case l >= 0:
		set[l] = true
		return set, nil
	}
	if _, isCurve := lookup(e.Study.Curves, n.Name, func(c study.Curve) string { return c.Name }); isCurve {
		return set, n.Errorf("%s is a curve; only a figure or a side of a claim can name one", n.Name)
	}
	for _, k := range e.Study.Keys {
		if strings.EqualFold(k.Symbol, n.Name) {
			return set, n.Errorf("unknown name %q (did you mean %q?)", n.Name, k.Name)
		}
	}
	return set, unknown(n, "name", n.Name, append(Names(e), c.more...))
}

// derived checks a derived quantity that a formula names at some place.
func (c *checker) derived(e *study.Experiment, d study.Derived, at *formula.Node) error {
	if i := slices.Index(c.path, d); i >= 0 {
		var names []string
		for _, step := range append(c.path[i:], d) {
			names = append(names, step.Name)
		}
		return at.Errorf("a cycle: %s", strings.Join(names, " needs "))
	}
	if c.done[d.Formula] {
		return nil
	}
	c.path = append(c.path, d)
	set, err := c.check(e, d.Formula)
	c.path, c.done[d.Formula] = c.path[:len(c.path)-1], true
	for l, in := range freeIn(d.Name) {
		switch {
		case set[l] && !in:
			err = cmp.Or(err, d.Formula.Errorf(
				"the index %c has no value; end the name in _%[1]c for a row each, or reduce with over = %[1]c",
				letters[l]))
		case in && !set[l]:
			err = cmp.Or(err, d.Formula.Errorf("%s ends in the index %c, which the formula lacks", d.Name, letters[l]))
		}
	}
	return err
}
