package derive

import (
	"slices"
	"strings"

	"esrepro/experiments/derive/internal/uncertain"
	"esrepro/experiments/formula"
)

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
	if v.Correlated() {
		v = v.noted(boundNote)
	}
	v.Number = v.Compact()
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
