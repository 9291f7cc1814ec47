package formula

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// A Function is an operator or a function on numbers. Outside its domain it gives NaN or an infinity.
type Function struct {
	Arity    int  // the number of its arguments
	Variadic bool // it takes more than that too
	Jumps    bool // it is constant between jumps
	Apply    func(args ...float64) float64
}

var functions = map[string]Function{
	"+":   binary(func(x, y float64) float64 { return x + y }),
	"-":   binary(func(x, y float64) float64 { return x - y }),
	"*":   binary(func(x, y float64) float64 { return x * y }),
	"/":   binary(func(x, y float64) float64 { return x / y }),
	"^":   binary(pow),
	"neg": unary(func(x float64) float64 { return -x }),

	"<":   test(func(x, y float64) bool { return x < y }),
	"<=":  test(func(x, y float64) bool { return x <= y }),
	">":   test(func(x, y float64) bool { return x > y }),
	">=":  test(func(x, y float64) bool { return x >= y }),
	"==":  test(func(x, y float64) bool { return x == y }),
	"!=":  test(func(x, y float64) bool { return x != y }),
	"and": test(func(x, y float64) bool { return x != 0 && y != 0 }),
	"or":  test(func(x, y float64) bool { return x != 0 || y != 0 }),
	"not": stepwise(func(x float64) float64 { return Truth(x == 0) }),
	"if":  {Arity: 3, Apply: func(x ...float64) float64 { return x[branch(x[0])] }},

	"sqrt": unary(math.Sqrt), "abs": unary(math.Abs), "exp": unary(math.Exp), "expm1": unary(math.Expm1),
	"log": unary(math.Log), "log1p": unary(math.Log1p), "log2": unary(math.Log2), "log10": unary(math.Log10),
	"sin": unary(math.Sin), "cos": unary(math.Cos), "tan": unary(math.Tan),
	"asin": unary(math.Asin), "acos": unary(math.Acos), "atan": unary(math.Atan),
	"atan2": binary(math.Atan2), "hypot": binary(math.Hypot),
	"sinh": unary(math.Sinh), "cosh": unary(math.Cosh), "tanh": unary(math.Tanh),
	"asinh": unary(math.Asinh), "acosh": unary(math.Acosh), "atanh": unary(math.Atanh),
	"erf": unary(math.Erf), "erfc": unary(math.Erfc), "gamma": unary(math.Gamma), "lgamma": unary(logGamma),
	"normal_pdf": unary(normalPDF), "normal_cdf": unary(normalCDF), "normal_quantile": unary(normalQuantile),

	"floor": stepwise(math.Floor), "ceil": stepwise(math.Ceil), "round": stepwise(math.Round),
	"sign": stepwise(func(x float64) float64 { return Truth(x > 0) - Truth(x < 0) }),
	"min":  {Arity: 2, Variadic: true, Apply: func(x ...float64) float64 { return slices.Min(x) }},
	"max":  {Arity: 2, Variadic: true, Apply: func(x ...float64) float64 { return slices.Max(x) }},
}

// Lookup returns the function or operator that a Call names.
func Lookup(name string) (Function, bool) {
	f, ok := functions[name]
	return f, ok
}

// Functions returns the names of the functions, without the operators, in alphabetical order.
func Functions() []string {
	isOperator := func(name string) bool { return precedence[name] > 0 }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(functions)), isOperator)
}

// Truth returns 1 for true and 0 for false.
func Truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// branch returns which argument of "if" a condition picks.
func branch(condition float64) int { return 2 - int(Truth(condition != 0)) }

func unary(f func(float64) float64) Function {
	return Function{Arity: 1, Apply: func(x ...float64) float64 { return f(x[0]) }}
}

func stepwise(f func(float64) float64) Function {
	return Function{Arity: 1, Jumps: true, Apply: unary(f).Apply}
}

func binary(f func(x, y float64) float64) Function {
	return Function{Arity: 2, Apply: func(x ...float64) float64 { return f(x[0], x[1]) }}
}

func test(f func(x, y float64) bool) Function {
	return Function{Arity: 2, Jumps: true, Apply: func(x ...float64) float64 { return Truth(f(x[0], x[1])) }}
}

// logGamma is ln |Γ(x)|.
func logGamma(x float64) float64 {
	y, _ := math.Lgamma(x)
	return y
}

func normalPDF(x float64) float64 { return math.Exp(-x*x/2) / (math.Sqrt2 * math.SqrtPi) }

func normalCDF(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }

func normalQuantile(p float64) float64 {
	if p >= 0 && p <= 1 {
		return mathext.NormalQuantile(p)
	}
	return math.NaN()
}
