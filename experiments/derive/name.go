package derive

import (
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/derive/internal/uncertain"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

func lookup[T any](items []T, name string, nameOf func(T) string) (item T, ok bool) {
	i := slices.IndexFunc(items, func(item T) bool { return strings.EqualFold(nameOf(item), name) })
	if i < 0 {
		i = slices.IndexFunc(items, func(item T) bool { return covers(nameOf(item), name) })
	}
	if i < 0 {
		return item, false
	}
	return items[i], true
}

func lookupDerived(e *study.Experiment, name string) (study.Derived, bool) {
	return lookup(e.Derived, name, func(d study.Derived) string { return d.Name })
}

func lookupQuantity(s *study.Study, name string) (study.Quantity, bool) {
	return lookup(s.Quantities, name, func(q study.Quantity) string { return q.Name })
}

func lookupFact(s *study.Study, name string) (study.Fact, bool) {
	return lookup(s.Facts, name, func(f study.Fact) string { return f.Name })
}

// name returns the value of a derived quantity, a quantity, a key, a fact or an index, in that order.
func (r *run) name(at frame, name string) value {
	if d, ok := lookupDerived(at.Experiment, name); ok {
		return r.derivedName(at, d, name)
	}
	if q, ok := lookupQuantity(at.Study, name); ok {
		return r.quantity(at, q.Name, at.indices.spell(name))
	}
	if l := letterOf(name); l >= 0 && at.indices[l] >= 0 {
		return number(float64(at.indices[l]))
	}
	if name == samplesName {
		return r.samples(at.site)
	}
	v := r.key(at.site, name)
	if !v.absent {
		return v
	}
	if f, ok := lookupFact(at.Study, name); ok {
		return r.fact(at.site, f, at.indices.spell(name))
	}
	if l := letterOf(name); l >= 0 && param.Declared(at.Study.Keys, name) == nil {
		return value{state: free, letter: l}
	}
	return v
}

// samplesName stands for the number of samples that ran in a cell.
const samplesName = "samples"

func (r *run) samples(s *site) value {
	if v, blocked := obstacle(r.settle(s)); blocked {
		return v
	}
	simulates := s.Samples > 0 && s.Study.Simulator != nil && s.Study.Quantities != nil
	if simulates && s.cell.Samples == 0 && r.results(s, false, s.Study.Quantities[0].Name) == nil {
		return value{state: pending}
	}
	return number(float64(s.cell.Samples))
}

// derivedName evaluates a derived quantity with its own letters set to the indices that a name gives.
func (r *run) derivedName(at frame, d study.Derived, name string) value {
	_, own := split(d.Name)
	_, given := split(at.indices.spell(name))
	inner, outer := frame{at.site, at.route, unbound}, unbound
	for i, suffix := range own {
		if l := letterOf(suffix); l >= 0 {
			if outer[l] = letterOf(given[i]); outer[l] < 0 {
				inner.indices[l], _ = strconv.Atoi(given[i])
			}
		}
	}
	v := r.memoized(inner, d.Formula)
	if v.state == free && outer[v.letter] >= 0 {
		v.letter = outer[v.letter]
	}
	return v
}

// key returns the value of a key. One that a search found has its error.
func (r *run) key(s *site, path string) value {
	if v, blocked := obstacle(r.settle(s)); blocked && (v.state != missing || !isFixed(&s.cell, s.Study, path)) {
		return v
	}
	for _, q := range s.cell.Found {
		if q.Name == path {
			return r.source(uncertain.ExactGroup, q)
		}
	}
	if v := key(s.Study, &s.cell, path); v != nil {
		return fromParam(v)
	}
	return absentValue(path)
}

// isFixed reports whether a key has its value whatever a cell's searches find.
func isFixed(c *study.Cell, s *study.Study, path string) bool {
	switch param.Find(s.Keys, c.Written, path).(type) {
	case nil, param.Number, param.Text, param.Bool:
		return true
	}
	return false
}

func (r *run) fact(s *site, f study.Fact, name string) value {
	if v, blocked := obstacle(r.settle(s)); blocked {
		return v
	}
	if s.cell.Params == nil {
		return missingValue("%s is known only for a valid cell", name)
	}
	if s.facts == nil {
		s.facts = map[string]param.Value{}
	}
	v, ok := s.facts[f.Name]
	if !ok {
		v = f.Value(s.cell.Params)
		s.facts[f.Name] = v
	}
	array, isArray := v.(param.Array)
	switch {
	case v == nil:
		return missingValue("%s is not known for this cell", name)
	case !isArray:
		return fromParam(v)
	}
	if l, _ := firstFree(name); l >= 0 {
		among := make([]int, len(array.Rows()[0]))
		for i := range among {
			among[i] = i + 1
		}
		return value{state: free, letter: l, among: among}
	}
	_, suffixes := split(name)
	if v = param.Find(nil, param.Table{{Name: "a", Value: v}}, "a."+strings.Join(suffixes, ".")); v == nil {
		return absentValue(name)
	}
	return fromParam(v)
}

// quantity returns a quantity of the study by the frame's route.
func (r *run) quantity(at frame, declared, name string) value {
	if v, blocked := obstacle(r.settle(at.site)); blocked {
		return v
	}
	estimate := value{state: missing}
	if at.Study.FromData && at.route == simulated {
		return r.read(at.site, false, declared, name)
	} else if at.Study.FromData {
		return estimate
	}
	if at.route == simulated && at.Samples > 0 && at.Study.Simulator != nil {
		if estimate = r.read(at.site, false, declared, name); estimate.state != missing {
			return estimate
		}
	}
	if at.Study.Exact == nil || !at.Exact && at.route != exactAlways {
		return estimate
	}
	exact := r.read(at.site, true, declared, name)
	switch {
	case at.route != simulated || exact.state > missing:
		return exact
	case exact.state == missing && (at.Samples > 0 || exact.absent):
		estimate.absent = exact.absent && (estimate.absent || at.Samples == 0)
		return estimate
	case exact.state == known && at.Samples > 0:
		return exact.noted("the estimate uses the exact " + declared)
	}
	return exact
}

func (r *run) read(s *site, exact bool, declared, name string) value {
	w := r.results(s, exact, declared)
	if w == nil {
		return value{state: pending}
	}
	if v, ok := w.values[name]; ok {
		return v
	}
	if l, place := firstFree(name); l >= 0 {
		var among []int
		for _, q := range w.taken {
			if _, suffixes := split(q.Name); q.Name != declared && study.Declares(declared, q.Name) {
				i, _ := strconv.Atoi(suffixes[place])
				among = append(among, i)
			}
		}
		if slices.Sort(among); among != nil {
			return value{state: free, letter: l, among: slices.Compact(among)}
		}
	}
	if v, ok := w.values[declared]; ok { // one row gives the reason for all indices
		return v
	}
	if declared == name { // the summary says that the route lacks it
		return r.source(uncertain.ExactGroup, model.Missing(name, ""))
	}
	return absentValue(name)
}
