// Package expression evaluates constant expressions such as "pi/2 - 0.05" and "2^-10".
package expression

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxLength bounds an expression, and with it the depth of the recursion.
const maxLength = 200

var constants = map[string]float64{"pi": math.Pi, "π": math.Pi, "e": math.E}

var functions = map[string]func(float64) float64{
	"sqrt": math.Sqrt, "exp": math.Exp, "log": math.Log, "abs": math.Abs,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
}

var token = regexp.MustCompile(`(\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(e[+-]?\d+)?|\pL[\pL\d]*|\*\*|\S`)

// Evaluate returns the value of an expression in float64 arithmetic, so that 1/2 is 0.5.
//
//	sum     = product { ("+" | "-") product }
//	product = signed { ("*" | "/") signed }
//	signed  = ("+" | "-") signed | atom [ ("^" | "**") signed ]
//	atom    = number | constant | [ function ] "(" sum ")"
func Evaluate(text string) (float64, error) {
	if len(text) > maxLength {
		return 0, fmt.Errorf("an expression may have at most %d characters", maxLength)
	}
	p := parser{tokens: token.FindAllString(strings.ToLower(text), -1)}
	x := p.sum()
	if len(p.tokens) > 0 {
		p.expected("an operator")
	}
	return x, p.err
}

// A parser consumes tokens. Its first error consumes them all.
type parser struct {
	tokens []string
	err    error
}

func (p *parser) accept(token string) bool {
	if len(p.tokens) == 0 || p.tokens[0] != token {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.tokens, p.err = nil, err
	}
}

func (p *parser) expected(what string) {
	if len(p.tokens) == 0 {
		p.fail(fmt.Errorf("expected %s at the end", what))
	} else if next := p.tokens[0]; next == "°" || strings.HasPrefix(next, "deg") {
		p.fail(errors.New("angles are in radians, so multiply degrees by pi/180"))
	} else {
		p.fail(fmt.Errorf("expected %s, but found %q", what, next))
	}
}

// finite guards every step, since 1/(1/0) would hide its fault.
func (p *parser) finite(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		p.fail(errors.New("it has no finite value"))
	}
	return x
}

func (p *parser) sum() float64 {
	for x := p.product(); ; {
		switch {
		case p.accept("+"):
			x += p.product()
		case p.accept("-"):
			x -= p.product()
		default:
			return p.finite(x)
		}
	}
}

func (p *parser) product() float64 {
	for x := p.signed(); ; {
		switch {
		case p.accept("*"):
			x = float64(x * p.signed()) // never fused with a sum
		case p.accept("/"):
			x /= p.signed()
		default:
			return p.finite(x)
		}
	}
}

func (p *parser) signed() float64 {
	switch {
	case p.accept("+"):
		return p.signed()
	case p.accept("-"):
		return -p.signed()
	}
	x := p.finite(p.atom())
	if p.accept("^") || p.accept("**") {
		return p.finite(pow(x, p.signed()))
	}
	return x
}

func (p *parser) atom() float64 {
	if p.accept("(") {
		x := p.sum()
		if !p.accept(")") {
			p.expected(`")"`)
		}
		return x
	}
	if len(p.tokens) > 0 {
		word := p.tokens[0]
		if x, ok := constants[word]; ok && p.accept(word) {
			return x
		}
		if f, ok := functions[word]; ok && p.accept(word) {
			if len(p.tokens) == 0 || p.tokens[0] != "(" {
				p.expected(`"("`)
			}
			return f(p.atom())
		}
		if x, err := strconv.ParseFloat(strings.ReplaceAll(word, "_", ""), 64); !errors.Is(err, strconv.ErrSyntax) && p.accept(word) {
			return x
		}
	}
	p.expected("a number, pi, e or one of the functions " + strings.Join(slices.Sorted(maps.Keys(functions)), ", "))
	return 0
}
