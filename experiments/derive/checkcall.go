package derive

import (
	"cmp"
	"slices"
	"strings"

	"esrepro/experiments/formula"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// reduction checks a call with over = KEY.
func (c *checker) reduction(e *study.Experiment, n *formula.Node) (letterSet, error) {
	args := n.Args
	if where := n.Key("where"); where != nil {
		args = append(slices.Clip(args), where)
	}
	set, err := c.all(e, args)
	paths, reduced := over(n, e.Study)
	for l, in := range reduced {
		if in && !set[l] {
			err = cmp.Or(err, n.Errorf("nothing here has the index %c", letters[l]))
		}
		set[l] = set[l] && (!in || n.Name == "previous" || n.Name == "next")
	}
	return set, cmp.Or(checkReduction(e, n, paths, reduced), err)
}

func checkReduction(e *study.Experiment, n *formula.Node, paths []string, reduced letterSet) error {
	along, isSlope := n.Key("over"), strings.HasSuffix(n.Name, "slope")
	notName := func(n *formula.Node) bool { return n.Kind != formula.Name }
	switch {
	case !slices.Contains(reductions, n.Name):
		return unknown(n, "reduction", n.Name, reductions)
	case len(n.Args) != 1 && (!isSlope || len(n.Args) != 2):
		return n.Errorf("%s with over takes one formula, not %d", n.Name, len(n.Args))
	case slices.ContainsFunc(n.Keys, func(k formula.Key) bool { return k.Name != "over" && k.Name != "where" }):
		return n.Errorf("%s takes only the keys over and where", n.Name)
	case notName(along) && (along.Kind != formula.List || paths == nil || slices.ContainsFunc(along.Args, notName)):
		return along.Errorf("expected a swept key, an index, or a list of either")
	}
	var swept []string
	for _, k := range e.Swept {
		swept = append(swept, k.Name)
	}
	for _, path := range paths {
		within := func(name string) bool { return strings.HasPrefix(name+".", path+".") }
		if l := letterOf(path); reduced != (letterSet{}) && (l < 0 || !reduced[l]) {
			return along.Errorf("keys and indices take a reduction each")
		} else if reduced == (letterSet{}) && !slices.ContainsFunc(swept, within) {
			others := cmp.Or(strings.Join(swept, ", "), "no key")
			return along.Errorf("the experiment does not sweep %s; it sweeps: %s", path, others)
		}
	}
	needsNumbers := strings.HasPrefix(n.Name, "arg") || n.Name == "crossing" || isSlope && len(n.Args) == 1
	isNumber := func(c study.Cell) bool {
		_, ok := key(e.Study, &c, paths[0]).(param.Number)
		return ok
	}
	if needsNumbers && reduced == (letterSet{}) && e.Cells != nil && !slices.ContainsFunc(e.Cells, isNumber) {
		return along.Errorf("%s runs along a number, which %s is not", n.Name, paths[0])
	}
	return nil
}

// elsewhere checks a call that names another cell.
func (c *checker) elsewhere(e *study.Experiment, n *formula.Node) (set letterSet, err error) {
	if _, isFunction := formula.Lookup(n.Name); isFunction && n.Args != nil {
		return set, n.CheckCall()
	}
	if n.Name == "at" && len(n.Args) != 1 || n.Name != "at" && n.Args != nil {
		return set, n.Errorf("name another cell as in rate(lambda = 2) or at(2*rate, lambda = 2), " +
			"and a sweep as in max(rate, over = lambda)")
	}
	there, err := c.target(e, n)
	if there == nil {
		return set, err
	}
	set, fault := c.check(there, subject(n))
	var outer letterSet
	for _, k := range n.Keys {
		switch l := letterOf(k.Name); {
		case k.Name == experimentKey || k.Name == studyKey:
			continue
		case l >= 0 && param.Declared(e.Study.Keys, k.Name) == nil:
			set[l] = false
		case !isKey(there, k.Name):
			err = cmp.Or(err, unknown(k.Value, "key", k.Name, keyNames(there)))
		case k.Value.Kind == formula.Word:
			err = cmp.Or(err, checkWord(there, k.Name, k.Value))
		}
		more, fault := c.all(e, leaves(k.Value))
		outer, err = outer.union(more), cmp.Or(err, fault)
	}
	return set.union(outer), cmp.Or(err, fault)
}

// leaves returns the formulas in a list or a table, or else the formula itself.
func leaves(n *formula.Node) (all []*formula.Node) {
	if n.Kind != formula.List && n.Kind != formula.Table {
		return []*formula.Node{n}
	}
	for _, arg := range n.Args {
		all = append(all, leaves(arg)...)
	}
	for _, k := range n.Keys {
		all = append(all, leaves(k.Value)...)
	}
	return all
}

// target returns the experiment in which a call evaluates its subject, or nil.
func (c *checker) target(e *study.Experiment, n *formula.Node) (*study.Experiment, error) {
	experiment, other := n.Key(experimentKey), n.Key(studyKey)
	var there *study.Experiment
	switch {
	case experiment == nil && other == nil:
		return e, nil
	case experiment != nil && other != nil:
		return nil, n.Errorf("give an experiment or a study, not both")
	case other != nil:
		if there = onStudy(e, other.Name); there == nil || other.Kind != formula.Word {
			return nil, other.Errorf("expected the name of a study in quotes")
		}
	case experiment.Kind != formula.Word:
		return nil, experiment.Errorf("expected the name of an experiment in quotes")
	default:
		if there = c.experiment(e, experiment.Name); there == nil {
			var names []string
			for _, known := range c.known(e) {
				names = append(names, known.Name)
			}
			return nil, unknown(experiment, "experiment", experiment.Name, names)
		}
	}
	if experiment != nil && slices.Contains(c.searching, there.Name) {
		return nil, experiment.Errorf("a cycle: the search of experiment %s needs its own result", there.Name)
	}
	if c.isHome(there) || slices.ContainsFunc(c.others, func(o *study.Experiment) bool { return same(o, there) }) {
		return there, nil
	}
	c.others, c.searching = append(c.others, there), append(c.searching, there.Name)
	defer func() { c.searching = c.searching[:len(c.searching)-1] }()
	var err error
	for _, s := range there.Searches {
		err = cmp.Or(err, c.bound(there, s.Formula))
	}
	return there, err
}
