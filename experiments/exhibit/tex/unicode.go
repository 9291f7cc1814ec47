package tex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// scripts are the raised and lowered forms of what they decompose to.
var scripts = map[Kind]string{
	Superscript: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀᵃᵇᶜᵈᵉᵍʰʲᵏˡᵐᵖʳˢᵗᵘᵛˣʸ",
	Subscript:   "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ",
}

// scriptOf returns Superscript, Subscript or Word.
func scriptOf(r rune) Kind {
	for _, kind := range []Kind{Superscript, Subscript} {
		if r >= utf8.RuneSelf && strings.ContainsRune(scripts[kind], r) {
			return kind
		}
	}
	return Word
}

// FromUnicode takes plain text apart into words, scripts, and characters under an accent that
// Unicode has not composed with them.
func FromUnicode(text string) (nodes []Node) {
	for runes := []rune(norm.NFC.String(text)); len(runes) > 0; {
		accented := func(i int) bool { return i+1 < len(runes) && accentNames[runes[i+1]] != "" }
		kind, n := scriptOf(runes[0]), 1
		for n < len(runes) && scriptOf(runes[n]) == kind && !accented(n) {
			n++
		}
		switch run := string(runes[:n]); {
		case accented(0):
			n = 2
			nodes = append(nodes, Node{Kind: Accent, Text: string(runes[1]), Body: []Node{{Text: string(runes[0])}}})
		case kind == Word:
			nodes = append(nodes, Node{Kind: Word, Text: run})
		default:
			script := Node{Kind: kind}
			for _, r := range norm.NFKC.String(run) {
				script.Body = append(script.Body, Node{Text: string(r)})
			}
			nodes = append(nodes, script)
		}
		runes = runes[n:]
	}
	return nodes
}

// Plain returns a text with its formulas in plain Unicode: "√(2 ln λ)" for $\sqrt{2\ln\lambda}$.
func Plain(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	var b strings.Builder
	spans, _ := Parse(text)
	for _, s := range spans {
		if s.Math == nil {
			b.WriteString(s.Text)
		}
		b.WriteString(plain(s.Math))
	}
	return b.String()
}

func plain(nodes []Node) string {
	var b strings.Builder
	for i, n := range nodes {
		if Spaced(nodes, i) {
			b.WriteByte(' ')
		}
		switch n.Kind {
		case Group, Accent:
			b.WriteString(plain(n.Body) + n.Text)
		case Subscript, Superscript:
			b.WriteString(plainScript(n))
		case Fraction:
			b.WriteString(bracketed(n.Body) + "/" + bracketed(n.Under))
		case Root:
			b.WriteString(plainScript(Node{Kind: Superscript, Body: n.Under}) + "√" + bracketed(n.Body))
		default:
			b.WriteString(n.Text)
		}
	}
	return b.String()
}

// Spaced reports whether space goes before node i: around a relation, a binary operator or a function's name.
func Spaced(nodes []Node, i int) bool {
	is := func(i int, set string) bool { return nodes[i].Kind == Symbol && strings.Contains(set, nodes[i].Text) }
	operand := func(i int) bool {
		return i >= 0 && !is(i, Operators+Relations+"([{⟨,;/") && nodes[i].Kind != Function
	}
	if i == 0 || nodes[i].Kind == Subscript || nodes[i].Kind == Superscript || nodes[i].Kind == Space {
		return false
	}
	base := i - 1
	for base > 0 && (nodes[base].Kind == Subscript || nodes[base].Kind == Superscript) {
		base--
	}
	return is(i, Relations) != is(base, Relations) || is(base, ",;") ||
		is(i, Operators) && operand(base) || is(base, Operators) && operand(base-1) ||
		nodes[i].Kind == Function && operand(base) || nodes[base].Kind == Function && !is(i, "([")
}

func bracketed(nodes []Node) string {
	text := plain(nodes)
	if utf8.RuneCountInString(text) == 1 || strings.TrimFunc(text, unicode.IsDigit) == "" {
		return text
	}
	return "(" + text + ")"
}

// plainScript uses Unicode's raised or lowered characters if it has them all.
func plainScript(n Node) string {
	forms, text := []rune(scripts[n.Kind]), strings.ReplaceAll(plain(n.Body), " ", "")
	if text == "′" || text == "∗" {
		return strings.ReplaceAll(text, "∗", "*")
	}
	var b strings.Builder
	for _, r := range text {
		i := slices.IndexFunc(forms, func(form rune) bool { return norm.NFKC.String(string(form)) == string(r) })
		if i < 0 {
			return map[Kind]string{Superscript: "^", Subscript: "_"}[n.Kind] + bracketed(n.Body)
		}
		b.WriteRune(forms[i])
	}
	return b.String()
}
