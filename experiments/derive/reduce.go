package derive

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/derive/internal/uncertain"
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
	steps := func() ([]step, value) { return r.steps(shared, n, sweep, paths, set) }
	if n.Name == "previous" || n.Name == "next" {
		return r.neighbour(at, n, set, steps)
	}
	return r.once(memoKey{shared, n.Key("over")}, func() value {
		all, blocked := steps()
		if blocked.state != known {
			return blocked
		}
		return r.fold(n, all)
	})
}

// sweep returns the cells that differ from one only in some keys, in the order of the first of those. They take
// the values that the keys have in the experiment.
func (r *run) sweep(s *site, paths []string) ([]*site, error) {
	rest := func(s *site) string {
		return slices.DeleteFunc(written(&s.cell).Leaves(), func(f param.Field) bool {
			return slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(f.Name+".", path+".") })
		}).Canonical()
	}
	order := func(sites []*site) []*site {
		slices.SortStableFunc(sites, func(a, b *site) int { return cmp.Compare(place(a, paths[0]), place(b, paths[0])) })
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

// neighbour evaluates previous and next.
func (r *run) neighbour(at frame, n *formula.Node, set letterSet, steps func() ([]step, value)) value {
	shared := memoKey{at, n.Key("over")}
	if _, done := r.memo[shared]; !done && !r.waiting[shared] {
		all, blocked := steps()
		if blocked.state != known {
			return blocked
		}
		if l := slices.Index(set[:], true); l >= 0 && at.indices[l] < 0 {
			return r.memoized(at, n.Args[0])
		}
		if n.Name == "next" {
			slices.Reverse(all)
		}
		for i := 1; i < len(all); i++ {
			r.once(memoKey{all[i].frame, shared.node}, func() value { return r.memoized(all[i-1].frame, n.Args[0]) })
		}
	}
	return r.once(shared, func() value { return missingValue("there is no %s value of %v", n.Name, shared.node) })
}

// fold reduces the values of a formula at some steps to one.
func (r *run) fold(n *formula.Node, steps []step) value {
	switch {
	case len(steps) == 0 && slices.Contains([]string{"count", "sum", "any", "all"}, n.Name):
		return number(formula.Truth(n.Name == "all"))
	case len(steps) == 0:
		return missingValue("%s has nothing to run over", brief(n))
	case n.Name == "first":
		return r.memoized(steps[0].frame, n.Args[0])
	case n.Name == "last":
		return r.memoized(steps[len(steps)-1].frame, n.Args[0])
	}
	eval := r.memoized
	if n.Name == "all" || n.Name == "any" || n.Name == "count" {
		eval = r.truth
	}
	xs, values := make([]float64, len(steps)), make([]value, len(steps))
	for i, s := range steps {
		xs[i], values[i] = s.x, eval(s.frame, n.Args[0])
	}
	isSlope := strings.HasSuffix(n.Name, "slope")
	for _, s := range steps {
		if isSlope && len(n.Args) == 2 {
			values = append(values, r.memoized(s.frame, n.Args[1]))
		} else if isSlope {
			values = append(values, number(s.x))
		}
	}
	if v, blocked := obstacle(values...); blocked {
		v.absent = v.absent && len(steps) == 1
		return v
	}
	if isSlope && len(steps) < 2 {
		return missingValue("a slope needs two values of %v", n.Key("over"))
	}
	crosses := true
	v := compute(n, values, func(ys []uncertain.Number) (y uncertain.Number) {
		if n.Name == "crossing" {
			y, crosses = uncertain.Crossing(xs, ys)
			return y
		}
		return folded(n.Name, xs, ys)
	})
	if !crosses {
		return missingValue("no sign change of %s along %v", brief(n.Args[0]), n.Key("over"))
	}
	return v
}

// folded reduces numbers. For a slope, the second half of ys holds the abscissae.
func folded(name string, xs []float64, ys []uncertain.Number) uncertain.Number {
	switch name {
	case "mean":
		return uncertain.Mean(ys)
	case "max", "any":
		return uncertain.Extreme(1, ys)
	case "min", "all":
		return uncertain.Extreme(-1, ys)
	case "argmax":
		return uncertain.Place(1, xs, ys)
	case "argmin":
		return uncertain.Place(-1, xs, ys)
	case "loglog_slope":
		for i, y := range ys {
			ys[i] = uncertain.Apply("log", y)
		}
		fallthrough
	case "slope":
		return uncertain.Slope(ys[len(xs):], ys[:len(xs)])
	}
	return uncertain.Sum(ys)
}
