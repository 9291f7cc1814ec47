// Package symbolic turns a formula in one or two variables into a list of elementary steps, and from that
// gives its values, its derivatives, and bounds on it over a box by interval arithmetic.
package symbolic

import (
	"math"

	"esrepro/experiments/law/internal/wide"
)

// A Program computes a formula: its value is that of the last step. It is safe for concurrent use.
type Program struct{ steps []step }

// A step applies an operation to earlier steps.
type step struct {
	op      op
	a, b, c ref
	value   wide.Number // of a constant
	number  float64     // the same as a float64; an exponent; the index of a variable
	residue float64     // of a constant: what rounding dropped, such as the second term of 1 − exp(−40)
	reads   Axes        // the variables that it depends on
}

// A ref is the index of a step.
type ref = int

// Axes is a set of the two variables.
type Axes uint8

// The sets.
const (
	First Axes = 1 << iota
	Second
	Both = First | Second
)

type op uint8

const (
	constant op = iota
	variable
	choose // b if a < 0, and else c
	add
	mul
	greater
	power
	absolute
	floor
	sine
	cosine
	logGamma
	exp // from here on the functions are monotone
	expm1
	log
	log1p
	atan
	asinh
	erf
	erfc
)

// operands returns the steps that a step reads.
func (s *step) operands() []*ref {
	all := []*ref{&s.a, &s.b, &s.c}
	switch s.op {
	case constant, variable:
		return nil
	case choose:
		return all
	case add, mul, greater:
		return all[:2]
	}
	return all[:1]
}

// A builder makes each step once. It folds constants, and rewrites what would lose digits, such as 1 − exp(x).
type builder struct {
	steps []step
	known map[step]ref
}

func (b *builder) emit(s step) ref {
	if r, ok := b.known[s]; ok {
		return r
	}
	if b.known == nil {
		b.known = map[step]ref{}
	}
	b.known[s], b.steps = len(b.steps), append(b.steps, s)
	return len(b.steps) - 1
}

func (b *builder) exactly(x wide.Number) ref { return b.emit(step{value: x, number: x.Float()}) }

func (b *builder) number(x float64) ref { return b.exactly(wide.Of(x)) }

func (b *builder) variable(axis int) ref {
	return b.emit(step{op: variable, number: float64(axis), reads: 1 << axis})
}

// is reports whether a step is that constant.
func (b *builder) is(r ref, x float64) bool {
	return b.steps[r].op == constant && b.steps[r].value == wide.Of(x) && b.steps[r].residue == 0
}

// factored returns a step as a constant times another.
func (b *builder) factored(r ref) (factor, rest ref) {
	if s := b.steps[r]; s.op == mul && b.steps[s.a].op == constant {
		return s.a, s.b
	}
	return b.number(1), r
}

func (b *builder) apply(o op, x ref) ref      { return b.make(step{op: o, a: x}) }
func (b *builder) add(x, y ref) ref           { return b.make(step{op: add, a: x, b: y}) }
func (b *builder) sub(x, y ref) ref           { return b.add(x, b.scale(-1, y)) }
func (b *builder) mul(x, y ref) ref           { return b.make(step{op: mul, a: x, b: y}) }
func (b *builder) scale(k float64, x ref) ref { return b.mul(b.number(k), x) }
func (b *builder) div(x, y ref) ref           { return b.mul(x, b.pow(y, -1)) }
func (b *builder) pow(x ref, p float64) ref   { return b.make(step{op: power, a: x, number: p}) }
func (b *builder) max(x, y ref) ref           { return b.make(step{op: greater, a: x, b: y}) }
func (b *builder) choose(by, x, y ref) ref    { return b.make(step{op: choose, a: by, b: x, c: y}) }

func (b *builder) make(s step) ref {
	s.reads = 0
	for _, r := range s.operands() {
		s.reads |= b.steps[*r].reads
	}
	if s.reads == 0 {
		return b.fold(s)
	}
	if (s.op == add || s.op == mul) && b.steps[s.b].op == constant {
		s.a, s.b = s.b, s.a
	}
	if r, ok := b.rewrite(s); ok {
		return r
	}
	return b.emit(s)
}

// fold returns the constant that a step on constants gives. A sum keeps its rounding error (Knuth's two-sum), and
// a change of sign passes that on, since a later difference may leave nothing else.
func (b *builder) fold(s step) ref {
	x, y := b.steps[s.a], b.steps[s.b]
	folded := step{value: s.wide(x.value, y.value, b.steps[s.c].value)}
	switch folded.number = folded.value.Float(); {
	case math.IsInf(folded.number, 0) || math.IsNaN(folded.number):
	case s.op == add:
		part := folded.number - x.number
		folded.residue = (x.number - (folded.number - part)) + (y.number - part) + x.residue + y.residue
	case s.op == mul && (math.Abs(x.number) == 1 || math.Abs(y.number) == 1):
		folded.residue = float64(x.number*y.residue) + float64(y.number*x.residue)
	case s.op == expm1 && x.number < -1:
		return b.add(b.number(-1), b.apply(exp, s.a))
	}
	return b.emit(folded)
}

