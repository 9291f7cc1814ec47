package symbolic

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/formula"
	"esrepro/experiments/param"
)

// A Formula is a program with what a reader knows it by.
type Formula struct {
	*Program
	Name string // as typeset, with the values of its parameters
}

// Read compiles the formula under a key of a table, whose numbers are its parameters. It returns the table
// without the keys, other than the kept ones, that the formula does not read.
func Read(t param.Table, key string, variables, kept []string) (Formula, param.Table, error) {
	n, err := formula.Parse(t.Text(key))
	if err != nil {
		return Formula{}, nil, param.Errorf(key, "%v", err)
	}
	name, read := []string{n.Pretty(nil)}, n.Names()
	for _, field := range t {
		switch value, isNumber := field.Value.(param.Number); {
		case slices.Contains(kept, field.Name) && slices.Contains(read, field.Name):
			return Formula{}, nil, param.Errorf(key, "%s is a key already; give the parameter another name", field.Name)
		case slices.Contains(read, field.Name) && isNumber:
			n = n.With(field.Name, float64(value))
			name = append(name, fmt.Sprintf("%s = %.6g", field.Name, float64(value)))
		case isNumber && !slices.Contains(kept, field.Name):
			t = t.Without(field.Name)
		}
	}
	for _, other := range n.Names() {
		if !slices.Contains(variables, other) {
			return Formula{}, nil, param.Errorf(key, "unknown name %q; the formula is in %s, and a parameter needs a value "+
				"beside it, such as %[1]s = 2", other, strings.Join(variables, " and "))
		}
	}
	p, err := Compile(n, variables...)
	if err != nil {
		return Formula{}, nil, param.Errorf(key, "%v", err)
	}
	return Formula{p, strings.Join(name, ", ")}, t, nil
}

// Compile returns the program of a formula in at most two variables.
func Compile(n *formula.Node, variables ...string) (*Program, error) {
	if err := n.Check(variables...); err != nil {
		return nil, err
	}
	c := compiler{variables: variables}
	result := c.node(n)
	return c.program(result), c.err
}

type compiler struct {
	builder
	variables []string
	err       error
}

func (c *compiler) node(n *formula.Node) ref {
	switch n.Kind {
	case formula.Number:
		return c.number(n.Value)
	case formula.Name:
		return c.variable(slices.Index(c.variables, n.Name))
	}
	if value, err := n.Eval(nil); err != nil || !(math.Abs(value) > 1e-300) {
		if r, ok := c.quadratic(n); ok {
			return r
		}
	} else if !slices.Contains([]string{"+", "-", "neg", "expm1"}, n.Name) { // which fold keeps more digits of
		return c.number(value)
	}
	args := make([]ref, len(n.Args))
	for i, arg := range n.Args {
		args[i] = c.node(arg)
	}
	if len(args) == 1 {
		return c.unary(n, args[0])
	}
	if n.Name == "if" {
		return c.choose(c.nonZero(args[0]), args[1], args[2])
	}
	r := args[0]
	for _, arg := range args[1:] {
		r = c.binary(n, r, arg)
	}
	return r
}

// nonZero returns a step that is negative just where x is not 0.
func (c *compiler) nonZero(x ref) ref {
	if s := c.steps[x]; s.op == choose && c.is(s.b, 1) && c.is(s.c, 0) {
		return s.a
	}
	return c.sub(c.number(1e-300), c.apply(absolute, x))
}

