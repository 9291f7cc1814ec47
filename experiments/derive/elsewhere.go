package derive

import (
	"math"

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