func (b *builder) rewrite(s step) (r ref, ok bool) {
	x := b.steps[s.a]
	switch {
	case s.op == add:
		return b.rewriteSum(s)
	case s.op == mul:
		return b.rewriteProduct(s)
	case s.op == choose && x.op == constant && x.value.Sign() < 0, s.op == choose && s.b == s.c:
		return s.b, true
	case s.op == choose && x.op == constant && x.value.Sign() >= 0:
		return s.c, true
	case s.op == power && s.number == 0:
		return b.number(1), true
	case s.op == power && s.number == 1:
		return s.a, true
	case s.op == power && x.op == exp:
		return b.apply(exp, b.scale(s.number, x.a)), true
	case s.op == log && x.op == exp:
		return x.a, true
	case s.op == log && x.op == add && b.is(x.a, 1):
		return b.apply(log1p, x.b), true
	case s.op == log1p && b.cancels(b.number(1), s.a):
		return b.apply(log, b.add(b.number(1), s.a)), true
	}
	return 0, false
}

// cancels reports whether a constant plus a multiple of exp(x) loses digits near x = 0.
func (b *builder) cancels(term, other ref) bool {
	const left = 0.01 // of the constant
	factor, rest := b.factored(other)
	k := b.steps[term].value
	return b.steps[rest].op == exp && k.Add(b.steps[factor].value).Abs().Less(k.Abs().Mul(wide.Of(left)))
}

func (b *builder) rewriteSum(s step) (r ref, ok bool) {
	x := b.steps[s.a]
	factor, rest := b.factored(s.b)
	switch y, k := b.steps[rest], b.steps[factor].value; {
	case b.is(s.a, 0):
		return s.b, true
	case x.op != constant:
	case b.cancels(s.a, s.b):
		sum := b.steps[b.add(s.a, factor)]
		return b.add(b.exactly(sum.value.Add(wide.Of(sum.residue))), b.mul(factor, b.apply(expm1, y.a))), true
	case y.op == erf && k.Abs() == x.value.Abs():
		return b.mul(s.a, b.apply(erfc, b.scale(-math.Copysign(1, k.Sign()*x.value.Sign()), y.a))), true
	}
	return 0, false
}

func (b *builder) rewriteProduct(s step) (r ref, ok bool) {
	factor, rest := b.factored(s.b)
	switch x := b.steps[s.a]; {
	case b.is(s.a, 0):
		return s.a, true
	case b.is(s.a, 1):
		return s.b, true
	case x.op == constant && rest != s.b:
		return b.mul(b.mul(s.a, factor), rest), true
	case s.a == s.b:
		return b.pow(s.a, 2), true
	}
	for _, pair := range [][2]ref{{s.a, s.b}, {s.b, s.a}} { // so that (x > 0)*log(x) is 0 where it has no logarithm
		if x := b.steps[pair[0]]; x.op == choose && (b.is(x.b, 0) || b.is(x.c, 0)) {
			return b.choose(x.a, b.mul(x.b, pair[1]), b.mul(x.c, pair[1])), true
		}
	}
	return 0, false
}

// program returns the steps that a result needs.
func (b *builder) program(result ref) *Program {
	p, moved := &Program{}, map[ref]ref{}
	var keep func(r ref) ref
	keep = func(r ref) ref {
		if _, ok := moved[r]; !ok {
			s := b.steps[r]
			for _, operand := range s.operands() {
				*operand = keep(*operand)
			}
			moved[r], p.steps = len(p.steps), append(p.steps, s)
		}
		return moved[r]
	}
	keep(result)
	return p
}

// load repeats a program with the given steps for its variables, and returns its result.
func (b *builder) load(p *Program, variables ...ref) ref {
	refs := make([]ref, len(p.steps))
	for i, s := range p.steps {
		for _, operand := range s.operands() {
			*operand = refs[*operand]
		}
		switch s.op {
		case constant:
			refs[i] = b.emit(s)
		case variable:
			refs[i] = variables[int(s.number)]
		default:
			refs[i] = b.make(s)
		}
	}
	return refs[len(refs)-1]
}

// Given returns f(x, ·), as a program in its first variable.
func (p *Program) Given(x float64) *Program {
	var b builder
	return b.program(b.load(p, b.number(x), b.variable(0)))
}

// OfLog returns factor·tᵏ·f(t), as a program in s = ln t.
func (p *Program) OfLog(factor, k float64) *Program {
	var b builder
	t := b.apply(exp, b.variable(0))
	return b.program(b.mul(b.scale(factor, b.pow(t, k)), b.load(p, t)))
}