func (c *compiler) binary(n *formula.Node, x, y ref) ref {
	zero, one := c.number(0), c.number(1)
	switch n.Name {
	case "+":
		return c.add(x, y)
	case "-":
		return c.sub(x, y)
	case "*":
		return c.mul(x, y)
	case "/":
		return c.div(x, y)
	case "^":
		if c.steps[y].op == constant {
			return c.pow(x, c.steps[y].number)
		}
		return c.apply(exp, c.mul(y, c.apply(log, x)))
	case "<":
		return c.choose(c.sub(x, y), one, zero)
	case ">":
		return c.choose(c.sub(y, x), one, zero)
	case "<=":
		return c.choose(c.sub(y, x), zero, one)
	case ">=":
		return c.choose(c.sub(x, y), zero, one)
	case "==":
		return c.choose(c.nonZero(c.sub(x, y)), zero, one)
	case "!=":
		return c.choose(c.nonZero(c.sub(x, y)), one, zero)
	case "and":
		return c.choose(c.nonZero(x), c.choose(c.nonZero(y), one, zero), zero)
	case "or":
		return c.choose(c.nonZero(x), one, c.choose(c.nonZero(y), one, zero))
	case "max":
		return c.max(x, y)
	case "min":
		return c.scale(-1, c.max(c.scale(-1, x), c.scale(-1, y)))
	case "hypot":
		return c.pow(c.add(c.pow(x, 2), c.pow(y, 2)), 0.5)
	case "atan2":
		angle := c.apply(atan, c.div(x, y))
		return c.choose(y, c.add(angle, c.choose(x, c.number(-math.Pi), c.number(math.Pi))), angle)
	}
	return c.unsupported(n)
}

var elementary = map[string]op{
	"abs": absolute, "floor": floor, "sin": sine, "cos": cosine, "lgamma": logGamma, "exp": exp, "expm1": expm1,
	"log": log, "log1p": log1p, "atan": atan, "asinh": asinh, "erf": erf, "erfc": erfc,
}

func (c *compiler) unary(n *formula.Node, x ref) ref {
	if o, ok := elementary[n.Name]; ok {
		return c.apply(o, x)
	}
	zero, one, minus := c.number(0), c.number(1), c.scale(-1, x)
	arcsine := func() ref { return c.apply(atan, c.mul(x, c.pow(c.sub(one, c.pow(x, 2)), -0.5))) }
	switch n.Name {
	case "neg":
		return minus
	case "not":
		return c.choose(c.nonZero(x), zero, one)
	case "sqrt":
		return c.pow(x, 0.5)
	case "log2":
		return c.scale(1/math.Ln2, c.apply(log, x))
	case "log10":
		return c.scale(1/math.Ln10, c.apply(log, x))
	case "tan":
		return c.div(c.apply(sine, x), c.apply(cosine, x))
	case "asin":
		return arcsine()
	case "acos":
		return c.sub(c.number(math.Pi/2), arcsine())
	case "sinh":
		return c.scale(0.5, c.sub(c.apply(expm1, x), c.apply(expm1, minus)))
	case "cosh":
		return c.scale(0.5, c.add(c.apply(exp, x), c.apply(exp, minus)))
	case "tanh":
		return c.sub(one, c.scale(2, c.pow(c.add(one, c.apply(exp, c.scale(2, x))), -1)))
	case "acosh":
		return c.apply(log, c.add(x, c.pow(c.sub(c.pow(x, 2), one), 0.5)))
	case "atanh":
		return c.scale(0.5, c.sub(c.apply(log1p, x), c.apply(log1p, minus)))
	case "gamma":
		return c.apply(exp, c.apply(logGamma, x))
	case "normal_pdf":
		return c.scale(1/(math.Sqrt2*math.SqrtPi), c.apply(exp, c.scale(-0.5, c.pow(x, 2))))
	case "normal_cdf":
		return c.scale(0.5, c.apply(erfc, c.scale(-1/math.Sqrt2, x)))
	case "ceil":
		return c.scale(-1, c.apply(floor, minus))
	case "round":
		return c.apply(floor, c.add(c.number(0.5), x))
	case "sign":
		return c.choose(x, c.number(-1), c.choose(minus, one, zero))
	}
	return c.unsupported(n)
}

func (c *compiler) unsupported(n *formula.Node) ref {
	c.err = n.Errorf("in a law, %s can take constants only", n.Name)
	return c.number(1)
}
