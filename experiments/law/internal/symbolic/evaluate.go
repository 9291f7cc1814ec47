package symbolic

import (
	"math"

	"esrepro/experiments/law/internal/wide"
)

// few is a number of steps whose values fit on the stack.
const few = 32

// registers returns room for a value of each step.
func registers[T any](p *Program, stack *[few]T) []T {
	if len(p.steps) > few {
		return make([]T, len(p.steps))
	}
	return stack[:len(p.steps)]
}

// A Scaled is a program times a positive factor, which brings its values into the range of a float64.
type Scaled struct {
	*Program
	factor wide.Number
	quick  float64 // the factor, or NaN where that leaves too little range
}

// Times returns the program times exp(logFactor).
func (p *Program) Times(logFactor float64) Scaled {
	s := Scaled{p, wide.Exp(logFactor), math.Exp(logFactor)}
	if math.Abs(logFactor) > 600 {
		s.quick = math.NaN()
	}
	return s
}

// At returns the value at a point, which is never negative: what rounding makes so counts as 0.
func (s Scaled) At(x, y float64) float64 {
	if v := s.plain(x, y); trusted(v) && s.quick > 0 {
		return v * s.quick
	}
	return max(s.Value(x, y).Mul(s.factor).Float(), 0)
}

// Along is At for a program in one variable.
func (s Scaled) Along(x float64) float64 { return s.At(x, 0) }

// trusted reports whether a float64 result shows no sign of overflow or underflow on the way.
func trusted(v float64) bool { return v > 1e-290 && v < 1e290 }

// Log returns the logarithm of a program in one variable.
func (p *Program) Log(x float64) float64 {
	if v := p.plain(x, 0); trusted(v) {
		return math.Log(v)
	}
	return wide.Max(p.Value(x, 0), wide.Of(0)).Log()
}

// Value returns the value at a point. Where that is 0/0, as for x/sinh(x) at 0, it takes one just beside it.
func (p *Program) Value(x, y float64) wide.Number {
	v := p.value(x, y)
	if v.IsNaN() {
		return p.value(x+(0x1p-50*math.Abs(x)+1e-100), y+(0x1p-49*math.Abs(y)+2e-100))
	}
	return v
}

func (p *Program) value(x, y float64) wide.Number {
	v := registers(p, new([few]wide.Number))
	for i := range p.steps {
		if s := &p.steps[i]; s.op == variable {
			v[i] = wide.Of([2]float64{x, y}[int(s.number)])
		} else {
			v[i] = s.wide(v[s.a], v[s.b], v[s.c])
		}
	}
	return v[len(v)-1]
}

func (p *Program) plain(x, y float64) float64 { return p.run(registers(p, new([few]float64)), x, y) }

// Branches returns a digest of the branches that a program in one variable takes at a point. Where two
// differ, a kink or a jump most likely lies between.
func (p *Program) Branches(x float64) (digest uint64) {
	v := registers(p, new([few]float64))
	p.run(v, x, 0)
	for i := range p.steps {
		switch s := &p.steps[i]; s.op {
		case choose, absolute:
			digest = 3*digest + picked[uint64](v[s.a], 1, 2, 0)
		case greater:
			digest = 3*digest + picked[uint64](v[s.a]-v[s.b], 1, 2, 0)
		case floor:
			digest = 3*digest + math.Float64bits(v[i]+0)
		}
	}
	return digest
}

// run fills in the value of each step. It returns the last, or NaN at the first sign that digits are lost.
func (p *Program) run(v []float64, x, y float64) float64 {
	for i := range p.steps {
		switch s := &p.steps[i]; s.op {
		case constant:
			v[i] = s.number
		case variable:
			v[i] = [2]float64{x, y}[int(s.number)]
		case add:
			v[i] = v[s.a] + v[s.b]
		case mul:
			v[i] = v[s.a] * v[s.b]
		case greater:
			v[i] = max(v[s.a], v[s.b])
		case choose:
			v[i] = picked(v[s.a], v[s.b], v[s.c], math.NaN())
		case power:
			v[i] = raised(v[s.a], s.number)
		case exp:
			if v[i] = math.Exp(v[s.a]); v[i] > 0 && v[i] < 1e-300 { // it is losing its digits
				return math.NaN()
			}
		default:
			v[i] = functions[s.op](v[s.a])
		}
	}
	return v[len(v)-1]
}

func picked[T any](by float64, negative, other, neither T) T {
	switch {
	case by < 0:
		return negative
	case by >= 0:
		return other
	}
	return neither
}

// raised is math.Pow, but quicker.
func raised(x, p float64) float64 {
	switch {
	case p == 2:
		return x * x
	case !trusted(math.Abs(x)): // a power could bring what was lost back into range
		return math.NaN()
	case p == -1:
		return 1 / x
	case p == 0.5:
		return math.Sqrt(x)
	case math.Abs(p) <= 8 && 2*p == float64(int(2*p)):
		halves, power := int(2*math.Abs(p)), 1.0
		if halves%2 == 1 {
			power = math.Sqrt(x)
		}
		for range halves / 2 {
			power *= x
		}
		return picked(p, 1/power, power, p)
	case x > 0:
		return math.Exp(p * math.Log(x))
	}
	return math.Pow(x, p)
}

var functions = [...]func(float64) float64{
	absolute: math.Abs, floor: math.Floor, sine: math.Sin, cosine: math.Cos, exp: math.Exp, expm1: math.Expm1,
	log: math.Log, log1p: math.Log1p, atan: math.Atan, asinh: math.Asinh, erf: math.Erf, erfc: math.Erfc,
	logGamma: func(x float64) float64 {
		y, _ := math.Lgamma(x)
		return picked(x, math.NaN(), y, x)
	},
}

// wide applies a step to the values of its operands.
func (s *step) wide(a, b, c wide.Number) wide.Number {
	switch s.op {
	case constant:
		return s.value
	case add:
		return a.Add(b)
	case mul:
		return a.Mul(b)
	case greater:
		return wide.Max(a, b)
	case choose:
		return picked(a.Sign(), b, c, a)
	case power:
		return a.Pow(s.number)
	case absolute:
		return a.Abs()
	case exp:
		return a.Exp()
	case log:
		return wide.Of(a.Log())
	}
	return s.op.wide(a)
}

// wide applies a function, by its leading terms where a float64 would not do.
func (o op) wide(a wide.Number) wide.Number {
	const huge = 1e100
	switch x := a.Float(); {
	case a.Tiny() && (o == expm1 || o == log1p || o == sine || o == atan || o == asinh):
		return a
	case a.Tiny() && o == erf:
		return a.Mul(wide.Of(2 / math.SqrtPi))
	case o == expm1 && x > 300:
		return a.Exp()
	case o == log1p && x > huge:
		return wide.Of(a.Log())
	case o == asinh && math.Abs(x) > huge:
		return wide.Of(math.Copysign(a.Abs().Log()+math.Ln2, x))
	case o == floor && math.Abs(x) > huge:
		return a
	case o == logGamma && x > huge:
		return a.Mul(wide.Of(a.Log() - 1))
	case o == erfc && x > 25 && !math.IsInf(a.Sign(), 1):
		z := 1 / (2 * x * x)
		series := (1 - z*(1-3*z*(1-5*z*(1-7*z*(1-9*z))))) / math.SqrtPi
		return a.Mul(a).Neg().Exp().Mul(a.Pow(-1)).Mul(wide.Of(series))
	default:
		return wide.Of(functions[o](x))
	}
}
