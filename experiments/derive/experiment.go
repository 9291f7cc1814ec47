package derive

import (
	"cmp"
	"slices"
	"strings"

	"esrepro/experiments/formula"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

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
