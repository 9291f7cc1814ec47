package derive

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/formula"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// The arguments of at that are no keys of a cell.
const (
	experimentKey = "experiment"
	studyKey      = "study"
)

// subject returns what a call with keys evaluates elsewhere: f in at(f, lambda = 2), and rate in rate(lambda = 2).
func subject(n *formula.Node) *formula.Node {
	if len(n.Args) == 1 {
		return n.Args[0]
	}
	name := *n
	name.Kind, name.Keys = formula.Name, nil
	return &name
}

// known returns the experiments that the formulas of one may name. The first of a name counts.
func (v Evaluator) known(here *study.Experiment) []*study.Experiment {
	if here.Config == nil {
		return v.Experiments
	}
	return slices.Concat(v.Experiments, here.Config.Experiments())
}

// experiment returns the experiment with a name, or nil. One that the evaluator lacks is at the effort of here.
func (v Evaluator) experiment(here *study.Experiment, name string) *study.Experiment {
	all := v.known(here)
	switch i := slices.IndexFunc(all, func(e *study.Experiment) bool { return strings.EqualFold(e.Name, name) }); {
	case i < 0:
		return nil
	case i < len(v.Experiments):
		return all[i]
	default:
		return all[i].Scaled(cmp.Or(here.Effort, 1))
	}
}

// other returns the sheet of the experiment or study that a call names, or nil.
func (r *run) other(here *sheet, kind, name string) *sheet {
	id := kind + " " + strings.ToLower(name)
	if here.others[id] == nil {
		e := onStudy(here.Experiment, name)
		if kind == experimentKey {
			e = r.experiment(here.Experiment, name)
		}
		if e != nil {
			here.others[id] = r.sheet(e)
		}
	}
	return here.others[id]
}

// onStudy returns an experiment without cells that has the effort of another on some study, or nil.
func onStudy(e *study.Experiment, name string) *study.Experiment {
	if e.Config == nil || e.Config.Study(name) == nil {
		return nil
	}
	return &study.Experiment{Name: e.Name, Study: e.Config.Study(name), Config: e.Config,
		Effort: e.Effort, Samples: e.Samples, Precision: e.Precision, Exact: e.Exact || e.Study.Exact == nil}
}

// elsewhere evaluates a formula in another cell.
func (r *run) elsewhere(at frame, n *formula.Node) value {
	there, errs := at, map[int]float64{}
	var changes param.Table
	for _, k := range n.Keys {
		if k.Name == experimentKey || k.Name == studyKey {
			continue
		}
		v := r.argument(frame{at.site, exactAlways, at.indices}, k.Value)
		switch l := letterOf(k.Name); {
		case v.state != known:
			return v
		case l >= 0 && param.Declared(at.Study.Keys, k.Name) == nil:
			if v.Value < 0 || v.Value != math.Trunc(v.Value) || v.Value > math.MaxInt32 {
				return absentValue(k.Name + " = " + param.Number(v.Value).String())
			}
			there.indices[l] = int(v.Value)
		default:
			errs[len(changes)] = v.Error()
			changes = append(changes, param.Field{Name: k.Name, Value: v.param(k.Value)})
		}
	}
	v := r.changed(there, n, changes)
	// A key that is itself computed passes its error on, as far as the value moves with it.
	for i, change := range changes {
		if x, _ := change.Value.(param.Number); errs[i] > 0 && at.route != simulated && v.state != missing {
			moved := r.changed(there, n, changes.With(change.Name, x+param.Number(errs[i])))
			if worst, blocked := obstacle(v, moved); blocked {
				v = worst
			} else {
				v.Number = v.Widened(math.Abs(moved.Value - v.Value))
			}
		}
	}
	return v
}

// changed evaluates the subject of a call in the cell that has some changes.
func (r *run) changed(at frame, n *formula.Node, changes param.Table) value {
	kind, name := experimentKey, n.Key(experimentKey)
	if name == nil {
		kind, name = studyKey, n.Key(studyKey)
	}
	switch {
	case name == nil && changes == nil:
		return r.eval(at, subject(n))
	case name == nil:
		return r.inCell(at, at.sheet, at.cell, subject(n), changes)
	case r.other(at.sheet, kind, name.Name) == nil:
		return missingValue("there is no %s %v", kind, name)
	case kind == experimentKey:
		return r.inExperiment(at, r.other(at.sheet, kind, name.Name), subject(n), changes)
	}
	// Another study may lack what the searches ask for, so it gets the keys that they found.
	if v, blocked := obstacle(r.settle(at.site)); blocked {
		return v
	}
	c := at.cell
	c.Written = c.Given
	return r.inCell(at, r.other(at.sheet, kind, name.Name), c, subject(n), changes)
}

