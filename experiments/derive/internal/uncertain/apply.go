package uncertain

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"esrepro/experiments/formula"
)

// epsilon is the spacing of float64 numbers at 1.
const epsilon = 0x1p-52

// inner is the share of the radius at which a function is probed beside the ends: 2 of 5 standard errors, so
// that the error holds for a 95% interval too.
const inner = 0.4

// Apply returns a function of the formula language at some numbers. Its Value is NaN outside the function's
// domain. Its error is NaN if a pole or a jump lies within the errors of the arguments.
func Apply(name string, args ...Number) Number {
	switch name {
	case "+":
		return Linear([]float64{1, 1}, args)
	case "-":
		return args[0].Minus(args[1])
	case "neg":
		return Linear([]float64{-1}, args)
	case "max":
		return Extreme(1, args)
	case "min":
		return Extreme(-1, args)
	case "<", "<=", ">", ">=", "==", "!=":
		return compare(name, args[0], args[1])
	}
	f, _ := formula.Lookup(name)
	at, radii := make([]float64, len(args)), make([]float64, len(args))
	for i, x := range args {
		if at[i], radii[i] = x.Value, x.Radius(); radii[i] > 0 {
			radii[i] = max(radii[i], 8*epsilon*math.Abs(x.Value)) // so that the probes differ
		}
	}
	y := Number{Value: f.Apply(at...), Simulated: slices.ContainsFunc(args, func(x Number) bool { return x.Simulated })}
	switch greatest := slices.Max(radii); {
	case greatest == 0:
		return y
	case math.IsNaN(greatest) || nearPole(name, at, radii):
		return y.Widened(math.NaN())
	case name == "/":
		return quotient(args[0], args[1])
	case f.Jumps:
		if f.Apply(at[0]-radii[0]) != y.Value || f.Apply(at[0]+radii[0]) != y.Value {
			return y.Widened(math.NaN())
		}
		return y
	}
	slopes, deviation := linearize(extended(name, f), at, radii)
	result := Linear(slopes, args).Widened(deviation/y.reach() + epsilon*math.Abs(y.Value))
	if result.Value = y.Value; math.IsInf(result.remainder, 0) {
		result.remainder = math.NaN()
	}
	return result
}

// quotient uses the identity a/b = q + (a − qb)/b, where q is the quotient of the values. So x/x is exactly 1.
func quotient(a, b Number) Number {
	q := a.Value / b.Value
	if math.IsInf(b.Value, 0) || math.IsInf(q, 0) {
		return Number{Value: q, Simulated: a.Simulated || b.Simulated}
	}
	y := Linear([]float64{1 / b.Value, -q * (1 / b.Value)}, []Number{a, b})
	y.Value = q
	return y.Widened(y.Error()*b.Radius()/(math.Abs(b.Value)-b.Radius()) + epsilon*math.Abs(q))
}

func compare(name string, x, y Number) Number {
	f, _ := formula.Lookup(name)
	truth := Number{Value: f.Apply(x.Value, y.Value), Simulated: x.Simulated || y.Simulated}
	if _, certain := x.Minus(y).Sign(); !certain {
		return truth.Widened(math.NaN())
	}
	return truth
}

// linearize returns the secant slopes of a function of one or two arguments, and its greatest deviation from
// that plane within some radii, scaled up to the full radii.
func linearize(f func(...float64) float64, at, radii []float64) (slopes []float64, deviation float64) {
	probe := func(shares [2]float64) float64 {
		var x [2]float64
		for i := range at {
			x[i] = at[i] + float64(shares[i]*radii[i])
		}
		return f(x[:len(at)]...)
	}
	slopes = make([]float64, len(at))
	shares, rises := [2][]float64{{0}, {0}}, [2]float64{}
	for i, r := range radii {
		if r > 0 {
			var up, down [2]float64
			up[i], down[i] = inner, -inner
			rises[i] = (probe(up) - probe(down)) / (2 * inner)
			slopes[i], shares[i] = rises[i]/r, []float64{-1, -inner, 0, inner, 1}
		}
	}
	centre := probe([2]float64{})
	for _, s := range shares[0] {
		for _, t := range shares[1] {
			off := probe([2]float64{s, t}) - centre - float64(s*rises[0]) - float64(t*rises[1])
			deviation = max(deviation, math.Abs(off)/max(math.Abs(s), math.Abs(t), inner))
		}
	}
	return slopes, deviation
}

// extended continues a function as a constant past an end of its domain at which it is finite.
func extended(name string, f formula.Function) func(...float64) float64 {
	switch name {
	case "sqrt":
		return func(x ...float64) float64 { return f.Apply(max(x[0], 0)) }
	case "asin", "acos":
		return func(x ...float64) float64 { return f.Apply(min(max(x[0], -1), 1)) }
	case "acosh":
		return func(x ...float64) float64 { return f.Apply(max(x[0], 1)) }
	case "^":
		return func(x ...float64) float64 {
			if x[1] != math.Trunc(x[1]) {
				return math.Pow(max(x[0], 0), x[1])
			}
			return math.Pow(x[0], x[1])
		}
	}
	return f.Apply
}

// nearPole reports whether a function is infinite between two probes, where they would not show it.
func nearPole(name string, at, radii []float64) bool {
	lo, hi := at[0]-radii[0], at[0]+radii[0]
	switch name {
	case "/":
		return math.Abs(at[1]) <= radii[1]
	case "^":
		return lo <= 0 && hi >= 0 && at[1] < radii[1]
	case "tan":
		return math.Round(lo/math.Pi) != math.Round(hi/math.Pi)
	case "gamma", "lgamma":
		return math.Ceil(lo) <= min(hi, 0)
	}
	return false
}

// Contenders returns the places of the numbers that may be the greatest, or with sign −1 the least. The one
// that seems to be comes first.
func Contenders(sign float64, xs []Number) []int {
	best := 0
	for i, x := range xs {
		if sign*x.Value > sign*xs[best].Value {
			best = i
		}
	}
	places := []int{best}
	for i, x := range xs {
		if _, certain := x.Minus(xs[best]).Sign(); i != best && !certain {
			places = append(places, i)
		}
	}
	return places
}

// Extreme returns the greatest of some numbers, or with sign −1 the least. It is off by no more than the
// worst contender is, and the worst of m estimates strays by up to Φ⁻¹(1 − 0.025/m) standard errors in 95%.
func Extreme(sign float64, xs []Number) Number {
	places := Contenders(sign, xs)
	y := xs[places[0]]
	if len(places) > 1 {
		y.terms, y.remainder = nil, 0
		for _, i := range places {
			y.remainder, y.Simulated = max(y.remainder, xs[i].Error()), y.Simulated || xs[i].Simulated
		}
		if y.Simulated {
			y.remainder *= mathext.NormalQuantile(0.025/float64(len(places))) / mathext.NormalQuantile(0.025)
		}
	}
	return y
}
