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

// reductions are the functions that take over = KEY.
var reductions = []string{
	"all", "any", "argmax", "argmin", "count", "crossing", "first", "last", "loglog_slope", "max", "mean", "min",
	"next", "previous", "slope", "sum",
}

// over returns the names along which a reduction runs, and the indices among them.
func over(n *formula.Node, s *study.Study) (paths []string, set letterSet) {
	paths = n.Key("over").Names()
	for _, path := range paths {
		if l := letterOf(path); l >= 0 && param.Declared(s.Keys, path) == nil {
			set[l] = true
		}
	}
	return paths, set
}

// A step is one place along a sweep or an index.
type step struct {
	frame
	x float64 // the value of the key or index there; NaN if that is no number
}

// reduce evaluates a reduction. Its value is shared by all the places along it, except for a neighbour.
func (r *run) reduce(at frame, n *formula.Node) value {
	paths, set := over(n, at.Study)
	shared := at
	for l, in := range set {
		if in {
			shared.indices[l] = -1
		}
	}
	sweep := []*site{at.site}
	if set == (letterSet{}) {
		var err error
		if sweep, err = r.sweep(at.site, paths); err != nil {
			return missingValue("%v", err)
		}
		shared.site = sweep[0]
	}
	isNeighbour := n.Name == "previous" || n.Name == "next"
	v := r.once(memoKey{shared, n, ofSweep}, func() value {
		steps, blocked := r.steps(shared, n, sweep, paths, set)
		switch {
		case blocked.state != known:
			return blocked
		case isNeighbour:
			return r.shift(n, steps)
		}
		return r.fold(n, steps)
	})
	if !isNeighbour || v.state != known {
		return v
	}
	if l := slices.Index(set[:], true); l >= 0 && at.indices[l] < 0 {
		return r.memoized(at, n.Args[0]) // which is free in that index
	}
	return r.once(memoKey{at, n, ofCall}, func() value {
		return missingValue("%sthere is no %s value of %v", endNote, n.Name, n.Key("over"))
	})
}

const endNote = "the sweep ends here: "

// AtEnd reports whether a formula has no value because it asks for a neighbour beyond the end of a sweep.
func AtEnd(r study.Row) bool { return strings.HasPrefix(r.Note, endNote) }

// sweep returns the cells that differ from one only in some keys, in the order of the first of those. They take
// the values that the keys have in the experiment.
func (r *run) sweep(s *site, paths []string) ([]*site, error) {
	rest := func(s *site) string {
		return slices.DeleteFunc(written(&s.cell).Leaves(), func(f param.Field) bool {
			return slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(f.Name+".", path+".") })
		}).Canonical()
	}
	order := func(sites []*site) []*site {
		slices.SortStableFunc(sites, func(a, b *site) int {
			return cmp.Compare(place(a, paths[0]), place(b, paths[0]))
		})
		return sites
	}
	name := strings.Join(paths, " ")
	if s.sweeps[name] == nil {
		s.sweeps[name] = map[string][]*site{}
		for _, group := range study.GroupBy(s.sites, rest) {
			s.sweeps[name][rest(group[0])] = order(group)
		}
	}
	id := rest(s)
	if s.sweeps[name][id] == nil {
		var sites []*site
		for _, other := range s.representatives(paths) {
			if changes := valuesAt(other, paths); changes != nil {
				varied, err := r.visit(s.sheet, s.cell, changes)
				if err != nil {
					return nil, err
				}
				sites = append(sites, varied)
			}
		}
		if sites == nil {
			sites = []*site{s}
		}
		s.sweeps[name][id] = order(sites)
	}
	return s.sweeps[name][id], nil
}

// place returns the value of a numeric key, or NaN.
func place(s *site, path string) float64 {
	if x, ok := key(s.Study, &s.cell, path).(param.Number); ok {
		return float64(x)
	}
	return math.NaN()
}

// steps returns the places of a reduction at which its `where` holds, or what keeps them from being known.
func (r *run) steps(at frame, n *formula.Node, sweep []*site, paths []string, set letterSet) ([]step, value) {
	var all []step
	var blocked value
	if set == (letterSet{}) {
		for _, s := range sweep {
			all = append(all, step{frame{s, at.route, at.indices}, place(s, paths[0])})
		}
	} else {
		var bound []indices
		bound, blocked = r.bindings(at, n.Args[0], set)
		for _, at.indices = range bound {
			if !r.memoized(at, n.Args[0]).absent || len(bound) == 1 {
				all = append(all, step{at, float64(at.indices[letterOf(paths[0])])})
			}
		}
	}
	if where := n.Key("where"); where != nil {
		all = slices.DeleteFunc(all, func(s step) bool {
			holds := r.truth(s.frame, where)
			blocked, _ = obstacle(blocked, holds)
			return holds.Value == 0
		})
	}
	return all, blocked
}

// shift remembers the value of previous or next at every step that has one, unless some are pending.
func (r *run) shift(n *formula.Node, steps []step) (outcome value) {
	if n.Name == "next" {
		slices.Reverse(steps)
	}
	for i := 1; i < len(steps); i++ {
		neighbour := func() value { return r.memoized(steps[i-1].frame, n.Args[0]) }
		if r.once(memoKey{steps[i].frame, n, ofCall}, neighbour).state == pending {
			outcome.state = pending
		}
	}
	return outcome
}