func (r *run) inCell(at frame, sh *sheet, c study.Cell, f *formula.Node, changes param.Table) value {
	var err error
	if at.site, err = r.visit(sh, c, changes); err != nil {
		return missingValue("%v", err)
	}
	return r.eval(at, f)
}

// inExperiment evaluates a formula in another experiment, whose swept keys are set as they are here. If this
// cell lacks one of them, the formula must have the same value all along it.
func (r *run) inExperiment(at frame, sh *sheet, f *formula.Node, changes param.Table) value {
	var shared param.Table
	var open []string
	for _, k := range sh.Swept {
		within := func(f param.Field) bool { return strings.HasPrefix(k.Name+".", f.Name+".") }
		if slices.ContainsFunc(changes, within) || slices.ContainsFunc(shared, within) {
			continue
		}
		switch v := r.key(at.site, k.Name); {
		case v.absent:
			open = append(open, k.Name)
		case v.state != known:
			return v
		default:
			shared = append(shared, param.Field{Name: k.Name, Value: whole(at.site, k.Name)})
		}
	}
	var values []value
	for _, s := range sh.representatives(open) {
		values = append(values, r.inCell(at, sh, s.cell, f, append(slices.Clip(shared), changes...)))
	}
	if v, blocked := obstacle(values...); blocked {
		return v
	}
	if len(values) == 0 || slices.ContainsFunc(values, func(v value) bool { return v.Value != values[0].Value }) {
		return missingValue("experiment %s sweeps %s: say which value is meant", sh.Name, strings.Join(open, " and "))
	}
	return values[0]
}

// representatives returns one of the sheet's own cells for each combination of values of some swept keys.
func (sh *sheet) representatives(paths []string) []*site {
	id := strings.Join(paths, " ")
	if sh.firsts[id] == nil {
		for _, group := range study.GroupBy(sh.sites, func(s *site) string { return valuesAt(s, paths).Canonical() }) {
			sh.firsts[id] = append(sh.firsts[id], group[0])
		}
	}
	return sh.firsts[id]
}

// valuesAt returns the values of those of some keys that a cell has.
func valuesAt(s *site, paths []string) (values param.Table) {
	for _, path := range paths {
		if v := whole(s, path); v != nil {
			values = append(values, param.Field{Name: path, Value: v})
		}
	}
	return values
}

// whole returns the value of a key, of which a variant keeps all its keys, or nil.
func whole(s *site, path string) param.Value {
	for _, t := range []param.Table{s.cell.Given, s.cell.Params} {
		if v := param.Find(nil, t, path); v != nil {
			return v
		}
	}
	return key(s.Study, &s.cell, path)
}

// argument evaluates the value given to a key, which may be a list or a table of formulas.
func (r *run) argument(at frame, n *formula.Node) value {
	var parts []value
	var list param.Tuple
	var table param.Table
	switch n.Kind {
	case formula.List:
		for i, arg := range n.Args {
			parts = append(parts, r.argument(at, arg))
			list = append(list, parts[i].param(arg))
		}
	case formula.Table:
		for i, k := range n.Keys {
			parts = append(parts, r.argument(at, k.Value))
			table = append(table, param.Field{Name: k.Name, Value: parts[i].param(k.Value)})
		}
	default:
		v := r.eval(at, n)
		if n.Kind == formula.Name && v.other != nil && whole(at.site, n.Name) != nil {
			v.other = whole(at.site, n.Name)
		}
		return v
	}
	if v, blocked := obstacle(parts...); blocked {
		return v
	}
	if n.Kind == formula.List {
		return value{other: list}
	}
	return value{other: table}
}

// param returns the value of a formula as that of a key.
func (v value) param(n *formula.Node) param.Value {
	switch {
	case v.other != nil:
		return v.other
	case n.Kind == formula.Number && (n.Name == "true" || n.Name == "false"):
		return param.Bool(v.Value != 0)
	}
	return param.Number(v.Value)
}
