package derive

import (
	"math"
	"slices"
	"strings"

	"esrepro/experiments/derive/internal/uncertain"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/formula"
	"esrepro/experiments/param"
)

// routeCalls are the functions of one argument that ask about its routes, or whether it has a value.
var routeCalls = []string{"exact", "simulated", "stderr", "exact_error", "exists"}

// memoized is eval, once for each frame.
func (r *run) memoized(at frame, n *formula.Node) value {
	return r.once(memoKey{at, n, ofFormula}, func() value { return r.eval(at, n) })
}

func (r *run) once(k memoKey, eval func() value) value {
	if r.waiting[k] {
		return value{state: pending}
	}
	v, ok := r.memo[k]
	if ok {
		return v
	}
	if v = eval(); v.state == pending {
		r.waiting[k] = true
	} else {
		r.memo[k] = v
	}
	return v
}

func (r *run) eval(at frame, n *formula.Node) value {
	switch {
	case n.Kind == formula.Number:
		return number(n.Value)
	case n.Kind == formula.Word:
		return value{other: param.Text(n.Name)}
	case n.Kind == formula.Name:
		return r.name(at, n.Name)
	case n.Kind != formula.Call:
		return missingValue("%v is not a number", n)
	case n.Key("over") != nil:
		return r.reduce(at, n)
	case n.Keys != nil:
		return r.once(memoKey{at, n, ofCall}, func() value { return r.elsewhere(at, n) })
	case slices.Contains(routeCalls, n.Name):
		return r.ofRoutes(at, n)
	case n.Name == "and" || n.Name == "or" || n.Name == "if":
		return r.conditional(at, n)
	}
	args := make([]value, len(n.Args))
	for i, arg := range n.Args {
		args[i] = r.eval(at, arg)
	}
	if v, blocked := obstacle(args...); blocked && v.absent && n.IsComparison() && !namesAnIndex(n) {
		return number(formula.Truth(n.Name == "!="))
	} else if blocked {
		return v
	}
	if (n.Name == "==" || n.Name == "!=") && (args[0].other != nil || args[1].other != nil) {
		a, b := args[0].other, args[1].other
		equal := a != nil && b != nil && strings.EqualFold(a.Canonical(), b.Canonical())
		return number(formula.Truth(equal == (n.Name == "==")))
	}
	return compute(n, args, func(xs []uncertain.Number) uncertain.Number { return uncertain.Apply(n.Name, xs...) })
}

func namesAnIndex(n *formula.Node) bool {
	return slices.ContainsFunc(n.Names(), func(name string) bool { return freeIn(name) != letterSet{} })
}

// compute applies a function to known values, and says why where the result has no value or no error.
func compute(n *formula.Node, args []value, f func([]uncertain.Number) uncertain.Number) value {
	var v value
	xs, finite, bounded := make([]uncertain.Number, len(args)), true, true
	for i, arg := range args {
		if arg.other != nil {
			return missingValue("%s needs numbers, not %s", brief(n), exhibit.Shorten(arg.other.String(), briefLength))
		}
		xs[i], v = arg.Number, v.noted(arg.notes...)
		finite, bounded = finite && !math.IsInf(arg.Value, 0), bounded && !math.IsNaN(arg.Error())
	}
	v.Number = f(xs)
	function, _ := formula.Lookup(n.Name)
	switch unbounded := math.IsNaN(v.Error()); {
	case math.IsInf(v.Value, 0) && finite && overflows(n, xs):
		return missingValue("%s is too large for a float64%s", brief(n), culprit(n, xs))
	case math.IsNaN(v.Value) || math.IsInf(v.Value, 0) && finite:
		return missingValue("%s does not exist%s", brief(n), culprit(n, xs))
	case unbounded && function.Jumps:
		return missingValue("%s is too close to call within its error", brief(n))
	case unbounded && bounded && v.Simulated:
		return v.noted(brief(n) + " has no standard error: it is infinite or undefined within 5 of them")
	case unbounded && bounded:
		return missingValue("%s may be infinite or undefined within the exact error", brief(n))
	}
	return v
}

// briefLength bounds a part of a formula in a note, in characters.
const briefLength = 60

func brief(n *formula.Node) string { return exhibit.Shorten(n.String(), briefLength) }

// overflows tells a result that is merely too large from one at a pole.
func overflows(n *formula.Node, xs []uncertain.Number) bool {
	return slices.Contains([]string{"exp", "expm1", "sinh", "cosh", "*", "+", "-"}, n.Name) ||
		n.Name == "^" && xs[0].Value != 0 || n.Name == "gamma" && xs[0].Value > 0
}

// culprit names the argument that lies outside a function's domain.
func culprit(n *formula.Node, xs []uncertain.Number) string {
	i := 0
	if n.Name == "/" {
		i = 1
	}
	if n.Keys != nil || n.Args[i].Names() == nil {
		return ""
	}
	return ", since " + brief(n.Args[i]) + " is " + exhibit.Number(xs[i].Value).String()
}

// conditional evaluates "if", "and" and "or". An argument that does not count need have no value.
func (r *run) conditional(at frame, n *formula.Node) value {
	first := r.truth(at, n.Args[0])
	switch {
	case first.state == pending:
		return first
	case first.state == free:
		for _, arg := range n.Args[1:] {
			first, _ = obstacle(first, r.eval(at, arg))
		}
		return first
	case n.Name == "if" && first.state == missing:
		return first
	case n.Name == "if":
		return r.eval(at, n.Args[2-int(first.Value)])
	}
	decisive := formula.Truth(n.Name == "or")
	if first.state == known && first.Value == decisive {
		return first
	}
	second := r.truth(at, n.Args[1])
	if v, blocked := obstacle(first, second); blocked && (second.state != known || second.Value != decisive) {
		return v
	}
	second.Simulated = second.Simulated || first.Simulated
	return second
}

// truth evaluates a condition to 0 or 1.
func (r *run) truth(at frame, n *formula.Node) value {
	v := r.eval(at, n)
	switch sign, certain := v.Sign(); {
	case v.state != known:
		return v
	case v.other != nil:
		return missingValue("%s is not true or false", brief(n))
	case !certain:
		return missingValue("%s is too close to call within its error", brief(n))
	default:
		return value{Number: uncertain.Number{Value: formula.Truth(sign != 0), Simulated: v.Simulated}}
	}
}

func (r *run) ofRoutes(at frame, n *formula.Node) value {
	switch n.Name {
	case "exact", "exact_error":
		at.route = exactAlways
	case "simulated", "stderr":
		if at.route != simulated {
			return value{state: missing}
		}
	}
	v := r.eval(at, n.Args[0])
	switch {
	case n.Name == "exists" && v.state <= missing:
		return number(formula.Truth(v.state == known))
	case v.state != known:
		return v
	case at.route == simulated && !v.Simulated:
		return missingValue("%s is not simulated", brief(n.Args[0]))
	case n.Name == "exact" || n.Name == "simulated":
		return v
	case math.IsNaN(v.Error()):
		return value{state: missing, notes: v.notes}
	}
	return value{Number: uncertain.Number{Value: v.Error(), Simulated: v.Simulated}}
}
