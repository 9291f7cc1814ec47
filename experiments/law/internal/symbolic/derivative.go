package symbolic

import (
	"errors"
	"math"
)

// Derivative returns that of a program in one variable, between its kinks.
func (p *Program) Derivative() (*Program, error) {
	var b builder
	result := b.load(p, b.variable(0))
	slopes := make([]ref, len(b.steps))
	for r := range slopes {
		if b.steps[r].op == logGamma {
			return nil, errors.New("gamma and lgamma can take constants only here")
		}
		slopes[r] = b.slope(r, slopes)
	}
	return b.program(slopes[result]), nil
}

// slope returns the derivative of a step, given those of the earlier ones.
func (b *builder) slope(r ref, slopes []ref) ref {
	s, one := b.steps[r], b.number(1)
	var outer ref
	switch x := s.a; s.op {
	case variable:
		return one
	case choose:
		return b.choose(x, slopes[s.b], slopes[s.c])
	case add:
		return b.add(slopes[x], slopes[s.b])
	case mul:
		return b.add(b.mul(slopes[x], s.b), b.mul(x, slopes[s.b]))
	case greater:
		return b.choose(b.sub(x, s.b), slopes[s.b], slopes[x])
	case power:
		outer = b.scale(s.number, b.pow(x, s.number-1))
	case absolute:
		outer = b.choose(x, b.number(-1), one)
	case sine:
		outer = b.apply(cosine, x)
	case cosine:
		outer = b.scale(-1, b.apply(sine, x))
	case exp, expm1:
		outer = b.apply(exp, x)
	case log:
		outer = b.pow(x, -1)
	case log1p:
		outer = b.pow(b.add(one, x), -1)
	case atan:
		outer = b.pow(b.add(one, b.pow(x, 2)), -1)
	case asinh:
		outer = b.pow(b.add(one, b.pow(x, 2)), -0.5)
	case erf:
		outer = b.scale(2/math.SqrtPi, b.apply(exp, b.scale(-1, b.pow(x, 2))))
	case erfc:
		outer = b.scale(-2/math.SqrtPi, b.apply(exp, b.scale(-1, b.pow(x, 2))))
	default: // a constant or a floor
		return b.number(0)
	}
	return b.mul(outer, slopes[s.a])
}
