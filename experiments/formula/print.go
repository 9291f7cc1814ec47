package formula

import (
	"cmp"
	"strconv"
	"strings"
)

// The levels of the grammar, from the loosest.
const (
	levelOr = iota + 1
	levelAnd
	levelNot
	levelComparison
	levelSum
	levelProduct
	levelSign
	levelPower
	levelAtom
)

var precedence = map[string]int{
	"or": levelOr, "and": levelAnd, "not": levelNot, "+": levelSum, "-": levelSum, "*": levelProduct, "/": levelProduct,
	"<": levelComparison, "<=": levelComparison, ">": levelComparison, ">=": levelComparison,
	"==": levelComparison, "!=": levelComparison, "neg": levelSign, "^": levelPower,
}

var (
	plainSigns = map[string]string{"neg": "-", "not": "not ", "*": "*", "/": "/", "^": "^"}
	// typesetSigns also has the constants and functions that print otherwise than they are typed.
	typesetSigns = map[string]string{
		"neg": "−", "not": "not ", "*": "·", "/": "/", "^": "^", "-": " − ", "<=": " ≤ ", ">=": " ≥ ", "==": " = ",
		"!=": " ≠ ", "pi": "π", "inf": "∞", "log": "ln", "gamma": "Γ", "normal_pdf": "φ", "normal_cdf": "Φ",
		"normal_quantile": "Φ⁻¹",
	}
	superscripts = map[float64]string{2: "²", 3: "³", 4: "⁴"}
)

// String returns the formula in one spelling, whatever its blanks, letter case and spare parentheses. It
// parses to the same tree.
func (n *Node) String() string { return printer{signs: plainSigns}.at(0, n) }

// Pretty returns the formula for a reader, in Unicode: "rate/√(2·ln(λ))". A name prints as its symbol,
// unless that is empty or the function is nil.
func (n *Node) Pretty(symbol func(name string) string) string {
	if symbol == nil {
		symbol = func(string) string { return "" }
	}
	return printer{typesetSigns, symbol}.at(0, n)
}

type printer struct {
	signs  map[string]string
	symbol func(name string) string // nil for the plain spelling
}

// at prints a node in a place that needs at least some level.
func (p printer) at(least int, n *Node) string {
	text, level := p.print(n)
	if level < least {
		return "(" + text + ")"
	}
	return text
}

func (p printer) print(n *Node) (text string, level int) {
	switch n.Kind {
	case Number:
		if n.Value < 0 {
			return p.signs["neg"] + number(-n.Value), levelSign
		}
		return cmp.Or(p.signs[n.Name], n.Name, number(n.Value)), levelAtom
	case Word:
		if strings.Contains(n.Name, "'") {
			return `"` + n.Name + `"`, levelAtom
		}
		return "'" + n.Name + "'", levelAtom
	case Name:
		return p.name(n.Name)
	case List:
		return "[" + p.arguments(n) + "]", levelAtom
	case Table:
		return "{" + p.arguments(n) + "}", levelAtom
	default:
		return p.call(n)
	}
}

// name ranks a symbol by its signs, so that "E δ" and "δ/t" get parentheses where they need them.
func (p printer) name(name string) (text string, level int) {
	if p.symbol != nil {
		name = cmp.Or(p.symbol(name), name)
	}
	switch {
	case strings.Contains(name, " + ") || strings.Contains(name, " − "):
		return name, levelSum
	case strings.ContainsAny(name, "/·"):
		return name, levelProduct
	case strings.Contains(name, " "):
		return name, levelSign
	}
	return name, levelAtom
}

func (p printer) call(n *Node) (text string, level int) {
	level = precedence[n.Name]
	sign := cmp.Or(p.signs[n.Name], " "+n.Name+" ")
	typeset := p.symbol != nil && n.Keys == nil && len(n.Args) == functions[n.Name].Arity
	switch {
	case typeset && n.Name == "sqrt":
		return "√" + p.at(levelAtom, n.Args[0]), levelPower
	case typeset && n.Name == "abs":
		return "|" + p.at(0, n.Args[0]) + "|", levelAtom
	case typeset && n.Name == "floor":
		return "⌊" + p.at(0, n.Args[0]) + "⌋", levelAtom
	case typeset && n.Name == "^" && n.Args[1].Kind == Number && superscripts[n.Args[1].Value] != "":
		return p.at(levelAtom, n.Args[0]) + superscripts[n.Args[1].Value], level
	case level == 0 || n.Keys != nil || len(n.Args) != functions[n.Name].Arity:
		name := n.Name
		if typeset {
			name = cmp.Or(p.signs[name], name)
		}
		return name + "(" + p.arguments(n) + ")", levelAtom
	case len(n.Args) == 1:
		return sign + p.at(level, n.Args[0]), level
	case level == levelPower:
		return p.at(levelAtom, n.Args[0]) + sign + p.at(levelSign, n.Args[1]), level
	case level == levelComparison:
		return p.at(levelSum, n.Args[0]) + sign + p.at(levelSum, n.Args[1]), level
	}
	return p.at(level, n.Args[0]) + sign + p.at(level+1, n.Args[1]), level
}

func (p printer) arguments(n *Node) string {
	var parts []string
	for _, arg := range n.Args {
		parts = append(parts, p.at(0, arg))
	}
	for _, k := range n.Keys {
		name, _ := p.name(k.Name)
		parts = append(parts, name+" = "+p.at(0, k.Value))
	}
	return strings.Join(parts, ", ")
}

func number(x float64) string {
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(x, 'g', -1, 64))
}
