package formula

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

var constants = map[string]float64{"pi": math.Pi, "e": math.E, "inf": math.Inf(1), "true": 1, "false": 0}

var comparisons = []string{"<", "<=", ">", ">=", "==", "!="}

// Parse returns the syntax tree of a formula. It accepts any name, also that of a function: see Check.
func Parse(text string) (*Node, error) {
	if n := utf8.RuneCountInString(text); n > MaxLength {
		problem := fmt.Sprintf("a formula may have at most %d characters, not %d", MaxLength, n)
		return nil, &Error{text, len(fmt.Sprintf("%.*s", MaxLength, text)), problem}
	}
	p := parser{text: text, tokens: tokenize(text)}
	n := p.or()
	if p.next().text != "" {
		p.expected("an operator")
	}
	if p.err != nil {
		return nil, p.err
	}
	return n, nil
}

// MustParse is Parse for a formula in the source code.
func MustParse(text string) *Node {
	n, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return n
}

// A parser consumes tokens. Its first error consumes all but the last.
type parser struct {
	text   string
	tokens []token
	depth  int
	err    error
}

func (p *parser) next() token { return p.tokens[0] }

// accept consumes the next token if it is one of some texts.
func (p *parser) accept(texts ...string) (token, bool) {
	t := p.next()
	if t.text == "" || !slices.Contains(texts, t.text) {
		return t, false
	}
	p.tokens = p.tokens[1:]
	return t, true
}

func (p *parser) fail(at token, format string, args ...any) {
	if p.err == nil {
		p.err = &Error{p.text, at.offset, fmt.Sprintf(format, args...)}
		p.tokens = p.tokens[len(p.tokens)-1:]
	}
}

func (p *parser) expected(what string) {
	switch t := p.next(); {
	case t.text == "":
		p.fail(t, "expected %s at the end", what)
	case t.text == "°" || slices.Contains([]string{"deg", "degree", "degrees"}, t.text):
		p.fail(t, "angles are in radians, so multiply degrees by pi/180")
	case t.text == "=":
		p.fail(t, "write == to compare")
	case t.text == `"` || t.text == "'":
		p.fail(t, "this quote is not closed")
	default:
		p.fail(t, "expected %s, but found %.40q", what, t.text)
	}
}

func (p *parser) node(kind Kind, t token, args ...*Node) *Node {
	return &Node{Kind: kind, Name: t.text, Args: args, text: p.text, offset: t.offset}
}

// chain reads operands between operators that group to the left.
func (p *parser) chain(operand func() *Node, operators ...string) *Node {
	n := operand()
	for t, ok := p.accept(operators...); ok; t, ok = p.accept(operators...) {
		n = p.node(Call, t, n, operand())
	}
	return n
}

// nested reads what lies one level deeper.
func (p *parser) nested(read func() *Node) *Node {
	if p.depth++; p.depth > MaxDepth {
		p.fail(p.next(), "a formula may nest at most %d deep", MaxDepth)
	}
	defer func() { p.depth-- }()
	return read()
}

func (p *parser) or() *Node      { return p.chain(p.and, "or") }
func (p *parser) and() *Node     { return p.chain(p.not, "and") }
func (p *parser) sum() *Node     { return p.chain(p.product, "+", "-") }
func (p *parser) product() *Node { return p.chain(p.signed, "*", "/") }

func (p *parser) not() *Node {
	if t, ok := p.accept("not"); ok {
		return p.node(Call, t, p.nested(p.not))
	}
	return p.comparison()
}

func (p *parser) comparison() *Node {
	left := p.sum()
	var n *Node
	// An operand that stands twice in the tree may not hold another, or the tree could double at each level.
	join := func(connective string, t token, right *Node) {
		if test := p.node(Call, t, left, right); n == nil {
			n = test
		} else if n = p.node(Call, token{connective, t.offset}, n, test); left.compares() {
			p.fail(t, "join these comparisons with %q", connective)
		}
	}
	if t, ok := p.accept("in"); ok {
		list := p.atom()
		if list.Kind != List || len(list.Args) == 0 {
			p.fail(t, `"in" takes a list, as in [1, 2]`)
			return left
		}
		for _, item := range list.Args {
			join("or", token{"==", t.offset}, item)
		}
		return n
	}
	for t, ok := p.accept(comparisons...); ok; t, ok = p.accept(comparisons...) {
		right := p.sum()
		join("and", t, right)
		left = right
	}
	if n == nil {
		return left
	}
	return n
}

// compares reports whether a comparison lies anywhere in the formula.
func (n *Node) compares() bool {
	return !n.walk(func(m *Node) bool { return !m.IsComparison() })
}

// IsComparison reports whether the node is a call of <, <=, >, >=, == or !=.
func (n *Node) IsComparison() bool { return n.Kind == Call && slices.Contains(comparisons, n.Name) }

func (p *parser) signed() *Node {
	if _, ok := p.accept("+"); ok {
		return p.nested(p.signed)
	}
	if t, ok := p.accept("-"); ok {
		return p.node(Call, token{"neg", t.offset}, p.nested(p.signed))
	}
	n := p.atom()
	if t, ok := p.accept("^"); ok {
		return p.node(Call, t, n, p.nested(p.signed))
	}
	return n
}

func (p *parser) atom() *Node {
	t := p.next()
	n := p.node(Number, token{"", t.offset})
	switch value, isConstant := constants[t.text]; {
	case t.text == "(":
		p.accept(t.text)
		n = p.nested(p.or)
		if _, ok := p.accept(")"); !ok {
			p.expected(`")"`)
		}
	case t.text == "[":
		n.Kind = List
		if p.arguments(n, "]"); n.Keys != nil {
			p.fail(t, "a list has no keys")
		}
	case t.text == "{":
		n.Kind = Table
		if p.arguments(n, "}"); n.Args != nil {
			p.fail(t, "a table has the form { key = value, key = value }")
		}
	case isConstant:
		p.accept(t.text)
		n.Name, n.Value = t.text, value
	case isNumber(t.text):
		p.accept(t.text)
		var err error
		if n.Value, err = strconv.ParseFloat(strings.ReplaceAll(t.text, "_", ""), 64); err != nil {
			p.fail(t, "the number has no finite value")
		}
	case t.isWord():
		p.accept(t.text)
		n.Kind, n.Name = Word, t.text[1:len(t.text)-1]
	case isName(t.text) && !t.isKeyword():
		p.accept(t.text)
		if n.Kind, n.Name = Name, t.text; p.next().text == "(" {
			n.Kind = Call
			p.arguments(n, ")")
		} else if _, isFunction := functions[t.text]; isFunction && (isNumber(p.next().text) || p.next().text == "pi") {
			p.expected(`"("`)
		}
	default:
		p.expected("a number or a name")
	}
	return n
}

// arguments reads from an opening bracket to its closing one.
func (p *parser) arguments(n *Node, closing string) {
	p.accept(p.next().text)
	for p.err == nil {
		if _, ok := p.accept(closing); ok {
			return
		}
		if t := p.next(); isName(t.text) && p.tokens[1].text == "=" {
			p.tokens = p.tokens[2:]
			if n.Key(t.text) != nil {
				p.fail(t, "%s is given twice", t.text)
			}
			n.Keys = append(n.Keys, Key{t.text, p.nested(p.or)})
		} else {
			n.Args = append(n.Args, p.nested(p.or))
		}
		if _, ok := p.accept(","); !ok && p.next().text != closing {
			p.expected(`"," or "` + closing + `"`)
		}
	}
}
