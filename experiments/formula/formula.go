// Package formula is the language of constants such as "pi/2 - 0.05", of derived quantities, filters and
// claims, and of densities. It parses a formula to a syntax tree, checks it, evaluates it on numbers, and
// prints it. Package derive evaluates formulas on the cells of a study.
//
//	formula    = and { "or" and }
//	and        = not { "and" not }
//	not        = "not" not | comparison
//	comparison = sum { ("<" | "<=" | ">" | ">=" | "==" | "!=") sum } | sum "in" list
//	sum        = product { ("+" | "-") product }
//	product    = signed { ("*" | "/") signed }
//	signed     = ("+" | "-") signed | atom [ ("^" | "**") signed ]
//	atom       = number | word | name | name "(" arguments ")" | "(" formula ")" | list | "{" arguments "}"
//	list       = "[" arguments "]"
//	arguments  = [ [ name "=" ] formula { "," [ name "=" ] formula } ]
//
// A name may have dots, and its letter case does not count. A word is text in quotes. True is 1 and false is 0.
package formula

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits of a formula.
const (
	MaxLength = 2000 // characters
	MaxDepth  = 50   // of brackets, signs and powers inside one another
)

// Kind says what a Node is.
type Kind int

// The kinds of Node.
const (
	Number Kind = iota // also the constants pi, e, inf, true and false, which keep their Name
	Word               // text in quotes, which is in Name
	Name               // in lower case: "steps.nu"
	Call               // of the function or operator in Name
	List               // of the Args
	Table              // of the Keys
)

// A Node is a formula, or a part of one. Operators are calls of "+", "-", "*", "/", "^", "neg", "<", "<=",
// ">", ">=", "==", "!=", "and", "or" and "not". The parser spells out "a < b < c" and "a in [b, c]" with those.
type Node struct {
	Kind  Kind
	Name  string
	Value float64 // of a Number
	Args  []*Node
	Keys  []Key // the arguments with names

	text   string // of the whole formula
	offset int    // in text, in bytes
}

// A Key is an argument with a name: over = theta.
type Key struct {
	Name  string
	Value *Node
}

// Key returns the argument with a name, or nil.
func (n *Node) Key(name string) *Node {
	for _, k := range n.Keys {
		if k.Name == name {
			return k.Value
		}
	}
	return nil
}

// All yields the node and every node inside it, each before its arguments.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	return yield(n) &&
		!slices.ContainsFunc(n.Args, func(a *Node) bool { return !a.walk(yield) }) &&
		!slices.ContainsFunc(n.Keys, func(k Key) bool { return !k.Value.walk(yield) })
}

// Names returns the names that a formula reads, in the order of their first use.
func (n *Node) Names() []string {
	var names []string
	for m := range n.All() {
		if m.Kind == Name && !slices.Contains(names, m.Name) {
			names = append(names, m.Name)
		}
	}
	return names
}

// With returns a copy of a formula in which a name stands for a number.
func (n *Node) With(name string, value float64) *Node {
	c := *n
	if n.Kind == Name && n.Name == name {
		c.Kind, c.Name, c.Value = Number, "", value
	}
	c.Args, c.Keys = slices.Clone(n.Args), slices.Clone(n.Keys)
	for i, arg := range c.Args {
		c.Args[i] = arg.With(name, value)
	}
	for i, k := range c.Keys {
		c.Keys[i].Value = k.Value.With(name, value)
	}
	return &c
}

// An Error is a fault at one place in a formula.
type Error struct {
	Formula string
	Offset  int // in bytes
	Problem string
}

// Error marks the place with ▸ among the characters around it. Advice after a semicolon follows that.
func (e *Error) Error() string {
	const around = 30
	before, after := []rune(e.Formula[:e.Offset]), []rune(e.Formula[e.Offset:])
	if len(before) > around {
		before = append([]rune("…"), before[len(before)-around:]...)
	}
	if len(after) > around {
		after = append(after[:around], '…')
	}
	column := utf8.RuneCountInString(e.Formula[:e.Offset]) + 1
	problem, _, _ := strings.Cut(e.Problem, "; ")
	place := string(before) + "▸" + string(after)
	return fmt.Sprintf("%s, at character %d: %q%s", problem, column, place, e.Problem[len(problem):])
}

// Errorf returns an *Error that points at the node.
func (n *Node) Errorf(format string, args ...any) error {
	return &Error{n.text, n.offset, fmt.Sprintf(format, args...)}
}
